//! The author's loop: text in, a rebuilt monster or its problems out.

mod drafts;
mod dropped;
pub mod guide;

use std::rc::Rc;

pub use drafts::{discard, restore, undo_discard};
pub use dropped::DroppedFiles;
use menagerie_scene::kept::DraftKeeper;
use menagerie_scene::{Edits, OpenError, Origin, Reading, Subject};
use monster_definition::retime::Duration;
use monster_definition::{KeyPath, Problem, edit, limits, pack};
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use self::guide::Guide;
use crate::app::with_app;
use crate::storage::store;
use crate::ui::{Remark, Source, Ui};
use crate::{dom, export, navigate};

/// Typing has to rest this long before the monster is rebuilt.
const REST_MS: i32 = 220;
/// Whatever waits for an edit to reach the stage looks this often.
const SETTLING_MS: i32 = 30;

/// A text that loads, and how a link names it.
#[derive(Clone)]
pub struct Version {
    pub origin: Origin,
    pub reading: Rc<Reading>,
}

impl Version {
    fn of(subject: &Subject) -> Self {
        Self { origin: subject.origin.clone(), reading: subject.reading.clone() }
    }

    /// A bare model's is empty.
    fn text(&self) -> &str {
        self.reading.written.as_ref().map_or("", |written| written.text())
    }
}

pub struct Editor {
    ui: Ui,
    /// What the edits started from.
    base: Version,
    /// What is on the stage.
    shown: Version,
    edits: Edits,
    keeper: DraftKeeper,
    /// The import tab's state, while another monster is up.
    guide: Guide,
    keystrokes: u32,
}

impl Editor {
    /// Turns to a monster that came from anywhere but an edit. Says whether a draft is to be built.
    pub fn open(current: &mut Option<Self>, dropped: &mut DroppedFiles, subject: &Subject, ui: Ui) -> bool {
        let opened = Version::of(subject);
        if current.as_ref().is_some_and(|editor| editor.is_showing(&opened)) {
            return false;
        }
        let editor = dropped.take_back(&opened.reading).unwrap_or_else(|| Self::new(opened, ui));
        if let Some(mut left) = current.take() {
            left.edits.record(ui.text.get_clone_untracked());
            left.guide = ui.guide.get_clone_untracked().at_rest();
            dropped.hold(left);
        }
        let editor = current.insert(editor);
        ui.source.set(Source::default());
        ui.guide.set(std::mem::take(&mut editor.guide));
        editor.show();
        editor.show_drafts();
        editor.edits.text() != editor.shown.text()
    }

    /// A draft that grew from this very text is taken up again. Any other is only offered: the link decides.
    fn new(base: Version, ui: Ui) -> Self {
        let (keeper, continued) = DraftKeeper::open(&store(), base.text(), base.reading.model_fingerprint);
        let mut edits = Edits::new(base.text().to_owned());
        if let Some(draft) = continued {
            edits.record(draft.text);
        }
        Self { ui, shown: base.clone(), base, edits, keeper, guide: Guide::default(), keystrokes: 0 }
    }

    fn is_showing(&self, other: &Version) -> bool {
        let (own, theirs) = (&self.shown.reading, &other.reading);
        // A model may have changed under the same text.
        Rc::ptr_eq(own, theirs)
            || (theirs.import.is_none() && own.path == theirs.path && self.shown.text() == other.text())
    }

    fn show(&self) {
        self.ui.text.set(self.edits.text().to_owned());
        self.ui.source.update(|source| source.can_step = self.edits.can_step());
    }

    /// What the text in hand loads as.
    pub fn read(&self) -> Result<Version, OpenError> {
        let text = self.edits.text();
        if text == self.base.text() {
            return Ok(self.base.clone());
        }
        let reading = self.base.reading.edited(text)?;
        let origin = match (&reading.portable_text, &self.base.origin) {
            (Some(portable), _) => Origin::Packed(pack::pack(portable)),
            (None, Origin::Url(url) | Origin::Edited { url, .. }) => {
                Origin::Edited { url: url.clone(), packed: pack::pack(text) }
            }
            (None, dropped) => dropped.clone(),
        };
        Ok(Version { origin, reading: Rc::new(reading) })
    }

