//! Defines the problems that loading reports: what is wrong with a file, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far the loader got with a file.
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
    /// It ties damage to a clip, an animation event or a mesh.
    PoseDerivedDamage,
    /// A contact names a socket that the body lacks.
    MissingSocket,
    /// A limb's joints are not each the parent of the next.
    FlatChain,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The file that holds the value, which may be one that the loaded file extends.
    pub file: String,
    /// The line, from 1. It is 0 for a file that could not be opened.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// The path to the value, such as `attacks[0].startup_ms`. Empty for the file as a whole.
    pub key: String,
}

/// One fault or warning. It displays as its place and then its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// Any kind but [`Warning`](ProblemKind::Warning) keeps the file from loading.
    pub kind: ProblemKind,
    /// The value at fault, or the nearest thing around it if it was left out.
    #[serde(flatten)]
    pub at: Location,
    /// What is wrong, in words for the file's author, without the place.
    pub message: String,
    /// Set if it breaks the contract, and not only the format.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<Breach>,
}

impl Location {
    /// The place of a file that could not be opened, and so has no lines.
    pub fn unopened(file: &str) -> Self {
        Self { file: file.to_owned(), line: 0, column: 0, key: String::new() }
    }

    /// Whether it was made by [`unopened`](Self::unopened).
    pub fn is_unopened(&self) -> bool {
        self.line == 0
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unopened() {
            return f.write_str(&self.file);
        }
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
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct LoadError {
    /// The problems, in the order in which they were found. There are at most
    /// [`limits::PROBLEMS`](crate::limits::PROBLEMS).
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

/// It is the same as `Display`, since this is what `main` and `unwrap` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
