//! What the linter says.

use std::fmt;

use monster_definition::{KeyPath, LoadError, Location, ProblemKind};
use serde_json::Value;

use crate::{Code, Figures, Severity};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub id: String,
    /// Absent if it could not be set against a reference hero.
    pub figures: Option<Figures>,
    /// Errors first.
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    /// Of each fight that it anchors.
    pub waves: Vec<Wave>,
}

/// How long after an add falls the next one arrives.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Wave {
    pub encounter: String,
    pub seconds: f64,
    pub arithmetic: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    pub summary: String,
    /// The working, with this monster's numbers. Empty if there is none to do.
    pub arithmetic: String,
    /// Any one of them would pass, and no value nearer the present one would.
    pub fixes: Vec<Fix>,
    pub place: Location,
    /// The reason given for it in the file.
    pub exception: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// In the resolved definition.
    pub key: KeyPath,
    /// The key, with IDs in place of indices.
    pub label: String,
    pub value: Value,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.label, self.value)
    }
}

impl Finding {
    /// All of it, as sentences.
    pub fn message(&self) -> String {
        let fixes: Vec<String> = self.fixes.iter().map(Fix::to_string).collect();
        let nearest =
            if fixes.is_empty() { String::new() } else { format!("Nearest that passes: {}", fixes.join(", or ")) };
        let parts: Vec<&str> = [&self.summary, &self.arithmetic, &nearest]
            .into_iter()
            .filter(|it| !it.is_empty())
            .map(|it| &**it)
            .collect();
        parts.join(". ")
    }
}

impl Report {
    /// For a file that does not load.
    pub fn refused(name: &str, error: &LoadError) -> Self {
        let findings = error.problems.iter().map(|problem| {
            let is_dangling = problem.kind == ProblemKind::MissingFile || problem.message.starts_with("unknown part ");
            let code = if is_dangling { Code::BrokenReference } else { Code::InvalidDefinition };
            Finding::bare(code, problem.message.clone(), problem.at.clone())
        });
        let id = error.id.as_ref().map_or(name, |id| id.as_str()).to_owned();
        Self::unjudged(id, findings.collect())
    }

    /// With no figures.
    pub fn unjudged(id: String, findings: Vec<Finding>) -> Self {
        Self { id, figures: None, findings, notes: Vec::new(), waves: Vec::new() }
    }

    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|it| it.code.severity() == Severity::Error).count()
    }

    /// Those that no exception explains.
    pub fn warnings(&self) -> usize {
        self.findings.iter().filter(|it| it.exception.is_none()).count() - self.errors()
    }

    /// Such as "1 error, 2 warnings".
    pub fn verdict(&self) -> String {
        let counts = [(self.errors(), "error"), (self.warnings(), "warning")].into_iter().filter(|it| it.0 > 0);
        let counts: Vec<String> = counts.map(|(count, noun)| counted(count as u32, noun)).collect();
        match (counts.is_empty(), &self.figures) {
            (true, Some(_)) => "fair".to_owned(),
            (true, None) => "not judged".to_owned(),
            (false, _) => counts.join(", "),
        }
    }

    /// On the reference hero, outside enrage.
    pub fn max_hit(&self) -> Option<u32> {
        self.figures.as_ref()?.top_hit.value
    }

    /// For the reference hero alone; `None` is also never.
    pub fn turns_to_kill(&self) -> Option<u32> {
        self.figures.as_ref()?.turns.value
    }
}

impl Finding {
    /// One with nothing to work out.
    pub fn bare(code: Code, summary: String, place: Location) -> Self {
        Self { code, summary, arithmetic: String::new(), fixes: Vec::new(), place, exception: None }
    }
}

pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
