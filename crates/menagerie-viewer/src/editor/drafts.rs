//! Keeping the editor's text as a draft, and offering the monster's other drafts.

use menagerie_game::store::{Deleted, Deletion};
use menagerie_shell::Host;
use menagerie_shell::link::Origin;

use super::{Draft, DraftKeeper, Editor, Work, discarded_drafts};

pub struct Drafts {
    pub(super) keeper: DraftKeeper,
    /// The monster's other drafts, the newest first.
    pub offers: Vec<Draft>,
    /// The last of its drafts that was discarded, while the bin has it.
    pub discarded: Option<Deleted>,
    pub safety: Safety,
}

/// Where the text in hand is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Safety {
    /// It is the same as the file or the bundled monster that it came from.
    Original,
    /// It is a draft, and is nowhere but in this browser.
    InBrowser,
    /// The browser would not store it.
    Unkept,
}

impl Drafts {
    pub fn new(keeper: DraftKeeper) -> Self {
        Self { keeper, offers: Vec::new(), discarded: None, safety: Safety::Original }
    }
}

impl Editor {
    pub fn keep_draft(&mut self, host: &mut Host) {
        let mut keeper = std::mem::take(&mut self.drafts.keeper);
        let work = self.work();
        let is_kept = keeper.keep(&mut host.store, work, host.platform.date_ms());
        self.drafts.safety = if !is_kept {
            Safety::Unkept
        } else if work.original == Some(work.text) {
            Safety::Original
        } else {
            Safety::InBrowser
        };
        self.drafts.keeper = keeper;
    }

    /// Reads the monster's other drafts from the store.
    pub fn list_drafts(&mut self, host: &Host) {
        let work = self.work();
        let mut offers = self.drafts.keeper.others(&host.store, work);
        if self.base.reading.written.is_none() {
            // A model may have the name of a monster that has nothing to do with it.
            offers.retain(|draft| draft.model == work.model || self.fits_model(draft));
        }
        self.drafts.discarded = discarded_drafts(&host.store, work.id).into_iter().next();
        self.drafts.offers = offers;
    }

    /// Goes on from another draft. The text that was in hand stays a draft of its own. Says whether the text changed.
    pub fn restore_draft(&mut self, draft: &Draft) -> bool {
        self.drafts.keeper.take_up(draft);
        self.edits.record(draft.text.clone())
    }

    pub fn discard_draft(&mut self, draft: &Draft, host: &mut Host) {
        match host.store.delete(&draft.entry, host.platform.date_ms()) {
            Deletion::Done => {}
            Deletion::Changed => host.flash("Another tab has just changed that draft, so it was not discarded."),
            Deletion::NoRoom => host.tell(
                "The storage is too full for that to be undone, so the draft was not discarded. Delete a saved game to make room."
                    .to_owned(),
            ),
        }
        self.list_drafts(host);
    }

    pub fn undo_discard(&mut self, host: &mut Host) {
        if self.drafts.discarded.as_ref().is_some_and(|discarded| !host.store.restore(discarded)) {
            host.flash("The storage is too full to bring it back.");
        }
        self.list_drafts(host);
    }

    /// Says whether a draft loads, and names the model that is open.
    pub(super) fn fits_model(&self, draft: &Draft) -> bool {
        self.base.reading.edited(&draft.text).is_ok_and(|reading| reading.import.is_some())
    }

    fn work(&self) -> Work<'_> {
        // A draft is found again by the model that it was made from, whatever it has been named since.
        let owner = if self.base.reading.written.is_none() { &self.base } else { &self.shown };
        let came_in_a_link = matches!(self.base.origin, Origin::Packed(_) | Origin::Edited { .. });
        Work {
            id: owner.reading.definition.id.as_str(),
            text: &self.text,
            last_good: self.shown.text(),
            original: if came_in_a_link { None } else { Some(self.base.text()) },
            model: self.base.reading.model_fingerprint,
        }
    }
}
