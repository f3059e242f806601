//! The one way to read the user's files. It remembers what this run depends on, so that no verb writes over that.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use menagerie_pack::{Folder, side_files};
use monster_definition::{Library, Loaded, Source, limits, load};
use monster_gltf::{Decoders, Import};

use crate::bundled::LIBRARY;
use crate::failure::Failure;
use crate::model_files::{ModelFiles, as_gltf};
use crate::paths::{folder_of, is_dash, is_input_stream, named_in, real_path};

/// The real path of every file that any [`Disk`] has read. It is global so that no verb can forget an input.
static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// Every model that was read, or that a monster which was read names.
static MODELS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
/// The bytes that came from standard input and from each pipe, which cannot be asked twice.
static STREAMS: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// Reads the user's files, and remembers each path that it is asked for.
#[derive(Default)]
pub struct Disk {
    asked: RefCell<Vec<PathBuf>>,
}

impl Disk {
    /// Every path that was asked for, including those at which there was no file.
    pub fn into_paths(self) -> Vec<PathBuf> {
        self.asked.into_inner()
    }

    /// Reads a zone, a roster or a reference table.
    pub fn data_file(&self, path: &str) -> Result<Vec<u8>, Failure> {
        self.bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))
    }

    /// Reads a pack, but no further than shows that it is too large.
    pub fn pack_file(&self, path: &str) -> Result<Vec<u8>, Failure> {
        self.bytes(path, menagerie_pack::limits::ZIP_BYTES).map_err(Failure::file(path))
    }

    /// Loads a monster file, with the files that it extends and includes.
    pub fn definition(&self, path: &str) -> Result<Loaded, Failure> {
        let bytes = self.data_file(path)?;
        if monster_gltf::is_model(path, &bytes) {
            return Err(Failure::Usage(format!(
                "{path}: this is a model, not a monster file; `menagerie import` makes one of it"
            )));
        }
        let loaded = load(path, &bytes, self)?;
        if let Some(model) = &loaded.definition.asset.source {
            let model = named_in(path, model);
            lock(&MODELS).extend(loaded.definition.asset.clips.iter().map(|file| named_in(&model, file)));
            lock(&MODELS).insert(model);
        }
        Ok(loaded)
    }

    fn bytes(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        let path = Path::new(path);
        self.asked.borrow_mut().push(path.to_owned());
        lock(&FILES_READ).extend(path.canonicalize());
        peek_at_most(path, limit)
    }
}

impl ModelFiles for Disk {
    fn model_bytes(&self, path: &str) -> Result<Vec<u8>, Failure> {
        lock(&MODELS).insert(path.to_owned());
        self.bytes(path, monster_gltf::limits::FILE_BYTES).map_err(Failure::file(path))
    }

    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String> {
        let file = named_in(model, name);
        if Path::new(&file).exists() && !is_in_folder_of(Path::new(model), Path::new(&file)) {
            return Err("it is not a plain file, or is a link that leaves the model's own folder".to_owned());
        }
        self.bytes(&file, monster_gltf::limits::FILE_BYTES).map_err(|error| error.to_string())
    }
}

impl Folder for Disk {
    /// The page cannot read FBX, so a pack has such a model as glTF under its old name.
    fn model(&self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = self.bytes(path, monster_gltf::limits::FILE_BYTES).map_err(|error| error.to_string())?;
        Ok(as_gltf(path, &bytes).map_err(|error| error.to_string())?.into_owned())
    }

    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String> {
        ModelFiles::side_file(self, model, name)
    }

    fn decoders(&self) -> Decoders {
        Decoders::ALL
    }

    /// A portrait can do without a texture that cannot be decoded.
    fn decode_images(&self, import: &mut Import) {
        let _ = import.decode_images();
    }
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

/// Whether this run has read the file, or it is part of the model of a monster that this run has read.
pub fn is_input(path: &Path) -> bool {
    let path = real_path(path);
    if lock(&FILES_READ).contains(&path) {
        return true;
    }
    let models = lock(&MODELS).clone();
    models.iter().flat_map(|model| files_of_model(model)).any(|file| real_path(Path::new(&file)) == path)
}

/// Reads a file to tell what it is, which does not make it an input.
pub fn peek(path: &Path) -> io::Result<Vec<u8>> {
    peek_at_most(path, monster_gltf::limits::FILE_BYTES)
}

/// As [`peek`], but stops one byte past the `limit`, which is enough to see that a file is too large.
pub fn peek_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !is_input_stream(path) {
        return read_at_most(path, limit);
    }
    let mut streams = lock(&STREAMS);
    if !streams.contains_key(path) {
        streams.insert(path.to_owned(), read_at_most(path, monster_gltf::limits::FILE_BYTES)?);
    }
    Ok(streams[path].iter().copied().take(limit + 1).collect())
}

/// Rewords the commonest errors of the system for a reader who is no programmer.
pub fn in_plain_words(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::NotFound => io::Error::other("no such file"),
        ErrorKind::IsADirectory => io::Error::other("it is a folder, and not a file"),
        _ => error,
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the one way to read")]
fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let explain = |error: io::Error| match error.kind() {
        ErrorKind::NotFound if path.is_symlink() => io::Error::other("no such file: it is a link that leads nowhere"),
        _ => in_plain_words(error),
    };
    let reader: Box<dyn Read> =
        if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(explain)?) };
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(explain)?;
    Ok(bytes)
}

/// The model's own path, and the path of each file that it names.
fn files_of_model(model: &str) -> Vec<String> {
    let mut files = vec![model.to_owned()];
    if Path::new(model).is_file()
        && let Ok(bytes) = peek(Path::new(model))
        && let Ok(bytes) = as_gltf(model, &bytes)
    {
        files.extend(side_files::named_by(&bytes).iter().map(|name| named_in(model, name)));
    }
    files
}

/// Whether `file`, with links followed, is a plain file in or under the model's folder.
fn is_in_folder_of(model: &Path, file: &Path) -> bool {
    match (folder_of(model).canonicalize(), file.canonicalize()) {
        (Ok(folder), Ok(file)) => file.starts_with(folder) && file.is_file(),
        _ => false,
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
