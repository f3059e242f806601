//! Why a verb failed, and the exit status for it.

use std::io;

use monster_definition::{LoadError, ProblemKind, Unknown, readable_json};
use serde_json::json;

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
        move |error| Self::File { path: path.as_ref().display().to_string(), error }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Monster(error) if error.problems.iter().all(|it| it.kind != ProblemKind::Unreadable) => 1,
            Self::Rig { .. } => 1,
            _ => 2,
        }
    }

    pub fn to_json(&self) -> String {
        let problems =
            if let Self::Monster(error) | Self::Data(error) = self { error.problems.as_slice() } else { &[] };
        readable_json(&json!({ "error": self.to_string(), "problems": problems }))
    }
}
