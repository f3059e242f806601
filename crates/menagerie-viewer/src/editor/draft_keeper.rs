//! Stores the text being edited as a draft, whether or not it loads. A monster has a draft for each line of work on it.
//!
//! A draft is stored under `draft.ID` as a line of numbers and then its text. The numbers are the fingerprint of the
//! last text that loaded, the time, and the fingerprint of its model. Any after the first may be missing.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use menagerie_game::store::{Deleted, Entry, Kept, Slot, Storage, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub entry: Entry,
    pub text: String,
    /// When it was stored, in milliseconds since 1970.
    pub saved_ms: Option<u64>,
    /// The fingerprint of the last text that loaded, which is the one that the address carried.
    grew_from: u64,
    /// The fingerprint of the model that the text names, if it names one.
    pub model: Option<u64>,
}

impl Draft {
    pub fn new(entry: Entry) -> Self {
        let (head, text) = entry.text().split_once('\n').unwrap_or(("", entry.text()));
        let mut numbers = head.split(' ').map(|number| number.parse().ok());
        let mut next = || numbers.next().flatten();
        Self { text: text.to_owned(), grew_from: next().unwrap_or(0), saved_ms: next(), model: next(), entry }
    }
}

/// The text in hand, and what it is the text of.
#[derive(Clone, Copy, Debug)]
pub struct Work<'a> {
    /// The monster's ID, under which the draft is stored.
    pub id: &'a str,
    pub text: &'a str,
    /// The last text that loaded.
    pub last_good: &'a str,
    /// What the edits began from, if that is kept somewhere else: a bundled monster, or a file.
    pub original: Option<&'a str>,
    /// The fingerprint of the model that the text names, if it names one.
    pub model: Option<u64>,
}

/// One editor's hold on the draft that its text has grown from.
#[derive(Clone, Debug, Default)]
pub struct DraftKeeper {
    slot: Slot,
    /// True if the draft was begun in this editor, so that undoing all of it leaves nothing to keep.
    is_begun_here: bool,
    /// The fingerprint of each text that the draft has been.
    versions: BTreeSet<u64>,
}

impl DraftKeeper {
    /// Makes the keeper of an editor that opens on `text`. Also gives the draft that is this very text or grew from it,
    /// if any is.
    pub fn open(store: &Store<impl Storage>, text: &str, model: Option<u64>) -> (Self, Option<Draft>) {
        let continues = |draft: &Draft| {
            let has_model = draft.model.is_none() || draft.model == model;
            has_model && !text.is_empty() && (draft.text == text || draft.grew_from == fingerprint(text))
        };
        let continued = newest_first(store, "draft").into_iter().find(continues);
        let mut keeper = Self::default();
        if let Some(draft) = &continued {
            keeper.take_up(draft);
            keeper.versions.insert(fingerprint(text));
        }
        (keeper, continued)
    }

    /// Gives the monster's drafts that are not the text in hand, the newest first.
    pub fn others(&self, store: &Store<impl Storage>, work: Work<'_>) -> Vec<Draft> {
        let mut drafts = newest_first(store, &family(work.id));
        drafts.retain(|draft| draft.text != work.text && self.slot.held() != Some(&draft.entry));
        drafts
    }

    /// Has edits go on from `draft`. The one that was in hand stays as it is.
    pub fn take_up(&mut self, draft: &Draft) {
        let versions = BTreeSet::from([fingerprint(&draft.text)]);
        *self = Self { slot: Slot::holding(draft.entry.clone()), is_begun_here: false, versions };
    }

    /// Takes note that undo or redo has brought back `text`. If that is from another line of work, the draft in hand is
    /// let go.
    pub fn step_to(&mut self, text: &str) {
        if !self.is_begun_here && !self.versions.contains(&fingerprint(text)) {
            *self = Self::default();
        }
    }

    /// Stores the work, and says whether it is safe: stored, or the same as its original.
    pub fn keep(&mut self, store: &mut Store<impl Storage>, work: Work<'_>, now_ms: u64) -> bool {
        if work.original == Some(work.text) {
            if self.is_begun_here {
                store.clear(&mut self.slot);
            }
            *self = Self::default();
            return true;
        }
        if self.slot.held().is_none() {
            match newest_first(store, &family(work.id)).iter().find(|draft| draft.text == work.text) {
                Some(same) => self.take_up(same),
                None => self.is_begun_here = true,
            }
        }
        self.versions.insert(fingerprint(work.text));
        let model = work.model.map(|model| format!(" {model}")).unwrap_or_default();
        let stored = format!("{} {now_ms}{model}\n{}", fingerprint(work.last_good), work.text);
        store.keep(&mut self.slot, &family(work.id), stored, now_ms) != Kept::Not
    }
}

/// Gives the monster's drafts that are in the bin, the last to be discarded first.
pub fn discarded_drafts(store: &Store<impl Storage>, id: &str) -> Vec<Deleted> {
    store.deleted(&family(id))
}

/// Gives the start of the keys under which a monster's drafts are stored.
fn family(id: &str) -> String {
    format!("draft.{id}")
}

fn newest_first(store: &Store<impl Storage>, family: &str) -> Vec<Draft> {
    let mut drafts: Vec<Draft> = store.entries(family).into_iter().map(Draft::new).collect();
    drafts.sort_by_key(|draft| std::cmp::Reverse(draft.saved_ms));
    drafts
}

/// Another release of Rust may hash otherwise. A draft is then offered instead of taken up, and nothing is lost.
fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
