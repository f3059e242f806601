//! The text of the monster that is being edited: its versions, its problems and its drafts.

mod corrections;
mod draft_keeper;
mod drafts;
mod dropped;
mod edits;
mod guide;
mod retiming;

use std::rc::Rc;

pub use corrections::{KeptCorrections, ModelName, Opened};
pub use draft_keeper::{Draft, DraftKeeper, Work, discarded_drafts};
pub(crate) use drafts::Safety;
pub(crate) use dropped::DroppedModels;
pub use edits::Edits;
use menagerie_shell::Host;
use menagerie_shell::link::Origin;
use menagerie_shell::open::{OpenError, Reading};
use monster_definition::retime::Duration;
use monster_definition::{KeyPath, Location, edit, limits, pack};
pub use retiming::duration_of_span;
use serde_json::Value;

use crate::scene::Subject;

/// A text that loads, and how a link names it.
#[derive(Clone)]
pub(crate) struct Version {
    pub origin: Origin,
    pub reading: Rc<Reading>,
}

impl Version {
    pub fn of(subject: &Subject) -> Self {
        Self { origin: subject.origin.clone(), reading: subject.reading.clone() }
    }

    /// Gives the definition's text. A bare model, which has no definition, gives an empty one.
    pub fn text(&self) -> &str {
        self.reading.written.as_ref().map_or("", |written| written.text())
    }
}

/// A problem or a finding, as the Source tab lists it.
#[derive(Clone, PartialEq)]
pub(crate) struct Remark {
    /// The line, counted from 1, if it is in the text that is being edited.
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    /// Makes a remark on a place in the text that is being edited.
    pub fn in_text(place: &Location, message: &str) -> Self {
        let key = if place.key.is_empty() { String::new() } else { format!(", at {}", place.key) };
        Self { line: Some(place.line), text: format!("Line {}, column {}{key}: {message}", place.line, place.column) }
    }

    /// Makes a remark on a place in another file, such as one that the text extends.
    pub fn elsewhere(place: &Location, message: &str) -> Self {
        Self { line: None, text: format!("{place}: {message}") }
    }
}

pub(crate) struct Editor {
    /// What the edits started from.
    pub base: Version,
    /// What is on the stage.
    pub shown: Version,
    /// The last text that loaded. It is ahead of `shown` while its rig is being built.
    pub latest: Rc<Reading>,
    /// The text, to the last keystroke. It becomes one of the `edits` as soon as it loads, or else once typing has rested.
    pub text: String,
    pub edits: Edits,
    /// Why the text is not the monster on the stage.
    pub problems: Vec<Remark>,
    pub drafts: drafts::Drafts,
    pub guide: guide::Guide,
}

impl Editor {
    /// A draft that grew from this very text is taken up again. Any other is only offered, so that the link decides.
    pub fn new(base: Version, host: &Host) -> Self {
        let (keeper, continued) = DraftKeeper::open(&host.store, base.text(), base.reading.model_fingerprint);
        let mut edits = Edits::new(base.text().to_owned());
        if let Some(draft) = continued {
            edits.record(draft.text);
        }
        Self {
            shown: base.clone(),
            latest: base.reading.clone(),
            text: edits.text().to_owned(),
            edits,
            problems: Vec::new(),
            drafts: drafts::Drafts::new(keeper),
            guide: guide::Guide::default(),
            base,
        }
    }

    /// Says whether `other` is what this editor has on the stage, so that it need not be replaced.
    pub fn is_showing(&self, other: &Version) -> bool {
        let is_same_text = self.shown.reading.path == other.reading.path && self.shown.text() == other.text();
        // A model may have changed under the same text.
        Rc::ptr_eq(&self.shown.reading, &other.reading) || (is_same_text && other.reading.import.is_none())
    }

    pub fn is_broken(&self) -> bool {
        !self.problems.is_empty()
    }

    /// Loads the last edit.
    pub fn read(&self) -> Result<Version, OpenError> {
        self.read_text(self.edits.text())
    }

    pub fn read_text(&self, text: &str) -> Result<Version, OpenError> {
        if text == self.base.text() {
            return Ok(self.base.clone());
        }
        let reading = self.base.reading.edited(text)?;
        let origin = match (reading.portable_text(), &self.base.origin) {
            (Some(portable), _) => Origin::Packed(pack::pack(portable)),
            (None, Origin::Url(url) | Origin::Edited { url, .. }) => {
                Origin::Edited { url: url.clone(), packed: pack::pack(text) }
            }
            (None, dropped) => dropped.clone(),
        };
        Ok(Version { origin, reading: Rc::new(reading) })
    }

    /// Undoes an edit. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.step(Edits::undo)
    }

    /// Redoes an edit. Says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.step(Edits::redo)
    }

    fn step(&mut self, step: fn(&mut Edits) -> bool) -> bool {
        let has_stepped = step(&mut self.edits);
        self.drafts.keeper.step_to(self.edits.text());
        has_stepped
    }

    /// Lengthens or shortens an authored duration. Says whether that changed the text.
    pub fn stretch(&mut self, duration: Duration, by_ms: i64) -> bool {
        let Ok(Version { reading, .. }) = self.read() else { return false };
        let Some(length_ms) = duration.of(&reading.definition) else { return false };
        let length_ms = (i64::from(length_ms) + by_ms).clamp(1, limits::DURATION_MS.into());
        let stretched = duration.set(self.edits.text(), &reading.definition, length_ms as u32);
        stretched.is_some_and(|text| self.edits.record(text))
    }

    /// Writes one value of the resolved definition into the text. Says whether that changed the text.
    pub fn set(&mut self, key: &KeyPath, value: Value) -> bool {
        let Ok(Version { reading, .. }) = self.read() else { return false };
        edit::set(self.edits.text(), &reading.definition, key, value).is_some_and(|text| self.edits.record(text))
    }

    /// Takes note of a subject that is about to go on the stage.
    pub fn report_shown(&mut self, subject: &Subject, host: &mut Host) {
        let is_only_another_phase = Rc::ptr_eq(&self.shown.reading, &subject.reading);
        if is_only_another_phase && self.edits.text() != self.shown.text() {
            return;
        }
        self.shown = Version::of(subject);
        self.report(Vec::new(), host);
    }

    /// Takes note of why the text could not be put on the stage.
    pub fn report_problem(&mut self, error: &OpenError, host: &mut Host) {
        let written = self.base.reading.written.as_ref();
        let is_in_text = |file: &str| written.is_none_or(|written| written.file_name().ends_with(file));
        let problems = match error {
            OpenError::Definition(error) => {
                let mut remarks = Vec::new();
                for problem in &error.problems {
                    let remark = if is_in_text(&problem.at.file) { Remark::in_text } else { Remark::elsewhere };
                    remarks.push(remark(&problem.at, &problem.message));
                }
                remarks
            }
            other => vec![Remark { line: None, text: other.to_string() }],
        };
        self.report(problems, host);
    }

    fn report(&mut self, problems: Vec<Remark>, host: &mut Host) {
        self.problems = problems;
        if self.edits.can_undo() || self.edits.can_redo() {
            self.keep_draft(host);
            self.list_drafts(host);
        }
    }

    /// Tells, as a sentence, what the user has typed that is not in the monster on the stage.
    pub fn left_out(&self) -> Option<&'static str> {
        if self.is_broken() {
            return Some("The text in Source does not load, so this is of the last text that did.");
        }
        self.guide.refusal_warning()
    }
}
