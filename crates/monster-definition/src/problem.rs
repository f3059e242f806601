//! What is wrong with a file, and where.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// The file is not JSON, or is past a limit of size or nesting.
    Unreadable,
    /// It names a file that the [`Source`](crate::Source) could not supply.
    MissingFile,
    /// It is JSON, with neither a `format` nor an `id`.
    NotAMonster,
    /// It is JSON, but breaks a rule of the format.
    Invalid,
    /// It is valid, but probably not what was meant.
    Warning,
}

/// A rule of the contract that a file breaks so plainly that it cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Breach {
    /// It asks for a shape or a behaviour that the contract lacks.
    Capability,
    PoseDerivedDamage,
    MissingSocket,
    FlatChain,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The file that holds the value, which may be one that the loaded file extends.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The path to the value, such as `attacks[0].startup_ms`. Empty for the file as a whole.
    pub key: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub kind: ProblemKind,
    #[serde(flatten)]
    pub at: Location,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<Breach>,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: line {}, column {}", self.file, self.line, self.column)?;
        if !self.key.is_empty() {
            write!(f, ", at {}", self.key)?;
        }
        Ok(())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.at, self.message)
    }
}

/// Why a file gave no definition. Holds at least one problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    pub problems: Vec<Problem>,
    /// A file that was needed and not supplied. A caller that fetches files can get it and load again.
    pub wanted: Option<String>,
    /// The file's own ID, if it could be read.
    pub id: Option<crate::MonsterId>,
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], wanted: None, id: None }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
