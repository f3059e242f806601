//! The guided import: drafts a definition around the model that is up, and again after each correction.

use std::rc::Rc;

use monster_exchange::{Corrections, Draft, DraftError, Request};
use wasm_bindgen_futures::spawn_local;

use super::{change, with_editor};
use crate::dom::Slices;
use crate::storage;

#[derive(Clone, Default)]
pub struct Guide {
    /// Oldest first, each with its text as it went into the editor. Undo goes back to an earlier one by that.
    drafts: Vec<(Rc<Draft>, String)>,
    pub refusal: Option<DraftError>,
    /// The corrections that are being drafted.
    pub pending: Option<Rc<Corrections>>,
}

impl Guide {
    /// The draft that `text` is, or else the latest.
    pub fn draft_of(&self, text: &str) -> Option<&Rc<Draft>> {
        self.drafts.iter().rfind(|it| it.1 == text).or(self.drafts.last()).map(|it| &it.0)
    }

    fn corrections(&self, text: &str) -> Corrections {
        let guesses = self.draft_of(text).into_iter().flat_map(|draft| &draft.guesses);
        let made = || guesses.filter(|it| it.is_corrected).map(|it| (it.key.clone(), it.value.clone())).collect();
        self.pending.as_deref().cloned().unwrap_or_else(made)
    }
}

/// Gives a guess the user's own value, or with none lets it be guessed again.
pub fn correct(key: &str, value: Option<String>) {
    redraft(|corrections| {
        // What was set for one clip does not fit another.
        corrections.retain(|it, _| it != key && !(key.starts_with("attack.") && it.starts_with(&format!("{key}."))));
        corrections.extend(value.map(|value| (key.to_owned(), value)));
    });
}

pub fn begin() {
    redraft(|_| {});
}

fn redraft(edit: impl FnOnce(&mut Corrections)) {
    let Some((ui, reading)) = with_editor(|editor| Some((editor.ui, editor.base.1.clone()))) else { return };
    let text = ui.text.get_clone_untracked();
    let mut corrections = ui.guide.with_untracked(|guide| guide.corrections(&text));
    // The browser keeps a model's corrections, so that its definition can be taken up again.
    let key = format!("corrections.{}", reading.definition.model_path().unwrap_or_default());
    let has_definition = with_editor(|editor| editor.last_good.written.is_some());
    if has_definition && ui.guide.with_untracked(|it| it.drafts.is_empty() && it.refusal.is_none()) {
        corrections = storage::read(&key).and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    }
    edit(&mut corrections);
    let corrections = Rc::new(corrections);
    ui.guide.update(|guide| guide.pending = Some(corrections.clone()));
    spawn_local(async move {
        let (Some(import), Some(source)) = (&reading.import, reading.definition.model_path()) else { return };
        let is_latest =
            || ui.guide.with_untracked(|it| it.pending.as_ref().is_some_and(|it| Rc::ptr_eq(it, &corrections)));
        let mut slices = Slices::begin();
        let pause = async || {
            slices.share().await;
            is_latest()
        };
        let outcome = Request { import, source, corrections: &corrections }.draft_in_slices(pause).await.map(Rc::new);
        if !is_latest() {
            return;
        }
        let refusal = outcome.as_ref().err().cloned();
        let made = outcome.ok().map(|draft| {
            let own = ui.text.get_clone_untracked();
            let text = ui.guide.with_untracked(|it| draft.keeping(&it.draft_of(&own)?.text, &own));
            let text = text.unwrap_or_else(|| draft.text.clone());
            change(|editor| editor.edits.record(text.clone()));
            storage::write(&key, &serde_json::to_string(&*corrections).unwrap_or_default());
            (draft, text)
        });
        ui.guide.update(|guide| {
            (guide.pending, guide.refusal) = (None, refusal);
            guide.drafts.extend(made);
        });
    });
}
