//! Keeps track of the user's file and the files that it reads. Nothing else of the user's is served.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};

use menagerie_pack::{Archive, Contents, game_of, is_zip};
use monster_definition::Loaded;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::disk::Disk;
use crate::failure::Failure;
use crate::model_files::ModelFiles;
use crate::paths::named_in;

/// The start of the address of each of the user's files. The file's whole path follows it.
pub const FOLDER: &str = "files/";
const ESCAPED_IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct WatchedFiles {
    /// The monster file or model that the user named, as an absolute path.
    main: PathBuf,
    /// Every path that loading `main` asked for, including those at which there was no file.
    files: Vec<PathBuf>,
    /// A hash of the sizes and times of `files` when they were listed.
    stamp: u64,
}

impl WatchedFiles {
    pub fn new(file: &Path) -> Result<Self, Failure> {
        if !fs::metadata(file).map_err(Failure::file(file))?.is_file() {
            return Err(Failure::Usage(format!("{} is not a file", file.display())));
        }
        let main = std::path::absolute(file).map_err(Failure::file(file))?;
        let mut watched = Self { main, files: Vec::new(), stamp: 0 };
        watched.list_files();
        Ok(watched)
    }

    pub fn main(&self) -> &Path {
        &self.main
    }

    /// The game that the main file is for, if it is a zone, a roster or a pack. A pack that cannot be opened is refused.
    pub fn game(&self) -> Result<Option<String>, Failure> {
        let name = self.main.to_string_lossy();
        let bytes = Disk::default().pack_file(&name)?;
        if !is_zip(&bytes) {
            return Ok(game_of(&bytes).map(str::to_owned));
        }
        let archive = Archive::unzip(&name, &bytes)?;
        Ok(archive.contents(&name, &archive)?.game_files.into_iter().next().map(|file| file.game))
    }

    /// The address of each of the files that is there, relative to the page.
    pub fn addresses(&mut self) -> Vec<String> {
        self.refresh();
        let mut addresses: Vec<String> =
            self.files.iter().filter(|file| file.is_file()).map(|file| address_of(file)).collect();
        addresses.sort();
        addresses.dedup();
        addresses
    }

    /// A value that changes whenever one of the files does.
    pub fn stamp(&mut self) -> String {
        self.refresh();
        self.stamp.to_string()
    }

    /// The watched file that has this name under [`FOLDER`], if there is one.
    pub fn find(&mut self, name: &str) -> Option<PathBuf> {
        self.refresh();
        self.files.iter().find(|file| served_name(file) == name && file.is_file()).cloned()
    }

    /// The main file's address, relative to the page.
    pub fn address(&self) -> String {
        address_of(&self.main)
    }

    /// The query parameter that makes the viewer open the main file.
    pub fn parameter(&self) -> String {
        format!("src={}", utf8_percent_encode(&self.address(), ESCAPED_IN_ADDRESS))
    }

    fn refresh(&mut self) {
        if stamp_of(&self.files) != self.stamp {
            self.list_files();
        }
    }

    /// Loads the main file to learn what it reads. If it has a fault, the page reports that.
    fn list_files(&mut self) {
        let disk = Disk::default();
        let main = self.main.to_string_lossy().into_owned();
        let is_game_file = disk.data_file(&main).is_ok_and(|bytes| game_of(&bytes).is_some());
        let monsters = if is_game_file {
            Contents::of(&main, std::slice::from_ref(&main), &disk)
                .map(|contents| contents.monsters)
                .unwrap_or_default()
        } else {
            vec![main]
        };
        for model in monsters.iter().flat_map(|monster| find_models(monster, &disk)) {
            let _ = disk.inspect(&model);
        }
        self.files = disk.into_paths();
        self.stamp = stamp_of(&self.files);
    }
}

/// The file itself if it is named as a model, or else the model and the files of clips of the monster that it defines.
fn find_models(file: &str, disk: &Disk) -> Vec<String> {
    let is_model = |path: &str| monster_gltf::is_model(path, &[]);
    if is_model(file) {
        return vec![file.to_owned()];
    }
    let Ok(Loaded { definition, .. }) = disk.definition(file) else { return Vec::new() };
    let Some(model) = definition.model_path().map(|model| named_in(file, model)) else { return Vec::new() };
    let clip_files = definition.asset.clips.iter().map(|clips| named_in(&model, clips));
    clip_files.chain([model.clone()]).filter(|path| is_model(path)).collect()
}

fn address_of(file: &Path) -> String {
    format!("{FOLDER}{}", utf8_percent_encode(&served_name(file), ESCAPED_IN_ADDRESS))
}

/// An absolute path with each `..` worked out as a browser does it, so that the page and the server agree on names.
fn served_name(path: &Path) -> String {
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
    for file in files {
        let size_and_time = fs::metadata(file).ok().map(|found| (found.len(), found.modified().ok()));
        size_and_time.hash(&mut hasher);
    }
    hasher.finish()
}