    /// This is about to go on the stage.
    pub fn report_shown(&mut self, subject: &Subject) {
        if Rc::ptr_eq(&self.shown.reading, &subject.reading) && self.edits.text() != self.shown.text() {
            // Only the phase has changed, and the text in hand has not been tried.
            return;
        }
        self.shown = Version::of(subject);
        self.report(Vec::new());
    }

    /// The text in hand could not be put on the stage.
    pub fn report_problem(&mut self, error: &OpenError) {
        let written = self.base.reading.written.as_ref();
        let is_own = |file: &str| written.is_none_or(|written| written.file_name().ends_with(file));
        self.report(match error {
            OpenError::Definition(error) => {
                let remark = |problem: &Problem| Remark::at(&problem.at, &problem.message, is_own(&problem.at.file));
                error.problems.iter().map(remark).collect()
            }
            other => vec![Remark { line: None, text: other.to_string() }],
        });
    }

    fn report(&mut self, problems: Vec<Remark>) {
        self.ui.source.update(|source| source.problems = problems);
        if self.edits.can_step() != [false; 2] {
            self.keep_draft(&self.ui.text.get_clone_untracked());
            self.show_drafts();
        }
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
        if is_changed {
            editor.show();
        }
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
    change(|editor| {
        let has_stepped = editor.edits.step(forward);
        editor.keeper.step_to(editor.edits.text());
        has_stepped
    });
}

/// Lengthens or shortens an authored duration.
pub fn stretch(duration: Duration, by_ms: i64) {
    change(|editor| {
        let stretched = editor.read().ok().and_then(|Version { reading, .. }| {
            let ms = (i64::from(duration.of(&reading.definition)?) + by_ms).clamp(1, limits::DURATION_MS.into());
            duration.set(editor.edits.text(), &reading.definition, ms as u32)
        });
        stretched.is_some_and(|text| editor.edits.record(text))
    });
}

/// Writes one value of the resolved definition into the text.
pub fn set(key: &KeyPath, value: Value) {
    change(|editor| {
        let changed = editor
            .read()
            .ok()
            .and_then(|version| edit::set(editor.edits.text(), &version.reading.definition, key, value));
        changed.is_some_and(|text| editor.edits.record(text))
    });
}

/// Does `action` once all that has been typed, in Source or in a field, has reached the stage or been refused.
pub fn when_settled(action: impl FnOnce() + 'static) {
    // A field gives up its value when it loses the focus, and Safari leaves it the focus when a button is pressed.
    if let Some(field) = dom::document().active_element().and_then(|active| active.dyn_into::<HtmlInputElement>().ok())
    {
        let _ = field.blur();
    }
    change(|_| false);
    wait_until_settled(Box::new(action));
}

fn wait_until_settled(action: Box<dyn FnOnce()>) {
    let ui = with_app(|app| app.ui);
    let is_building = ui.is_loading() && !ui.is_waiting_for_network();
    if is_building || ui.guide.with_untracked(Guide::is_drafting) {
        dom::after(SETTLING_MS, move || wait_until_settled(action));
    } else {
        action();
    }
}

pub fn download() {
    when_settled(|| with_editor(|editor| editor.download()));
}

impl Editor {
    fn download(&self) {
        let own = self.base.reading.path.rsplit('/').next().filter(|name| name.to_lowercase().ends_with(".json"));
        let name = own.map_or_else(|| format!("{}.json", self.shown.reading.definition.id), dom::percent_decoded);
        let is_broken = self.ui.source.with_untracked(|source| !source.problems.is_empty());
        let warning = if is_broken {
            Some("It is the text as you have it, which does not load.")
        } else {
            self.ui.refused_correction()
        };
        export::save_text(self.ui, &self.ui.text.get_clone_untracked(), &name, warning);
    }
}
