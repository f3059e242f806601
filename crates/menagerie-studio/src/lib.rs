//! The studio's logic. It says what can be picked on a monster or a zone, and turns each gesture into a small edit of the
//! file's text, which stays the only truth. It touches no browser: the page's script asks a [`Desk`] in JSON.

mod attacks;
mod desk;
mod document;
mod fit;
mod gesture;
mod keys;
mod mend;
mod pick;
mod plans;
mod poses;
mod shelf;
mod subject;
mod things;
mod transform;
pub mod zone;

pub use desk::{Answer, Desk, Request};
pub use gesture::Gesture;
pub use keys::{KeyPlace, SpanKeys};
pub use mend::{Mend, mend_for};
use monster_definition::{Library, LoadError};
pub use pick::Ray;
pub use plans::{Plan, plans};
pub use shelf::{ShelfPart, shelf};
pub use subject::{Frame, Subject, Workshop};
pub use things::{Handle, Thing};
pub use transform::{Change, Transform};

const LIBRARY: Library = Library(menagerie_assets::FILES);

/// Why a gesture changed nothing. It is worded for the author.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<&str> for Refusal {
    fn from(words: &str) -> Self {
        Self(words.to_owned())
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self(error.to_string())
    }
}

impl From<monster_definition::Unknown> for Refusal {
    fn from(unknown: monster_definition::Unknown) -> Self {
        Self(unknown.to_string())
    }
}

impl From<monster_rig::RigError> for Refusal {
    fn from(error: monster_rig::RigError) -> Self {
        Self(error.to_string())
    }
}
