//! Why a verb failed, and the exit status for it.

use std::io;

use monster_definition::{LoadError, Problem, ProblemKind, Unknown};
use serde_json::json;

use crate::disk::in_plain_words;
use crate::print::Text;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Monster(#[from] LoadError),
    /// The user's reference table or zone, which is no fault of a monster.
    #[error(transparent)]
    Data(LoadError),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("{path}: {error}")]
    File { path: String, error: io::Error },
    #[error("{path}: {error}")]
    Rig { path: String, error: monster_rig::RigError },
    #[error("{path}: {error}")]
    Model { path: String, error: monster_gltf::GltfError },
    #[error("{0}")]
    Usage(String),
}

impl Failure {
    pub fn file(path: impl AsRef<std::path::Path>) -> impl Fn(io::Error) -> Self {
        move |error| Self::File { path: path.as_ref().display().to_string(), error: in_plain_words(error) }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Monster(_) if !self.is_unreadable() => 1,
            Self::Rig { .. } => 1,
            _ => 2,
        }
    }

    /// Whether a file is missing or is not JSON, rather than breaking a rule.
    pub fn is_unreadable(&self) -> bool {
        matches!(self, Self::File { .. })
            || self.problems().iter().any(|problem| problem.kind == ProblemKind::Unreadable)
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
