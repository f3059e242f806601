//! The one way to read the user's files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use monster_definition::{Library, Loaded, Source, limits, load, resolve_path};
use monster_gltf::{GltfError, Import, ReadSideFile};

use crate::failure::Failure;
use crate::input::LIBRARY;

/// Every file that any [`Disk`] has read, with links followed. It is global so that no verb can forget an input.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Whether a file went into what this run makes.
pub fn was_read(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&path))
}

/// A file's bytes, to tell what it is. That does not make it an input.
pub fn peek(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(path, monster_gltf::limits::FILE_BYTES)
}

/// Stops one byte past the limit, which is enough for a loader to refuse the file.
#[expect(clippy::disallowed_methods, reason = "this is the one way to read")]
fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)).map_err(
        |error| match error.kind() {
            ErrorKind::NotFound if path.is_symlink() => {
                io::Error::other("no such file: it is a link that leads nowhere")
            }
            _ => in_plain_words(error),
        },
    )?;
    Ok(bytes)
}

pub fn in_plain_words(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::NotFound => io::Error::other("no such file"),
        ErrorKind::IsADirectory => io::Error::other("it is a folder, and not a file"),
        _ => error,
    }
}

/// The user's files. It remembers each path that it is asked for.
#[derive(Default)]
pub struct Disk {
    asked: RefCell<Vec<PathBuf>>,
}

impl Disk {
    /// Those that were not there are among them.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.asked.into_inner()
    }

    /// A zone, a roster or a reference table.
    pub fn data_file(&self, path: &str) -> Result<Vec<u8>, Failure> {
        self.bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))
    }

    pub fn definition(&self, path: &str) -> Result<Loaded, Failure> {
        let bytes = self.data_file(path)?;
        if monster_gltf::is_gltf(path, &bytes) {
            return Err(Failure::Usage(format!(
                "{path}: this is a glTF model, not a monster file; `menagerie import` makes one of it"
            )));
        }
        Ok(load(path, &bytes, self)?)
    }

    /// `read` is one of `monster_gltf`'s readers. Images are left undecoded.
    pub fn gltf(
        &self,
        path: &str,
        read: fn(&[u8], ReadSideFile<'_>) -> Result<Import, GltfError>,
    ) -> Result<Import, Failure> {
        let bytes = |path: &str| self.bytes(path, monster_gltf::limits::FILE_BYTES);
        let side_file = |side: &str| {
            let file = resolve_path(path, side);
            if Path::new(&file).exists() && !is_beside(&file, path) {
                return Err("it is not a plain file, or is a link that leaves the model's own folder".to_owned());
            }
            bytes(&file).map_err(|error| error.to_string())
        };
        let whole = bytes(path).map_err(Failure::file(path))?;
        read(&whole, &side_file).map_err(|error| Failure::Model { path: path.to_owned(), error })
    }

    fn bytes(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        let path = Path::new(path);
        self.asked.borrow_mut().push(path.to_owned());
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(path.canonicalize());
        read_at_most(path, limit)
    }
}

/// Whether, with links followed, it is a file in or under the model's folder.
fn is_beside(file: &str, model: &str) -> bool {
    let [file, folder] = [file, &resolve_path(model, ".")].map(|path| Path::new(path).canonicalize().ok());
    file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder) && file.is_file())
}

impl Source for Disk {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.bytes(path, limits::FILE_BYTES).map_err(|error| error.to_string())
    }

    /// A link that leads nowhere counts, so that it is reported and no bundled file stands in for it.
    fn has(&self, path: &str) -> bool {
        let path = Path::new(path);
        self.asked.borrow_mut().push(path.to_owned());
        path.is_file() || (path.is_symlink() && !path.exists())
    }
}
