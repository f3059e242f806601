//! Finds the monster that an argument names.

use std::path::Path;

use monster_definition::{Library, Loaded, MonsterDefinition, MonsterId, load_bundled};
use monster_gltf::Import;
use monster_rig::{Model, MonsterRig};

use crate::batch::Kind;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::paths::named_in;
use crate::print;

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub struct Input {
    /// The argument that named it.
    pub name: String,
    pub loaded: Loaded,
    pub is_bundled: bool,
}

/// A bundled ID wins over a file of the same name; write `./NAME` for the file.
pub fn open(argument: &str) -> Result<Input, Failure> {
    let exists = Path::new(argument).symlink_metadata().is_ok();
    if LIBRARY.definition(argument).is_some() {
        if exists {
            print::warning(format!("{argument} is the bundled monster; for your own, write ./{argument}"));
        }
        return bundled(argument);
    }
    if exists || argument.to_lowercase().parse::<MonsterId>().is_err() {
        return file(argument);
    }
    if Path::new(&format!("{argument}.json")).is_file() {
        return Err(Failure::Usage(format!(
            "no bundled monster is called {argument:?}; for the file, write {argument}.json"
        )));
    }
    bundled(argument)
}

pub fn bundled(id: &str) -> Result<Input, Failure> {
    Ok(Input { name: id.to_owned(), loaded: load_bundled(id, LIBRARY)??, is_bundled: true })
}

/// Prints the file's warnings.
pub fn file(path: &str) -> Result<Input, Failure> {
    let loaded = match Disk::default().definition(path) {
        Err(Failure::Monster(_)) if Kind::of(Path::new(path)) == Kind::Zone => {
            return Err(Failure::Usage(format!(
                "{path}: this is a zone, not a monster file; `menagerie balance` judges it, and \
                 `menagerie simulate MONSTER --encounter {path}` fights a monster in it"
            )));
        }
        outcome => outcome?,
    };
    let input = Input { name: path.to_owned(), loaded, is_bundled: false };
    input.loaded.warnings.iter().for_each(print::warning);
    if let Some(model) = input.model_path().filter(|model| !Path::new(model).is_file()) {
        print::warning(format!("{path}: its model {model} is not there"));
    }
    Ok(input)
}

impl Input {
    pub fn id(&self) -> &MonsterId {
        &self.loaded.definition.id
    }

    pub fn model_path(&self) -> Option<String> {
        self.loaded.definition.model_path().map(|path| named_in(&self.name, path))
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
