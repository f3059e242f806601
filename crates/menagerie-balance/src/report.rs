//! Holds the linter's result for one monster: its figures, findings and fixes.

use std::fmt;

use monster_definition::{Excess, KeyPath, LoadError, Location, ProblemKind, Raised};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Code, Figures, Severity};

/// The linter's verdict on one monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The monster's ID, or the name given for it if the ID could not be read from its file.
    pub id: String,
    /// This is `None` if the monster could not be set against a reference hero.
    pub figures: Option<Figures>,
    /// The errors come first.
    pub findings: Vec<Finding>,
    /// Remarks that do not bear on the verdict, such as an exception that is not needed.
    pub notes: Vec<String>,
    /// The soonest wave of each encounter that the monster leads and that has adds.
    pub waves: Vec<Wave>,
}

/// The return of an add: a monster that respawns after it falls, and walks back into the fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    /// The encounter's ID.
    pub encounter: String,
    /// The whole seconds from the add's fall to its return.
    pub seconds: f64,
    /// How that time was worked out.
    pub arithmetic: String,
}

/// One breach of a rule of balance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub code: Code,
    /// What it is about, by the name that an exception's `only` would give. It may be empty.
    pub subject: String,
    /// The figure that is past its limit, if the rule has one.
    pub excess: Option<Excess>,
    /// What is wrong, in words.
    pub summary: String,
    /// The arithmetic behind it, with this monster's numbers. It is empty if there is none to do.
    pub arithmetic: String,
    /// Any one of these would mend the finding, and no value nearer the present one would.
    pub fixes: Vec<Fix>,
    /// The fixture that shows the attack or the moveset at fault, if it is about one.
    pub fixture: Option<String>,
    /// The value to change.
    pub place: Location,
    /// The reason that the file's `exceptions` give, if the finding is excused.
    pub exception: Option<String>,
}

/// A change of one value that would mend a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// The key to set, in the resolved definition: the one with `extends` and includes applied.
    pub key: KeyPath,
    /// The key for people to read, with IDs in place of indices.
    pub label: String,
    pub value: Value,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.label, self.value)
    }
}

impl Finding {
    /// Returns a finding with no arithmetic, no fixes and no exception.
    pub fn bare(code: Code, summary: String, place: Location) -> Self {
        Self {
            code,
            subject: String::new(),
            excess: None,
            summary,
            arithmetic: String::new(),
            fixes: Vec::new(),
            fixture: None,
            place,
            exception: None,
        }
    }

    /// Returns its code's severity, but that an excused finding is only a warning.
    pub fn severity(&self) -> Severity {
        if self.exception.is_some() { Severity::Warning } else { self.code.severity() }
    }

    /// Returns what an exception is compared with.
    pub fn raised(&self) -> Raised<'_> {
        Raised { code: self.code.as_str(), subject: &self.subject, excess: self.excess }
    }

    /// Joins the summary, the arithmetic and the fixes as sentences.
    pub fn message(&self) -> String {
        let mut sentences = vec![self.summary.clone(), self.arithmetic.clone()];
        sentences.retain(|sentence| !sentence.is_empty());
        if !self.fixes.is_empty() {
            let fixes: Vec<String> = self.fixes.iter().map(Fix::to_string).collect();
            sentences.push(format!("Nearest that passes: {}", fixes.join(", or ")));
        }
        sentences.join(". ")
    }
}

impl Report {
    /// Returns the report on a file that does not load. `name` stands in for its ID if that could not be read.
    pub fn refused(name: &str, error: &LoadError) -> Self {
        let findings = error.problems.iter().map(|problem| {
            let is_dangling = problem.kind == ProblemKind::MissingFile || problem.message.starts_with("unknown part ");
            let code = if is_dangling { Code::BrokenReference } else { Code::InvalidDefinition };
            Finding::bare(code, problem.message.clone(), problem.at.clone())
        });
        let id = error.id.as_ref().map_or(name, |id| id.as_str()).to_owned();
        Self::unjudged(id, findings.collect())
    }

    /// Returns a report that has no figures.
    pub fn unjudged(id: String, findings: Vec<Finding>) -> Self {
        Self { id, figures: None, findings, notes: Vec::new(), waves: Vec::new() }
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.severity() == Severity::Error).count()
    }

    /// Counts the warnings that no exception explains.
    pub fn warnings(&self) -> usize {
        self.findings.iter().filter(|finding| finding.exception.is_none()).count() - self.errors()
    }

    /// Returns "fair", "not judged", or counts such as "1 error, 2 warnings".
    pub fn verdict(&self) -> String {
        let mut counts = Vec::new();
        for (count, noun) in [(self.errors(), "error"), (self.warnings(), "warning")] {
            if count > 0 {
                counts.push(counted(count as u32, noun));
            }
        }
        match (counts.is_empty(), &self.figures) {
            (true, Some(_)) => "fair".to_owned(),
            (true, None) => "not judged".to_owned(),
            (false, _) => counts.join(", "),
        }
    }

    /// Returns the most damage that one attack does to the reference hero, outside enraged phases.
    pub fn max_hit(&self) -> Option<u32> {
        self.figures.as_ref()?.top_hit.value
    }

    /// Returns the turns that one reference hero needs, or `None` if the monster was not judged or never falls.
    pub fn turns_to_kill(&self) -> Option<u32> {
        self.figures.as_ref()?.turns.value
    }
}

/// Writes a count with its noun, such as "1 turn" or "3 turns".
pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
