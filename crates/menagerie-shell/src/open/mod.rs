//! Opens a monster: turns a link's origin, or the user's files, into a definition and its model.

mod chosen;
mod fetch;
mod pack;
mod reading;

pub use chosen::{Chosen, ChosenFile, MOST_ENTRIES, chosen, read_chosen, too_many_files};
pub(crate) use fetch::Fetched;
pub use menagerie_worker::Files;
use monster_definition::LoadError;
use monster_definition::pack::UnpackError;
pub use pack::{GameFile, Pack};
pub use reading::Reading;

use crate::link::LinkError;

/// Why a monster could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Definition(#[from] LoadError),
    #[error(transparent)]
    Packed(#[from] UnpackError),
    /// A pack was refused. The message names the file in it that is at fault.
    #[error("{0}")]
    Pack(String),
    #[error("{path}: {cause}")]
    File {
        path: String,
        cause: String,
        /// The path of a file that was needed and not at hand. The caller can fetch it and try again.
        wanted: Option<String>,
    },
    /// The link only names a file that was once dropped on the page.
    #[error("{0}: a link cannot carry this file, and the page no longer has it. Choose or drop it again")]
    NotCarried(String),
}

impl OpenError {
    /// Gives an error about one file, which fetching another would not mend.
    pub fn file(path: &str, cause: impl Into<String>) -> Self {
        Self::File { path: path.to_owned(), cause: cause.into(), wanted: None }
    }

    /// Gives the file that was needed and not at hand.
    pub fn wanted(&self) -> Option<&str> {
        match self {
            Self::Definition(error) => error.wanted.as_deref(),
            Self::File { wanted, .. } => wanted.as_deref(),
            _ => None,
        }
    }
}
