//! Finds the monster that an argument names.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use monster_definition::{
    Library, Loaded, MonsterDefinition, MonsterId, Source, limits, load, load_bundled, resolve_path,
};
use monster_gltf::{GltfError, Import, ReadSideFile};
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
}

/// A bundled ID wins over a file of the same name; write `./NAME` for the file.
pub fn open(argument: &str) -> Result<Input, Failure> {
    let (name, looks_like_id) = (argument.to_owned(), argument.to_lowercase().parse::<MonsterId>().is_ok());
    let (is_bundled, is_stray) =
        (LIBRARY.definition(argument).is_some(), looks_like_id && !Path::new(argument).exists());
    if !is_bundled && is_stray && Path::new(&format!("{argument}.json")).is_file() {
        return Err(Failure::Usage(format!(
            "no bundled monster is called {argument:?}; for the file, write {argument}.json"
        )));
    }
    if is_bundled || is_stray {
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
    pub fn model_path(&self) -> Option<String> {
        self.loaded.definition.model_path().map(|path| resolve_path(&self.name, path))
    }

    /// Its images are left undecoded.
    pub fn import(&self) -> Result<Option<Import>, Failure> {
        self.model_path().map(|path| Disk::default().gltf(&path, monster_gltf::import)).transpose()
    }

    pub fn model(&self) -> Result<Option<Model>, Failure> {
        Ok(self.import()?.map(|import| import.model))
    }

    /// `monster` is its definition, in any phase.
    pub fn rig(&self, monster: &MonsterDefinition) -> Result<MonsterRig, Failure> {
        self.rig_on(monster, self.import()?.as_ref())
    }

    pub fn rig_on(&self, monster: &MonsterDefinition, import: Option<&Import>) -> Result<MonsterRig, Failure> {
        MonsterRig::build(monster, import.map(|import| &import.model))
            .map_err(|error| Failure::Rig { path: self.name.clone(), error })
    }
}
