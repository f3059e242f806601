//! What a check finds, before it is placed in a file and weighed against exceptions.

use monster_definition::KeyPath;

use crate::specimen::Frame;
use crate::{Code, Measure};

pub struct Fault<'a> {
    pub code: Code,
    pub message: String,
    pub measure: Measure,
    pub path: KeyPath,
    /// Other values that bear on it. If `path` is inherited, the first of these that the author wrote is named instead.
    pub causes: Vec<KeyPath>,
    pub frame: Frame<'a>,
    /// The viewer's parameters that make it plain.
    pub view: String,
    pub is_unbounded: bool,
}

impl<'a> Fault<'a> {
    pub fn new(code: Code, message: String, measure: Measure, path: KeyPath, frame: Frame<'a>) -> Self {
        Self { code, message, measure, path, frame, causes: Vec::new(), view: String::new(), is_unbounded: false }
    }

    pub fn seen_with(self, view: &str) -> Self {
        Self { view: view.to_owned(), ..self }
    }

    pub fn caused_by(self, causes: Vec<KeyPath>) -> Self {
        Self { causes, ..self }
    }
}

impl Measure {
    pub(crate) fn new(measured: f32, limit: f32, unit: &'static str) -> Self {
        let round = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
        Self { measured: round(measured), limit: round(limit), unit }
    }

    /// From shares of the monster's height.
    pub(crate) fn of_height(measured: f32, limit: f32) -> Self {
        Self::new(measured * 100.0, limit * 100.0, "% of height")
    }

    pub(crate) fn absent(unit: &'static str) -> Self {
        Self::new(0.0, 1.0, unit)
    }
}

/// The worst of the values at or over a limit, and where to see it.
pub struct Worst<'a, T> {
    pub value: f32,
    pub detail: T,
    /// The worst frame that is a fixture, if any is; otherwise the worst of all.
    pub frame: Frame<'a>,
}

pub fn worst<'a, T>(limit: f32, values: impl IntoIterator<Item = (f32, T, Frame<'a>)>) -> Option<Worst<'a, T>> {
    let (mut found, mut shown) = (None::<Worst<'a, T>>, (false, f32::MIN));
    for (value, detail, frame) in values.into_iter().filter(|it| it.0 >= limit) {
        let is_better_shot = (frame.is_fixture(), value) > shown;
        let frame = found.as_ref().filter(|_| !is_better_shot).map_or(frame, |it| it.frame);
        if is_better_shot {
            shown = (frame.is_fixture(), value);
        }
        found = Some(
            found.filter(|it| it.value >= value).map_or(Worst { value, detail, frame }, |it| Worst { frame, ..it }),
        );
    }
    found
}
