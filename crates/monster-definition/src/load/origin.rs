//! Finds the file, line and column at which each value of a resolved definition was written.

use std::sync::Arc;

use crate::tree::{Node, Place};
use crate::{KeyPath, LoadError, Location, Problem, ProblemKind, text};

#[derive(Debug)]
pub(crate) struct File {
    pub name: String,
    pub text: String,
    /// The tree as written, so that a key's path is the one in this file and not in the merged result.
    pub tree: Node,
}

impl File {
    pub fn location(&self, offset: usize) -> Location {
        let (line, column) = text::line_and_column(&self.text, offset);
        Location { file: self.name.clone(), line, column, key: self.tree.path_at(offset).to_string() }
    }
}

/// The files behind a definition. The first is the one that was loaded.
#[derive(Clone, Debug)]
pub struct Origin(Arc<Sources>);

#[derive(Debug)]
struct Sources {
    files: Vec<File>,
    /// The tree of all the files merged, whose places index `files`.
    merged: Node,
}

impl Origin {
    pub(crate) fn new(files: Vec<File>, merged: Node) -> Self {
        Self(Arc::new(Sources { files, merged }))
    }

    /// The loaded file's own text, decoded, with `\n` for line ends.
    pub fn text(&self) -> &str {
        &self.0.files[0].text
    }

    /// The loaded file's path, as it was given to the loader.
    pub fn file_name(&self) -> &str {
        &self.0.files[0].name
    }

    /// Makes the error for a rule that the value at `path` breaks.
    pub fn fault(&self, path: &KeyPath, message: impl ToString) -> LoadError {
        Problem { kind: ProblemKind::Invalid, at: self.locate(path), message: message.to_string(), breach: None }.into()
    }

    /// Fails with a [`fault`](Self::fault) unless `holds` is true.
    pub fn require(&self, holds: bool, path: &KeyPath, message: &str) -> Result<(), LoadError> {
        if holds { Ok(()) } else { Err(self.fault(path, message)) }
    }

    /// The path, in the loaded file's own text, of the last value that starts at or before a byte offset.
    pub fn key_at(&self, offset: usize) -> KeyPath {
        self.0.files[0].tree.path_at(offset)
    }

    /// Where the value at `path` stands, which may be in an inherited file; or else the nearest thing around it.
    pub fn locate(&self, path: &KeyPath) -> Location {
        let Sources { files, merged } = &*self.0;
        let Place { file, offset } = merged.place_of(path);
        files[file].location(offset)
    }
}
