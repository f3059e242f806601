//! Holds what a check finds, before it is given a line in the monster's file and compared with the `exceptions` that the
//! author has written there.

use monster_definition::KeyPath;

use crate::specimen::Frame;
use crate::{Code, Measure, Unit};

/// One measure of a rule. If it is a breach, the audit turns it into a [`Finding`](crate::Finding).
pub struct Fault<'a> {
    pub code: Code,
    pub message: String,
    pub measure: Measure,
    /// False if the measure is within its limit. Only a [`survey`](crate::survey) keeps such a one.
    pub is_breach: bool,
    /// What an exception calls it, if not by its `path`.
    pub subject: Option<String>,
    /// The value in the file that the author should change.
    pub path: KeyPath,
    /// Other values that bear on it. If `path` comes from a parent definition, the finding points instead at the first of
    /// these that is in the author's own file.
    pub causes: Vec<KeyPath>,
    /// The moment that shows the fault.
    pub frame: Frame<'a>,
    /// The parameters of a viewer link that make the fault plain, such as `camera=side`. It may be empty.
    pub view: String,
    /// True if a budget, such as that of triangles, is passed by so much that no exception excuses it.
    pub is_inexcusable: bool,
}

impl<'a> Fault<'a> {
    pub fn new(code: Code, message: String, measure: Measure, path: KeyPath, frame: Frame<'a>) -> Self {
        Self {
            code,
            message,
            measure,
            is_breach: true,
            subject: None,
            path,
            causes: Vec::new(),
            frame,
            view: String::new(),
            is_inexcusable: false,
        }
    }

    pub fn about(self, subject: impl ToString) -> Self {
        Self { subject: Some(subject.to_string()), ..self }
    }

    pub fn seen_with(self, view: &str) -> Self {
        Self { view: view.to_owned(), ..self }
    }

    pub fn caused_by(self, causes: Vec<KeyPath>) -> Self {
        Self { causes, ..self }
    }
}

/// The most or the least that a rule allows of one measure.
#[derive(Clone, Copy)]
pub struct Limit {
    code: Code,
    value: f32,
    unit: Unit,
    is_ceiling: bool,
}

impl Limit {
    pub const fn at_most(code: Code, value: f32, unit: Unit) -> Self {
        Self { code, value, unit, is_ceiling: true }
    }

    pub const fn at_least(code: Code, value: f32, unit: Unit) -> Self {
        Self { code, value, unit, is_ceiling: false }
    }

    /// Holds a value against the limit. `message` says what is wrong if the value is past it.
    pub fn judge(self, measured: f32, message: String, path: KeyPath, frame: Frame<'_>) -> Fault<'_> {
        // The rounded numbers are compared, so that a finding never shows a measure that would pass.
        let measure = Measure::new(measured, self.value, self.unit);
        let is_breach =
            if self.is_ceiling { measure.measured > measure.limit } else { measure.measured < measure.limit };
        Fault { is_breach, ..Fault::new(self.code, message, measure, path, frame) }
    }
}

impl Measure {
    /// Rounds both numbers to two decimals.
    pub(crate) fn new(measured: f32, limit: f32, unit: Unit) -> Self {
        let round = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
        Self { measured: round(measured), limit: round(limit), unit }
    }

    /// Takes both numbers as shares of the monster's height, and gives them as percentages.
    pub(crate) fn of_height(measured: f32, limit: f32) -> Self {
        Self::new(measured * 100.0, limit * 100.0, Unit::PercentOfHeight)
    }

    /// Says that none was found where at least one is needed.
    pub(crate) fn absent(unit: Unit) -> Self {
        Self::new(0.0, 1.0, unit)
    }
}

/// One measurement, taken at one frame.
#[derive(Clone, Copy)]
pub struct Sample<'a, T> {
    /// A higher value is worse.
    pub value: f32,
    /// What was measured, such as a joint.
    pub detail: T,
    pub frame: Frame<'a>,
}

/// Returns the worst of the samples that are at or over `limit`.
///
/// Its frame may be another sample's. A link can name only a fixture, which is a named moment such as
/// `attack.rake.active.mid`, so the frame is that of the worst sample on a fixture, if one is at or over the limit.
pub fn worst<'a, T>(limit: f32, samples: Vec<Sample<'a, T>>) -> Option<Sample<'a, T>> {
    let mut breaches = samples.into_iter().filter(|sample| sample.value >= limit);
    let mut worst = breaches.next()?;
    let mut shown_frame = worst.frame;
    let mut shown_rank = (worst.frame.is_fixture(), worst.value);
    for sample in breaches {
        let rank = (sample.frame.is_fixture(), sample.value);
        if rank > shown_rank {
            shown_frame = sample.frame;
            shown_rank = rank;
        }
        if sample.value > worst.value {
            worst = sample;
        }
    }
    Some(Sample { frame: shown_frame, ..worst })
}

/// Returns the sample with the highest value.
pub fn highest<'a, T>(samples: impl IntoIterator<Item = Sample<'a, T>>) -> Option<Sample<'a, T>> {
    samples.into_iter().max_by(|a, b| a.value.total_cmp(&b.value))
}
