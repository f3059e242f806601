//! What an audit says.

use std::fmt;

use monster_definition::{Breach, LoadError, Location, MonsterDefinition, Unknown};
use serde::Serialize;

use crate::{Code, Verdict};

/// The outcome of checking one monster, over all of its boss phases.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The monster's; or the name given for it, if its file's own could not be read.
    pub id: String,
    /// Follows from the findings alone.
    pub verdict: Verdict,
    /// Phase by phase, with those that are excused. One that a later phase inherits is given once.
    pub findings: Vec<Finding>,
    /// Remarks that do not bear on the verdict, such as an exception that is not needed.
    pub notes: Vec<String>,
}

/// Whether a finding keeps a monster from passing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// No exception covers it, so the monster does not pass.
    Error,
    /// A written exception covers it.
    Warning,
}

/// One breach of a rule: what it is, by how much, and where to mend it and see it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// The rule, by the name that an exception would give.
    pub code: Code,
    /// A warning if it has an `exception`, and otherwise an error.
    pub severity: Severity,
    /// What is wrong, and what to change.
    pub message: String,
    /// Absent where there is nothing to measure, as in a file that does not load.
    #[serde(flatten)]
    pub measure: Option<Measure>,
    /// The value to change. If nothing in the loaded file bears on it, this is in a file that it extends or includes.
    pub place: Location,
    /// Absent where there is nothing to show, as in a file that does not load.
    #[serde(flatten)]
    pub shot: Option<Shot>,
    /// The reason given for it in the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
}

/// How far a finding is from its limit. Both numbers are rounded to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Measure {
    /// The worst value found.
    pub measured: f64,
    /// The most or the least that the rule allows, according to the code.
    pub limit: f64,
    /// Of both numbers, in words, such as `% of height`.
    pub unit: &'static str,
}

/// Where a finding can be seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
        let (gap, sign) = if self.unit.starts_with('%') { ("", "%") } else { (" ", "") };
        write!(f, "measured {}{gap}{}, limit {}{sign}", self.measured, self.unit, self.limit)
    }
}

impl Finding {
    pub(crate) fn unmeasured(code: Code, message: String, place: Location) -> Self {
        Self { code, severity: Severity::Error, message, measure: None, place, shot: None, exception: None }
    }
}

impl Report {
    pub(crate) fn new(id: &str, findings: Vec<Finding>, notes: Vec<String>) -> Self {
        let verdict = if findings.iter().any(|it| it.code == Code::NeedsCapability) {
            Verdict::NeedsCapability
        } else if findings.iter().any(|it| it.severity == Severity::Error) {
            Verdict::Fails
        } else if findings.is_empty() {
            Verdict::Conforms
        } else {
            Verdict::ConformsWithExceptions
        };
        Self { id: id.to_owned(), verdict, findings, notes }
    }

    /// For a game whose own checks read `exceptions` too: their codes are not remarked on as unknown.
    pub fn sharing_exceptions<'a>(mut self, codes: impl IntoIterator<Item = &'a str>) -> Self {
        let remarks: Vec<String> = codes.into_iter().map(unknown_code).collect();
        self.notes.retain(|note| !remarks.contains(note));
        self
    }

    /// The verdict on a file that did not load. `name` stands in for its ID if that could not be read.
    pub fn refused(name: &str, error: &LoadError) -> Self {
        let findings = error.problems.iter().map(|problem| {
            let (code, lead) = match problem.breach {
                Some(Breach::Capability) => (Code::NeedsCapability, "the contract lacks this: "),
                Some(Breach::PoseDerivedDamage) => (Code::PoseDerivedDamage, ""),
                Some(Breach::MissingSocket) => (Code::MissingSocket, ""),
                Some(Breach::FlatChain) => (Code::FlatChain, ""),
                None => (Code::InvalidDefinition, ""),
            };
            Finding::unmeasured(code, format!("{lead}{}", problem.message), problem.at.clone())
        });
        Self::new(error.id.as_ref().map_or(name, |id| id.as_str()), findings.collect(), Vec::new())
    }

    /// The verdict on a file that could not be read, or whose model could not.
    pub fn unreadable(name: &str, file: &str, cause: String) -> Self {
        let finding = Finding::unmeasured(Code::InvalidDefinition, cause, Location::unopened(file));
        Self::new(name, vec![finding], Vec::new())
    }
}

fn unknown_code(name: &str) -> String {
    format!("An exception names an {}.", Unknown::new("code", name, Code::ALL.iter().map(|it| it.as_str())))
}

/// A remark on each exception that excuses nothing.
pub(crate) fn idle_exceptions(monster: &MonsterDefinition, findings: &[Finding]) -> Vec<String> {
    let remarks = monster.exceptions.iter().filter_map(|exception| {
        let name = exception.code.as_str();
        let Some(&code) = Code::ALL.iter().find(|it| it.as_str() == name) else {
            return Some(unknown_code(name));
        };
        let mut raised = findings.iter().filter(|it| it.code == code).peekable();
        match raised.peek() {
            None => Some(format!("The exception for {code} is not needed: nothing raises it.")),
            Some(_) if !code.is_excusable() => Some(format!("No exception excuses {code}.")),
            Some(_) => {
                raised.any(|it| it.exception.is_none()).then(|| "No exception excuses an unbounded cost.".to_owned())
            }
        }
    });
    remarks.collect()
}
