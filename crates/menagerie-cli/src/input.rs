//! Opens the monster that an argument names: a bundled ID, a file, or standard input.

use std::path::Path;

use monster_definition::{Loaded, MonsterDefinition, MonsterId, load_bundled};
use monster_gltf::Import;
use monster_rig::{Model, MonsterRig};

use crate::bundled::LIBRARY;
use crate::disk::Disk;
use crate::failure::Failure;
use crate::file_kind::FileKind;
use crate::model_files::ModelFiles;
use crate::paths::named_in;
use crate::print;

/// A monster that has loaded.
pub struct Input {
    /// The bundled ID or the path by which it was opened.
    pub name: String,
    pub loaded: Loaded,
    pub is_bundled: bool,
}

/// A bundled ID wins over a file of the same name, for which the user writes `./NAME`.
pub fn open(argument: &str) -> Result<Input, Failure> {
    let exists = Path::new(argument).symlink_metadata().is_ok();
    if LIBRARY.definition(argument).is_some() {
        if exists {
            print::warning(format!("{argument} is the bundled monster; for your own, write ./{argument}"));
        }
        return open_bundled(argument);
    }
    let looks_like_an_id = argument.to_lowercase().parse::<MonsterId>().is_ok();
    if exists || !looks_like_an_id {
        return open_file(argument);
    }
    if Path::new(&format!("{argument}.json")).is_file() {
        return Err(Failure::Usage(format!(
            "no bundled monster is called {argument:?}; for the file, write {argument}.json"
        )));
    }
    // This fails, and names the nearest IDs.
    open_bundled(argument)
}

pub fn open_bundled(id: &str) -> Result<Input, Failure> {
    Ok(Input { name: id.to_owned(), loaded: load_bundled(id, LIBRARY)??, is_bundled: true })
}

/// Loads a monster's file, and prints its warnings.
pub fn open_file(path: &str) -> Result<Input, Failure> {
    let loaded = match Disk::default().definition(path) {
        Err(Failure::Monster(_)) if FileKind::of(Path::new(path)) == FileKind::Zone => {
            return Err(Failure::Usage(format!(
                "{path}: this is a zone, not a monster file; `menagerie balance` judges it, and \
                 `menagerie simulate MONSTER --encounter {path}` fights a monster in it"
            )));
        }
        outcome => outcome?,
    };
    let input = Input { name: path.to_owned(), loaded, is_bundled: false };
    for warning in &input.loaded.warnings {
        print::warning(warning);
    }
    if let Some(model) = input.model_path()
        && !Path::new(&model).is_file()
    {
        print::warning(format!("{path}: its model {model} is not there"));
    }
    Ok(input)
}

impl Input {
    pub fn id(&self) -> &MonsterId {
        &self.loaded.definition.id
    }

    /// The path of the monster's model from the working folder, if it has a model.
    pub fn model_path(&self) -> Option<String> {
        self.loaded.definition.model_path().map(|path| named_in(&self.name, path))
    }

    /// Reads the monster's model, if it has one. Images are left undecoded.
    pub fn import(&self) -> Result<Option<Import>, Failure> {
        self.model_path().map(|path| Disk::default().model(&path, &self.loaded.definition.asset.clips)).transpose()
    }

    /// Reads the monster's model with its images decoded, as a picture needs them.
    pub fn import_with_images(&self) -> Result<Option<Import>, Failure> {
        let Some((path, mut import)) = self.model_path().zip(self.import()?) else { return Ok(None) };
        import.decode_images().map_err(|error| Failure::Model { path, error })?;
        Ok(Some(import))
    }

    pub fn model(&self) -> Result<Option<Model>, Failure> {
        Ok(self.import()?.map(|import| import.model))
    }

    /// Builds the monster's body as it is before any boss phase.
    pub fn rig(&self) -> Result<MonsterRig, Failure> {
        self.rig_of(&self.loaded.definition, self.import()?.as_ref())
    }

    /// Builds the body of `monster`, which is this one in any boss phase, on a model that has been read already.
    pub fn rig_of(&self, monster: &MonsterDefinition, import: Option<&Import>) -> Result<MonsterRig, Failure> {
        MonsterRig::build(monster, import.map(|import| &import.model))
            .map_err(|error| Failure::Rig { path: self.name.clone(), error })
    }
}
