//! The guided import: a definition is drafted around the model that is open, and again after each correction.

use std::rc::Rc;

use menagerie_shell::Host;
use menagerie_shell::open::Reading;
use menagerie_worker::draft::{DraftMonster, Refusal};
use monster_exchange::{Corrections, Draft};

use super::{DraftKeeper, Editor, KeptCorrections, ModelName, Opened};

/// The state of the Import tab. Here a draft is the importer's: a definition, with the guesses that went into it.
#[derive(Default)]
pub struct Guide {
    /// The drafts so far, oldest first. After an undo, an earlier one is found again by its text.
    drafts: Vec<Adopted>,
    /// Why the last corrections were refused, if any were. One with no key means that no draft could be made at all.
    pub refusals: Vec<Refusal>,
    /// The corrections that are being drafted.
    pending: Option<Pending>,
    kept: KeptCorrections,
}

/// A draft that has gone into the editor.
struct Adopted {
    draft: Rc<Draft>,
    /// Its text with the user's own changes.
    text: String,
}

#[derive(Default)]
struct Pending {
    corrections: Corrections,
    /// The keys that have been corrected since the last draft, in that order.
    changed: Vec<String>,
}

impl Guide {
    /// Gives the draft that `text` is, or else the latest.
    pub fn draft_of(&self, text: &str) -> Option<&Rc<Draft>> {
        let adopted = self.drafts.iter().rfind(|adopted| adopted.text == text).or(self.drafts.last())?;
        Some(&adopted.draft)
    }

    pub fn is_drafting(&self) -> bool {
        self.pending.is_some()
    }

    /// Gives the value that the user has just given a guess, while it is being drafted.
    pub fn pending_value(&self, key: &str) -> Option<&String> {
        let pending = self.pending.as_ref().filter(|pending| pending.changed.iter().any(|changed| changed == key))?;
        pending.corrections.get(key)
    }

    /// Forgets the draft that is being made.
    pub fn stop(&mut self) {
        self.pending = None;
    }

    pub fn refusal_warning(&self) -> Option<&'static str> {
        if self.refusals.is_empty() { None } else { Some("Your last correction was refused, and is not in it.") }
    }

    /// Gives the corrections that the draft of `text` has taken.
    fn accepted(&self, text: &str) -> Corrections {
        let guesses = self.draft_of(text).into_iter().flat_map(|draft| &draft.guesses);
        guesses.filter(|guess| guess.is_corrected).map(|guess| (guess.key.clone(), guess.value.clone())).collect()
    }
}

impl Pending {
    fn set(&mut self, key: &str, value: Option<String>) {
        // What was set for one clip does not fit another.
        self.corrections.retain(|other, _| other != key && !is_detail_of(key, other));
        if let Some(value) = value {
            self.corrections.insert(key.to_owned(), value);
        }
        self.changed.retain(|changed| changed != key);
        self.changed.push(key.to_owned());
    }

    /// Takes back the correction that is to blame for a refusal, and gives its key.
    fn take_back(&mut self, refusal: &Refusal, accepted: &Corrections) -> Option<String> {
        let blamed = refusal.key.as_ref().filter(|&key| self.corrections.get(key) != accepted.get(key));
        let key = blamed.or(self.changed.last())?.clone();
        self.set(&key, accepted.get(&key).cloned());
        let details = accepted.iter().filter(|(other, _)| is_detail_of(&key, other));
        self.corrections.extend(details.map(|(other, value)| (other.clone(), value.clone())));
        self.changed.pop()
    }
}

/// Says whether `key` is that of a detail of an attack, as `attack.1.timing` is of `attack.1`.
fn is_detail_of(attack: &str, key: &str) -> bool {
    attack.starts_with("attack.") && key.strip_prefix(attack).is_some_and(|rest| rest.starts_with('.'))
}

fn model_name(reading: &Reading) -> Option<ModelName<'_>> {
    Some(ModelName { fingerprint: reading.model_fingerprint?, path: reading.definition.model_path()? })
}

impl Editor {
    /// Asks for a first draft, with the corrections that the browser has kept for the model.
    pub fn ask_for_draft(&mut self, host: &Host) {
        let Some(model) = model_name(&self.base.reading) else { return };
        let opened = if self.shown.reading.written.is_some() { Opened::WithDefinition } else { Opened::Bare };
        let (kept, corrections) = KeptCorrections::open(&host.store, model, opened);
        self.guide.kept = kept;
        self.guide.refusals.clear();
        self.guide.pending = Some(Pending { corrections, changed: Vec::new() });
    }

    /// Asks for a draft in which a guess has the user's own value, or with none is guessed again.
    pub fn ask_for_correction(&mut self, key: &str, value: Option<String>) {
        let accepted = self.guide.accepted(&self.text);
        self.guide.refusals.clear();
        self.guide.pending.get_or_insert(Pending { corrections: accepted, changed: Vec::new() }).set(key, value);
    }

    /// Gives the job that makes the draft which has been asked for, if one has.
    pub fn draft_job(&self) -> Option<DraftMonster> {
        Some(DraftMonster {
            import: self.base.reading.import.clone()?,
            source: self.base.reading.definition.model_path()?.to_owned(),
            corrections: self.guide.pending.as_ref()?.corrections.clone(),
        })
    }

    /// Drops the correction that was refused. The others are still asked for, so that one does not take them with it.
    pub fn take_refusal(&mut self, refusal: Refusal) {
        let accepted = self.guide.accepted(&self.text);
        let Some(pending) = &mut self.guide.pending else { return };
        let key = pending.take_back(&refusal, &accepted);
        let has_more_to_try = key.is_some() && (self.guide.drafts.is_empty() || !pending.changed.is_empty());
        if !has_more_to_try {
            self.guide.pending = None;
        }
        self.guide.refusals.push(Refusal { key, cause: refusal.cause });
    }

    /// Records a new draft as an edit, with all that the user has changed by hand. Says whether the text changed.
    pub fn adopt_draft(&mut self, draft: Draft, host: &mut Host) -> bool {
        let Some(pending) = self.guide.pending.take() else { return false };
        let earlier = self.guide.draft_of(&self.text).filter(|_| !self.text.is_empty());
        let is_first = earlier.is_none();
        let merged = match earlier {
            Some(earlier) => draft.keeping(&earlier.text, &self.text, &pending.changed),
            None => Some(draft.text.clone()),
        };
        let Some(text) = merged else {
            let cause = "The text in Source does not load, so it could not take this correction.".to_owned();
            self.guide.refusals.push(Refusal { key: pending.changed.last().cloned(), cause });
            return false;
        };
        if let Some(model) = model_name(&self.base.reading) {
            self.guide.kept.keep(&mut host.store, model, &pending.corrections, host.platform.date_ms());
        }
        self.guide.drafts.push(Adopted { draft: Rc::new(draft), text: text.clone() });
        if is_first {
            // A first draft has not grown from the text that it replaces, so that keeps a draft of its own.
            self.drafts.keeper = DraftKeeper::default();
        }
        let is_bare = self.text.is_empty();
        let is_changed = self.edits.record(text);
        (is_bare && self.take_up_earlier_work()) || is_changed
    }

    /// Goes on from the text that was last made of this very model, with its edits by hand. Undo gives the plain draft.
    fn take_up_earlier_work(&mut self) -> bool {
        let model = self.base.reading.model_fingerprint;
        let earlier =
            self.drafts.offers.iter().find(|draft| draft.model == model).filter(|draft| self.fits_model(draft));
        earlier.cloned().is_some_and(|draft| self.restore_draft(&draft))
    }
}
