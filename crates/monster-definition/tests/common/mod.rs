//! Helpers that load monster files from memory.

#![allow(dead_code)]

use monster_definition::{Library, LoadError, Loaded, MonsterDefinition, Source, load};

pub const LIBRARY: Library = Library(menagerie_assets::FILES);
pub const BOSS: &str = include_str!("../../../../tests/fixtures/format-1/bell-warden.json");

pub struct Folder<'a>(pub &'a [(&'a str, &'a str)]);

impl Source for Folder<'_> {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.0.iter().find(|(name, _)| *name == path);
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or("no such file".to_owned())
    }
}

/// Loads the first of the files.
pub fn load_among(files: &[(&str, &str)]) -> Result<Loaded, LoadError> {
    load(files[0].0, files[0].1.as_bytes(), &Folder(files))
}

/// A file that extends the ghoul, with `keys` on its second line.
pub fn ghoul_text(keys: &str) -> String {
    format!("{{ \"format\": 1, \"id\": \"mine\", \"extends\": \"ghoul\",\n{keys}\n}}")
}

pub fn ghoul_with(keys: &str) -> MonsterDefinition {
    load_among(&[("mine.json", &ghoul_text(keys))]).unwrap_or_else(|error| panic!("{error}")).definition
}
