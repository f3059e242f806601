//! Finds the monster that an argument names.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use monster_definition::{
    Library, Loaded, MonsterDefinition, MonsterId, Source, limits, load, load_bundled, resolve_path,
};
use monster_rig::{Model, MonsterRig};

use crate::failure::Failure;
use crate::table::printable;

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub struct Input {
    /// The argument that named it.
    pub name: String,
    pub loaded: Loaded,
    pub is_bundled: bool,
}

/// The user's files. It remembers each path that it is asked for.
#[derive(Default)]
pub struct Disk(pub RefCell<Vec<String>>);

impl Disk {
    /// Stops one byte past the limit, which is enough for a loader to refuse the file.
    pub fn bytes(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().push(path.to_owned());
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn definition(&self, path: &str) -> Result<Loaded, Failure> {
        let bytes = self.bytes(path, limits::FILE_BYTES).map_err(Failure::file(path))?;
        if bytes.starts_with(b"glTF") {
            return Err(Failure::Usage(format!(
                "{path}: this is a glTF model, not a monster file; open it in the viewer"
            )));
        }
        Ok(load(path, &bytes, self)?)
    }

    /// Its images are left undecoded.
    pub fn model(&self, path: &str) -> Result<Model, Failure> {
        let read = |path: &str| self.bytes(path, monster_gltf::limits::FILE_BYTES);
        let side_file = |side: &str| read(&resolve_path(path, side)).map_err(|error| error.to_string());
        let import = monster_gltf::import(&read(path).map_err(Failure::file(path))?, &side_file);
        Ok(import.map_err(|error| Failure::Model { path: path.to_owned(), error })?.model)
    }
}

impl Source for Disk {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.bytes(path, limits::FILE_BYTES).map_err(|error| error.to_string())
    }
}

/// A bundled ID wins over a file of the same name; write `./NAME` for the file.
pub fn open(argument: &str) -> Result<Input, Failure> {
    let (name, looks_like_id) = (argument.to_owned(), argument.to_lowercase().parse::<MonsterId>().is_ok());
    if LIBRARY.definition(argument).is_some() || (looks_like_id && !Path::new(argument).exists()) {
        return Ok(Input { name, loaded: load_bundled(argument, LIBRARY)??, is_bundled: true });
    }
    let input = Input { name, loaded: Disk::default().definition(argument)?, is_bundled: false };
    let absent = input.model_path().filter(|path| !Path::new(path).is_file());
    let absent = absent.map(|path| format!("{argument}: its model {path} is not there"));
    for warning in input.loaded.warnings.iter().map(ToString::to_string).chain(absent) {
        eprintln!("warning: {}", printable(&warning));
    }
    Ok(input)
}

impl Input {
    fn model_path(&self) -> Option<String> {
        self.loaded.definition.model_path().map(|path| resolve_path(&self.name, path))
    }

    pub fn model(&self) -> Result<Option<Model>, Failure> {
        self.model_path().map(|path| Disk::default().model(&path)).transpose()
    }

    /// `monster` is its definition, in any phase.
    pub fn rig(&self, monster: &MonsterDefinition) -> Result<MonsterRig, Failure> {
        MonsterRig::build(monster, self.model()?.as_ref())
            .map_err(|error| Failure::Rig { path: self.name.clone(), error })
    }
}
