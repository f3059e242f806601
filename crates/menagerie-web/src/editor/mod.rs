//! The author's loop: text in, a rebuilt monster or its problems out.

mod draft;
pub mod guide;

use std::rc::Rc;

use draft::Draft;
use menagerie_scene::{Edits, OpenError, Origin, Reading, Subject};
use monster_definition::retime::Duration;
use monster_definition::{KeyPath, edit, limits, pack};
use serde_json::Value;

use crate::app::with_app;
use crate::ui::{Remark, Source, Ui};
use crate::{dom, export, navigate};

/// Typing has to rest this long before the monster is rebuilt.
const REST_MS: i32 = 220;

pub struct Editor {
    ui: Ui,
    /// What the edits started from.
    base: (Origin, Rc<Reading>),
    /// What is on the stage.
    last_good: Rc<Reading>,
    edits: Edits,
    /// The ID under which this visit has stored its draft.
    stored_as: Option<String>,
    keystrokes: u32,
}

fn text_of(reading: &Reading) -> &str {
    reading.written.as_ref().map_or("", |it| it.text())
}

impl Editor {
    /// Starts afresh on a monster that came from anywhere but an edit. Says whether a draft is to be built.
    pub fn open(editor: &mut Option<Self>, subject: &Subject, ui: Ui) -> bool {
        let (reading, text) = (&subject.reading, text_of(&subject.reading));
        // A model may have changed under the same text.
        let is_same = |it: &Rc<Reading>| {
            Rc::ptr_eq(it, reading) || (reading.import.is_none() && it.path == reading.path && text_of(it) == text)
        };
        if editor.as_ref().is_some_and(|it| is_same(&it.last_good)) {
            return false;
        }
        let mut edits = Edits::new(text.to_owned());
        let fits = |it: &Draft| {
            it.text != text && (!text.is_empty() || reading.edited(&it.text).is_ok_and(|it| it.import.is_some()))
        };
        let draft = Draft::read(reading.definition.id.as_str()).filter(fits);
        // A draft that grew from this very text is taken up again. Any other is only offered: the link decides.
        let (continued, offered) =
            if draft.as_ref().is_some_and(|it| it.continues(text)) { (draft, None) } else { (None, draft) };
        let is_continued = continued.is_some_and(|draft| edits.record(draft.text));
        ui.source.set(Source { offer: offered.map(|it| it.text), ..Source::default() });
        ui.guide.set(guide::Guide::default());
        let base = (subject.origin.clone(), reading.clone());
        let stored_as = is_continued.then(|| reading.definition.id.to_string());
        editor.insert(Self { ui, base, last_good: reading.clone(), edits, stored_as, keystrokes: 0 }).show();
        is_continued
    }

    fn show(&self) {
        self.ui.text.set(self.edits.text().to_owned());
        self.ui.source.update(|source| source.can_step = self.edits.can_step());
    }

    fn keep_draft(&mut self, text: &str) {
        self.stored_as.take().iter().for_each(|id| Draft::remove(id));
        if text != text_of(&self.base.1) || matches!(self.base.0, Origin::Packed(_)) {
            // A draft is found again by the model that it was made from, whatever it has been named since.
            let owner = if self.base.1.written.is_none() { &self.base.1 } else { &self.last_good };
            let id = self.stored_as.insert(owner.definition.id.to_string());
            let is_kept = Draft::write(id, text, text_of(&self.last_good));
            self.ui.source.update(|source| source.is_unkept = !is_kept);
        }
    }

    /// What the text in hand loads as.
    pub fn read(&self) -> Result<(Origin, Rc<Reading>), OpenError> {
        let (text, base) = (self.edits.text(), &self.base.1);
        if text == text_of(base) {
            return Ok(self.base.clone());
        }
        let reading = base.edited(text)?;
        let origin = reading
            .portable_text
            .as_deref()
            .map_or_else(|| Origin::Local(base.path.clone()), |it| Origin::Packed(pack::pack(it)));
        Ok((origin, Rc::new(reading)))
    }

    /// The text in hand is on the stage now, or could not be put there.
    pub fn report(&mut self, outcome: Result<Rc<Reading>, &OpenError>) {
        let own = |file: &str| self.base.1.written.as_ref().is_some_and(|it| it.file_name().ends_with(file));
        let problems = match outcome {
            Ok(reading) => {
                self.last_good = reading;
                Vec::new()
            }
            Err(OpenError::Definition(error)) => {
                error.problems.iter().map(|it| Remark::at(&it.at, &it.message, own(&it.at.file))).collect()
            }
            Err(other) => vec![Remark { line: None, text: other.to_string() }],
        };
        self.ui.source.update(|source| source.problems = problems);
        self.keep_draft(&self.ui.text.get_clone_untracked());
    }
}

fn with_editor<T: Default>(action: impl FnOnce(&mut Editor) -> T) -> T {
    with_app(|app| app.editor.as_mut().map(action).unwrap_or_default())
}

/// Typing that has not rested yet is recorded first, so that it is a step of its own.
fn change(action: impl FnOnce(&mut Editor) -> bool) {
    let is_changed = with_editor(|editor| {
        editor.keystrokes += 1;
        let is_changed = editor.edits.record(editor.ui.text.get_clone_untracked()) | action(editor);
        editor.show();
        is_changed
    });
    if is_changed {
        navigate::rebuild();
    }
}

pub fn typed(text: String) {
    let keystroke = with_editor(|editor| {
        editor.keep_draft(&text);
        editor.ui.text.set(text);
        editor.keystrokes += 1;
        editor.keystrokes
    });
    dom::after(REST_MS, move || {
        if with_editor(|editor| editor.keystrokes == keystroke) {
            change(|_| false);
        }
    });
}

/// Undoes, or with `forward` redoes.
pub fn step(forward: bool) {
    change(|editor| editor.edits.step(forward));
}

/// Lengthens or shortens an authored duration.
pub fn stretch(duration: Duration, by_ms: i64) {
    change(|editor| {
        let stretched = editor.read().ok().and_then(|(_, reading)| {
            let ms = (i64::from(duration.of(&reading.definition)?) + by_ms).clamp(1, limits::DURATION_MS.into());
            duration.set(editor.edits.text(), &reading.definition, ms as u32)
        });
        stretched.is_some_and(|text| editor.edits.record(text))
    });
}

/// Writes one value of the resolved definition into the text.
pub fn set(key: &KeyPath, value: Value) {
    change(|editor| {
        let changed = editor.read().ok().and_then(|(_, it)| edit::set(editor.edits.text(), &it.definition, key, value));
        changed.is_some_and(|text| editor.edits.record(text))
    });
}

/// Takes up the draft that was offered, or with `accept` false drops it.
pub fn answer_offer(accept: bool) {
    change(|editor| {
        let offer = editor.ui.source.update(|source| source.offer.take());
        if !accept && editor.stored_as.is_none() {
            Draft::remove(editor.last_good.definition.id.as_str());
        }
        offer.filter(|_| accept).is_some_and(|text| editor.edits.record(text))
    });
}

pub fn download() {
    with_editor(|editor| {
        let own =
            editor.base.1.path.rsplit('/').next().filter(|name| name.ends_with(".json")).map(dom::percent_decoded);
        let name = own.unwrap_or_else(|| format!("{}.json", editor.last_good.definition.id));
        export::save_text(editor.ui, &editor.ui.text.get_clone_untracked(), &name);
    });
}
