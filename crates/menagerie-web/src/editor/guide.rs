//! The guided import: drafts a definition around the model that is up, and again after each correction.

use std::rc::Rc;

use menagerie_scene::Reading;
use menagerie_scene::kept::{DraftKeeper, KeptCorrections, ModelName};
use monster_exchange::{Corrections, Draft, DraftError, Request};
use wasm_bindgen_futures::spawn_local;

use super::{change, with_editor};
use crate::dom::Slices;
use crate::storage::{self, store};
use crate::ui::Ui;

#[derive(Clone, Default)]
pub struct Guide {
    /// Oldest first. Undo goes back to an earlier one by its text.
    drafts: Vec<Drafted>,
    /// Of the last corrections.
    pub refusals: Vec<Refusal>,
    /// Counts refusals, so that a field can tell when the same value has been refused again.
    pub refused_so_far: u32,
    pending: Option<Rc<Pending>>,
    kept: KeptCorrections,
}

#[derive(Clone)]
struct Drafted {
    draft: Rc<Draft>,
    /// As it went into the editor, with the user's own changes.
    text: String,
}

#[derive(Clone, PartialEq)]
pub struct Refusal {
    /// Of the guess whose correction was dropped. `None` if no draft could be made at all.
    pub key: Option<String>,
    pub cause: String,
}

/// The corrections that are being drafted.
#[derive(Clone, Default)]
struct Pending {
    corrections: Corrections,
    /// The keys that have been corrected since the last draft, in that order.
    changed: Vec<String>,
}

impl Guide {
    /// The draft that `text` is, or else the latest.
    pub fn draft_of(&self, text: &str) -> Option<&Rc<Draft>> {
        self.drafts.iter().rfind(|drafted| drafted.text == text).or(self.drafts.last()).map(|drafted| &drafted.draft)
    }

    pub fn is_drafting(&self) -> bool {
        self.pending.is_some()
    }

    /// Without the draft that is being made.
    pub(super) fn at_rest(self) -> Self {
        Self { pending: None, ..self }
    }

    /// Those that the draft of `text` has taken.
    fn accepted(&self, text: &str) -> Corrections {
        let guesses = self.draft_of(text).into_iter().flat_map(|draft| &draft.guesses);
        guesses.filter(|guess| guess.is_corrected).map(|guess| (guess.key.clone(), guess.value.clone())).collect()
    }
}

impl Pending {
    fn set(&mut self, key: &str, value: Option<String>) {
        // What was set for one clip does not fit another.
        self.corrections.retain(|other, _| other != key && !is_detail_of(key, other));
        self.corrections.extend(value.map(|value| (key.to_owned(), value)));
        self.changed.retain(|changed| changed != key);
        self.changed.push(key.to_owned());
    }

    /// Takes back the correction that is to blame for `error`, and gives its key.
    fn take_back(&mut self, error: &DraftError, accepted: &Corrections) -> Option<String> {
        let named = match error {
            DraftError::Correction { key, .. } if self.corrections.get(key) != accepted.get(key) => Some(key),
            _ => None,
        };
        let key = named.or(self.changed.last())?.clone();
        self.set(&key, accepted.get(&key).cloned());
        let details = accepted.iter().filter(|(other, _)| is_detail_of(&key, other));
        self.corrections.extend(details.map(|(other, value)| (other.clone(), value.clone())));
        self.changed.pop()
    }
}

fn is_detail_of(attack: &str, key: &str) -> bool {
    attack.starts_with("attack.") && key.strip_prefix(attack).is_some_and(|rest| rest.starts_with('.'))
}

fn model_name(reading: &Reading) -> Option<ModelName<'_>> {
    Some(ModelName { fingerprint: reading.model_fingerprint?, path: reading.definition.model_path()? })
}

/// Gives a guess the user's own value, or with none lets it be guessed again.
pub fn correct(key: &str, value: Option<String>) {
    let Some((ui, reading)) = with_editor(|editor| Some((editor.ui, editor.base.reading.clone()))) else { return };
    let text = ui.text.get_clone_untracked();
    let mut pending = ui.guide.with_untracked(|guide| match &guide.pending {
        Some(pending) => Pending::clone(pending),
        None => Pending { corrections: guide.accepted(&text), changed: Vec::new() },
    });
    pending.set(key, value);
    redraft(ui, reading, pending);
}

/// Drafts the model with the corrections that the browser has kept for it.
pub fn begin() {
    let Some((ui, reading)) = with_editor(|editor| Some((editor.ui, editor.base.reading.clone()))) else { return };
    let Some(model) = model_name(&reading) else { return };
    let has_definition = with_editor(|editor| editor.shown.reading.written.is_some());
    let (kept, corrections) = KeptCorrections::open(&store(), model, has_definition);
    ui.guide.update(|guide| guide.kept = kept);
    redraft(ui, reading, Pending { corrections, changed: Vec::new() });
}

fn redraft(ui: Ui, reading: Rc<Reading>, asked: Pending) {
    let asked = Rc::new(asked);
    ui.guide.update(|guide| guide.pending = Some(asked.clone()));
    spawn_local(async move {
        let (Some(import), Some(model)) = (&reading.import, model_name(&reading)) else { return };
        let is_latest =
            || ui.guide.with_untracked(|guide| guide.pending.as_ref().is_some_and(|latest| Rc::ptr_eq(latest, &asked)));
        let text = ui.text.get_clone_untracked();
        let (accepted, is_first) = ui.guide.with_untracked(|guide| (guide.accepted(&text), guide.drafts.is_empty()));
        let (mut pending, mut refusals, mut slices) = (Pending::clone(&asked), Vec::new(), Slices::begin());
        // One refused correction must not take the others with it.
        while is_first || !pending.changed.is_empty() {
            let pause = async || {
                slices.share().await;
                is_latest()
            };
            let request = Request { import, source: model.path, corrections: &pending.corrections };
            let outcome = request.draft_in_slices(pause).await;
            if !is_latest() {
                return;
            }
            let error = match outcome {
                Ok(draft) => {
                    refusals.extend(adopt(ui, draft, model, &pending).err());
                    break;
                }
                Err(error) => error,
            };
            let key = pending.take_back(&error, &accepted);
            refusals.push(Refusal { key: key.clone(), cause: error.to_string() });
            if key.is_none() {
                break;
            }
        }
        ui.guide.update(|guide| {
            guide.pending = None;
            guide.refused_so_far += refusals.len() as u32;
            guide.refusals = refusals;
        });
    });
}

/// Puts a new draft in the editor, with all that the user has changed there by hand.
fn adopt(ui: Ui, draft: Draft, model: ModelName<'_>, pending: &Pending) -> Result<(), Refusal> {
    let own = ui.text.get_clone_untracked();
    let earlier = ui.guide.with_untracked(|guide| guide.draft_of(&own).cloned()).filter(|_| !own.is_empty());
    let text = match &earlier {
        Some(earlier) => draft.keeping(&earlier.text, &own, &pending.changed).ok_or_else(|| Refusal {
            key: pending.changed.last().cloned(),
            cause: "The text in Source does not load, so it could not take this correction.".to_owned(),
        })?,
        None => draft.text.clone(),
    };
    change(|editor| {
        if earlier.is_none() {
            // A first draft has not grown from the text that it replaces, so that keeps a draft of its own.
            editor.keeper = DraftKeeper::default();
        }
        editor.edits.record(text.clone())
    });
    ui.guide.update(|guide| {
        guide.kept.keep(&mut store(), model, &pending.corrections, storage::now_ms());
        guide.drafts.push(Drafted { draft: Rc::new(draft), text });
    });
    Ok(())
}
