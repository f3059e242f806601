//! Says why a verb failed, in words or as JSON, and with which status the command exits.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use menagerie_pack::PackError;
use monster_audit::Report;
use monster_definition::{LoadError, Problem, ProblemKind, Unknown};
use serde_json::json;

use crate::disk::in_plain_words;
use crate::print::Text;

/// The command's exit status. Where several files are judged, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    /// A monster, a zone or a roster was judged, and has errors.
    HasErrors = 1,
    /// The arguments were wrong, or a file could not be read or written.
    CannotRun = 2,
}

impl Status {
    pub fn of_verdict(passes: bool) -> Self {
        if passes { Self::Fine } else { Self::HasErrors }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A monster's file did not load.
    #[error(transparent)]
    Monster(#[from] LoadError),
    /// The user's reference table, roster or zone did not load, which is no fault of a monster.
    #[error(transparent)]
    Data(LoadError),
    /// An argument names a monster, a moveset or the like that does not exist.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// A file could not be read.
    #[error("{path}: {error}")]
    File { path: String, error: io::Error },
    /// A monster loaded, but its body could not be built.
    #[error("{path}: {error}")]
    Rig { path: String, error: monster_rig::RigError },
    /// A glTF file was refused.
    #[error("{path}: {error}")]
    Model { path: String, error: monster_gltf::GltfError },
    #[error("{path}: {error}")]
    Fbx { path: String, error: monster_fbx::FbxError },
    /// Anything else that the user must change, as a whole message.
    #[error("{0}")]
    Usage(String),
}

impl From<PackError> for Failure {
    fn from(error: PackError) -> Self {
        match error {
            PackError::Load(error) => Self::Monster(error),
            PackError::File { .. } => Self::Usage(error.to_string()),
        }
    }
}

impl Failure {
    /// Makes a function for `map_err` that blames an error on the file at `path`.
    pub fn file(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |error| Self::File { path: path.as_ref().display().to_string(), error: in_plain_words(error) }
    }

    pub fn exit_status(&self) -> Status {
        match self {
            Self::Monster(_) if !self.is_unreadable() => Status::HasErrors,
            Self::Rig { .. } => Status::HasErrors,
            _ => Status::CannotRun,
        }
    }

    /// Whether a file is missing or is not JSON, rather than breaking a rule.
    pub fn is_unreadable(&self) -> bool {
        matches!(self, Self::File { .. })
            || self.problems().iter().any(|problem| problem.kind == ProblemKind::Unreadable)
    }

    /// Makes a verdict of a failure to open a monster or its model. A mistake in the arguments gives `None`.
    pub fn to_report(&self, id: &str) -> Option<Report> {
        match self {
            Self::Monster(error) => Some(Report::refused(id, error)),
            Self::File { path, error } => Some(Report::unreadable(id, path, error.to_string())),
            Self::Model { path, error } => Some(Report::unreadable(id, path, error.to_string())),
            Self::Rig { path, error } => Some(Report::unreadable(id, path, error.to_string())),
            _ => None,
        }
    }

    pub fn to_text(&self) -> Text {
        if self.problems().is_empty() { Text::of(self) } else { self.problems().iter().collect() }
    }

    pub fn to_json(&self) -> Text {
        Text::json(&json!({ "error": self.to_string(), "problems": self.problems() }))
    }

    fn problems(&self) -> &[Problem] {
        if let Self::Monster(error) | Self::Data(error) = self { &error.problems } else { &[] }
    }
}
