//! Holds the result of an audit: the verdict, the findings and the notes.

use std::fmt;

use monster_definition::{Breach, Excess, LoadError, Location, MonsterDefinition, Raised, Unknown};
use serde::{Deserialize, Serialize};

use crate::{Code, Unit, Verdict};

/// The outcome of checking one monster, over all of its boss phases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The monster's ID, or the name given for it if the ID could not be read from its file.
    pub id: String,
    /// The verdict follows from the findings alone.
    pub verdict: Verdict,
    /// The findings of each boss phase in turn, excused ones included. One that a later phase inherits is given once.
    pub findings: Vec<Finding>,
    /// Remarks that do not bear on the verdict, such as an exception that is not needed.
    pub notes: Vec<String>,
}

/// Whether a finding keeps a monster from passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// No exception covers it, so the monster does not pass.
    Error,
    /// A written exception covers it.
    Warning,
}

/// One breach of a rule: what it is, by how much, and where to mend it and see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The rule, by the name that an exception would give.
    pub code: Code,
    /// It is a warning if the finding has an `exception`, and otherwise an error.
    pub severity: Severity,
    /// What it is about, by the name that an exception's `only` would give. It is empty if the file does not load.
    #[serde(default)]
    pub subject: String,
    /// What is wrong, and what to change.
    pub message: String,
    /// The value and its limit. It is absent where there is nothing to measure, as in a file that does not load.
    #[serde(flatten)]
    pub measure: Option<Measure>,
    /// The value to change. If nothing in the loaded file bears on it, this is in a file that it extends or includes.
    pub place: Location,
    /// Where to see the finding. It is absent where there is nothing to show, as in a file that does not load.
    #[serde(flatten)]
    pub shot: Option<Shot>,
    /// The reason that the file's `exceptions` give, if the finding is excused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
}

/// How far a finding is from its limit. Both numbers are rounded to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// The worst value found.
    pub measured: f64,
    /// The most or the least that the rule allows, according to the code.
    pub limit: f64,
    /// The unit of both numbers.
    pub unit: Unit,
}

/// Where a finding can be seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    /// The fixture that shows it; or, if it falls between fixtures, the nearest.
    pub fixture: String,
    /// The phase that it was found in. 0 is the monster as written.
    pub boss_phase: usize,
    /// The viewer's parameters for the very millisecond, with the overlays that make it plain.
    pub query: String,
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { measured, limit, unit } = self;
        if unit.as_str().starts_with('%') {
            write!(f, "measured {measured}{unit}, limit {limit}%")
        } else {
            write!(f, "measured {measured} {unit}, limit {limit}")
        }
    }
}

impl Finding {
    pub(crate) fn unmeasured(code: Code, message: String, place: Location) -> Self {
        let subject = String::new();
        Self { code, severity: Severity::Error, subject, message, measure: None, place, shot: None, exception: None }
    }

    /// Returns what an exception is compared with.
    pub fn raised(&self) -> Raised<'_> {
        let excess = self.measure.map(|Measure { measured, limit, .. }| Excess { measured, limit });
        Raised { code: self.code.as_str(), subject: &self.subject, excess }
    }
}

impl Report {
    pub(crate) fn new(id: &str, findings: Vec<Finding>, notes: Vec<String>) -> Self {
        let verdict = if findings.iter().any(|finding| finding.code == Code::NeedsCapability) {
            Verdict::NeedsCapability
        } else if findings.iter().any(|finding| finding.severity == Severity::Error) {
            Verdict::Fails
        } else if findings.is_empty() {
            Verdict::Conforms
        } else {
            Verdict::ConformsWithExceptions
        };
        Self { id: id.to_owned(), verdict, findings, notes }
    }

    /// Drops the notes that call these codes unknown. It is for a game whose own checks also read `exceptions`.
    pub fn sharing_exceptions<'a>(mut self, codes: impl IntoIterator<Item = &'a str>) -> Self {
        if self.notes.is_empty() {
            return self;
        }
        let remarks: Vec<String> = codes.into_iter().map(unknown_code).collect();
        self.notes.retain(|note| !remarks.contains(note));
        self
    }

    /// Returns the report on a file that did not load. `name` stands in for its ID if that could not be read.
    pub fn refused(name: &str, error: &LoadError) -> Self {
        let findings = error.problems.iter().map(|problem| {
            let (code, prefix) = match problem.breach {
                Some(Breach::Capability) => (Code::NeedsCapability, "the contract lacks this: "),
                Some(Breach::PoseDerivedDamage) => (Code::PoseDerivedDamage, ""),
                Some(Breach::MissingSocket) => (Code::MissingSocket, ""),
                Some(Breach::FlatChain) => (Code::FlatChain, ""),
                None => (Code::InvalidDefinition, ""),
            };
            Finding::unmeasured(code, format!("{prefix}{}", problem.message), problem.at.clone())
        });
        Self::new(error.id.as_ref().map_or(name, |id| id.as_str()), findings.collect(), Vec::new())
    }

    /// Returns the report on a file that could not be read, or whose model could not.
    pub fn unreadable(name: &str, file: &str, cause: String) -> Self {
        let finding = Finding::unmeasured(Code::InvalidDefinition, cause, Location::unopened(file));
        Self::new(name, vec![finding], Vec::new())
    }
}

fn unknown_code(name: &str) -> String {
    format!("An exception names an {}.", Unknown::new("code", name, Code::ALL.iter().map(|code| code.as_str())))
}

/// Returns a note on each exception that is not needed or does not work.
pub(crate) fn notes_on_exceptions(monster: &MonsterDefinition, findings: &[Finding]) -> Vec<String> {
    let raised: Vec<Raised<'_>> = findings.iter().map(Finding::raised).collect();
    let mut notes = Vec::new();
    for exception in &monster.exceptions {
        let name = exception.code.as_str();
        let Some(&code) = Code::ALL.iter().find(|code| code.as_str() == name) else {
            notes.push(unknown_code(name));
            continue;
        };
        let mut covered = findings.iter().filter(|finding| exception.covers(finding.raised()));
        if let Some(why) = exception.why_unused(&raised) {
            notes.push(why);
        } else if !code.is_excusable() {
            notes.push(format!("No exception excuses {code}."));
        } else if covered.any(|finding| finding.exception.is_none()) {
            notes.push("No exception excuses an unbounded cost.".to_owned());
        }
    }
    notes
}
