//! The user's file and those that it reads. Nothing else of theirs is served.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::disk::Disk;
use crate::failure::Failure;
use crate::paths::named_in;

pub const FOLDER: &str = "files/";
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Watched {
    main: PathBuf,
    files: Vec<PathBuf>,
    /// What `files` looked like when the list was made.
    listed_at: u64,
}

/// A whole path with `..` worked out, as a browser does it, so that relative names meet on both sides.
fn name_of(path: &Path) -> String {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    parts.join("/")
}

fn stamp_of(files: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    files.iter().for_each(|file| fs::metadata(file).ok().map(|it| (it.len(), it.modified().ok())).hash(&mut hasher));
    hasher.finish()
}

impl Watched {
    pub fn new(file: &Path) -> Result<Self, Failure> {
        if !fs::metadata(file).map_err(Failure::file(file))?.is_file() {
            return Err(Failure::Usage(format!("{} is not a file", file.display())));
        }
        let main = std::path::absolute(file).map_err(Failure::file(file))?;
        let mut watched = Self { main, files: Vec::new(), listed_at: 0 };
        watched.list();
        Ok(watched)
    }

    /// Loads the file to learn what it reads. Whether that succeeds is for the page to say.
    fn list(&mut self) {
        let (disk, main) = (Disk::default(), self.main.to_string_lossy());
        let is_model = |path: &String| monster_gltf::is_gltf(path, &[]);
        let named = || Some(named_in(&main, disk.definition(&main).ok()?.definition.model_path()?));
        if let Some(model) = Some(main.to_string()).filter(is_model).or_else(named).filter(is_model) {
            drop(disk.gltf(&model, monster_gltf::inspect));
        }
        self.files = disk.into_paths();
        self.listed_at = stamp_of(&self.files);
    }

    /// Changes whenever one of the files does.
    pub fn stamp(&mut self) -> String {
        if stamp_of(&self.files) != self.listed_at {
            self.list();
        }
        self.listed_at.to_string()
    }

    /// The file at an address under [`FOLDER`], if it is one of them.
    pub fn find(&mut self, name: &str) -> Option<PathBuf> {
        self.stamp();
        self.files.iter().find(|file| name_of(file) == name && file.is_file()).cloned()
    }

    /// The main file's address, relative to the page.
    pub fn address(&self) -> String {
        format!("{FOLDER}{}", utf8_percent_encode(&name_of(&self.main), UNSAFE))
    }

    pub fn parameter(&self) -> String {
        format!("src={}", utf8_percent_encode(&self.address(), UNSAFE))
    }
}
