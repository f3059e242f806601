//! A pack is one or more zones or rosters, with the monsters and models that they name, in a zip file.
//!
//! [`Contents::of`] finds what a set of files holds, wherever they lie. [`Archive`] is a pack's files in memory, and
//! [`gather`] makes one. A pack is untrusted, so it is held to the [`limits`], and nothing in it is ever written to a disk.

mod archive;
mod contents;
mod gather;
pub mod limits;
pub mod side_files;

pub use archive::{Archive, for_link, is_zip};
pub use contents::{Contents, GameFile, game_of};
pub use gather::{Folder, Gathered, gather};
use monster_definition::{Library, LoadError};

const LIBRARY: Library = Library(menagerie_assets::FILES);

/// Why a pack could not be made or opened.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// One of its zones, rosters or monsters does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{path}: {cause}")]
    File { path: String, cause: String },
}

impl PackError {
    fn file(path: &str, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
