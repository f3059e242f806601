//! Gathers the monsters and zones that `check` and `balance` judge, from a list of IDs, files and folders.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::bundled::LIBRARY;
use crate::failure::Failure;
use crate::file_kind::FileKind;
use crate::input::{self, Input};
use crate::paths::{folder_of, is_dash, is_input_stream, is_json, real_path};
use crate::print::{self, Text};

/// The schema that `new` puts beside a monster. Nobody takes it for one, so it is passed over without a word.
pub const SCHEMA_FILE: &str = "monster.schema.json";
/// Build tools fill folders of these names with JSON of their own.
const BUILD_FOLDERS: [&str; 2] = ["node_modules", "target"];

#[derive(Default)]
pub struct Batch {
    /// A file that does not open is here too, so that it gets a verdict and the others are still judged.
    pub monsters: Vec<Candidate>,
    /// The paths of zones' files.
    pub zones: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// Every monster and zone so far, so that one which is named twice is judged once.
    taken: BTreeSet<Identity>,
    /// How many times a monster has been found, counting repeats.
    monsters_found: usize,
    /// How many times a zone has been found, counting repeats.
    zones_found: usize,
}

/// What makes two names mean the same thing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Bundled(String),
    /// A link in another folder has other neighbours, and so may be another monster.
    File {
        folder: PathBuf,
        file: PathBuf,
    },
}

impl Identity {
    fn of_file(path: &Path) -> Self {
        Self::File { folder: real_path(folder_of(path)), file: real_path(path) }
    }
}

/// A monster that is to be judged, or the reason why it did not open.
pub struct Candidate {
    /// The argument that named it, or its path if it was found in a folder.
    pub source: String,
    pub input: Result<Input, Failure>,
}

/// A file or folder that was passed over.
pub struct Skipped {
    path: String,
    why: String,
}

/// Whether a verb can judge a zone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zones {
    Judged,
    Skipped,
}

impl Batch {
    /// Opens what the arguments name, or every bundled monster if there is none. What is passed over is listed on
    /// standard error.
    pub fn open(arguments: &[String], zones: Zones) -> Result<Self, Failure> {
        let mut batch = Self::default();
        if arguments.is_empty() {
            for id in menagerie_assets::monsters() {
                batch.add_monster(Identity::Bundled(id.to_owned()), id, input::open_bundled);
            }
        }
        for argument in arguments {
            // Several arguments may be a shell's `*`, so those that are no monsters are passed over.
            let is_one_of_several = arguments.len() > 1;
            batch.add_argument(argument, is_one_of_several);
        }
        batch.drop_repeated_skips();
        if zones == Zones::Skipped {
            for zone in std::mem::take(&mut batch.zones) {
                batch.skip(Path::new(&zone), "it is a zone of Descent, which `menagerie balance` judges");
            }
        }
        print::to_standard_error(&batch.skipped.iter().map(|skipped| format!("skipped: {skipped}")).collect::<Text>());
        if batch.monsters.is_empty() && batch.zones.is_empty() {
            return Err(Failure::Usage(format!("there is no monster file in {}", arguments.join(", "))));
        }
        batch.warn_of_shared_ids();
        Ok(batch)
    }

    /// The monsters that opened.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = &Input> {
        self.monsters.iter().filter_map(|monster| monster.input.as_ref().ok())
    }

    fn add_argument(&mut self, argument: &str, is_one_of_several: bool) {
        let path = Path::new(argument);
        if LIBRARY.definition(argument).is_some() {
            self.add_bundled_or_own(argument);
        } else if path.is_dir() && !is_dash(path) {
            self.add_folder(path);
        } else if (is_one_of_several && path.is_file()) || is_zone(path) {
            self.add_file(path);
        } else {
            self.add_monster(Identity::of_file(path), argument, input::open);
        }
    }

    /// A shell's `*` may give the name of a bundled monster. If the user's folder or file of that name holds a monster,
    /// that is what is judged, since a verdict on the bundled one would pass off the user's as sound.
    fn add_bundled_or_own(&mut self, id: &str) {
        let path = Path::new(id);
        let found_before = self.monsters_found;
        if path.is_dir() {
            self.search(path);
        } else if path.is_file() && FileKind::of(path) == FileKind::Monster {
            self.add_file(path);
        }
        if self.monsters_found > found_before {
            let advice = "for that, run this in another folder";
            print::warning(format!("{id} is taken to mean ./{id}, and not the bundled monster; {advice}"));
        } else {
            self.add_monster(Identity::Bundled(id.to_owned()), id, input::open);
        }
    }

    /// Opens the monster at `source`, unless the batch has it already.
    fn add_monster(&mut self, identity: Identity, source: &str, open: impl FnOnce(&str) -> Result<Input, Failure>) {
        self.monsters_found += 1;
        if self.taken.insert(identity) {
            self.monsters.push(Candidate { source: source.to_owned(), input: open(source) });
        }
    }

    fn add_file(&mut self, path: &Path) {
        let source = path.to_string_lossy();
        match FileKind::of(path) {
            FileKind::Monster => self.add_monster(Identity::of_file(path), &source, input::open_file),
            FileKind::Zone => {
                self.zones_found += 1;
                if self.taken.insert(Identity::of_file(path)) {
                    self.zones.push(source.into_owned());
                }
            }
            FileKind::Other(_) if path.ends_with(SCHEMA_FILE) => {}
            FileKind::Other(why) => self.skip(path, why),
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let found_before = self.monsters_found + self.zones_found;
        self.search(folder);
        if self.monsters_found + self.zones_found == found_before {
            self.skip(folder, "it holds no monster file");
        }
    }

    /// Adds what is in a folder and its subfolders, in order of name.
    fn search(&mut self, folder: &Path) {
        let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            match step {
                Ok(entry) if entry.file_type().is_dir() => {
                    if let Some(why) = why_not_searched(&entry) {
                        self.skip(entry.path(), why);
                        walk.skip_current_dir();
                    }
                }
                Ok(entry) => self.add_found(&entry),
                Err(error) => self.add_unreadable(folder, error),
            }
        }
    }

    /// Sorts a file that a search has found. Models, pictures and the like belong in a folder of monsters, so they are
    /// not even listed as skipped.
    fn add_found(&mut self, found: &DirEntry) {
        let path = found.path();
        let is_plain_file = found.file_type().is_file();
        let is_named_as_json = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().contains(".json");
        let is_of_interest = is_named_as_json || (is_plain_file && !matches!(FileKind::of(path), FileKind::Other(_)));
        if !is_of_interest {
            return;
        }
        if is_hidden(path) {
            self.skip(path, "it is hidden");
        } else if !is_json(path) {
            self.skip(path, "its name does not end in .json or .jsonc");
        } else if !is_plain_file {
            self.skip(path, "it is not a plain file");
        } else {
            self.add_file(path);
        }
    }

    fn add_unreadable(&mut self, folder: &Path, error: walkdir::Error) {
        let path = error.path().unwrap_or(folder).to_owned();
        let is_dangling = path.is_symlink() && !path.exists();
        match error.into_io_error() {
            None => self.skip(&path, "it is a link back to a folder above it"),
            Some(_) if is_hidden(&path) => self.skip(&path, "it is hidden"),
            Some(_) if is_dangling && is_json(&path) => self.add_file(&path),
            Some(_) if is_dangling => self.skip(&path, "it is a link that leads nowhere"),
            Some(error) => {
                let failure = Failure::file(&path)(error);
                self.add_monster(Identity::of_file(&path), &path.to_string_lossy(), |_| Err(failure));
            }
        }
    }

    fn skip(&mut self, path: &Path, why: &str) {
        self.skipped.push(Skipped { path: path.display().to_string(), why: why.to_owned() });
    }

    /// Lists a file once however often it was passed over, and not at all if another argument has it judged.
    fn drop_repeated_skips(&mut self) {
        let mut listed = BTreeSet::new();
        self.skipped.retain(|skipped| {
            let path = Path::new(&skipped.path);
            let is_judged = self.taken.contains(&Identity::of_file(path));
            !is_judged && listed.insert((real_path(folder_of(path)), path.file_name().map(OsStr::to_owned)))
        });
    }

    /// A copied file often keeps its ID, and a zone or a roster can then mean only one of the two.
    fn warn_of_shared_ids(&self) {
        let mut first_with_id = BTreeMap::new();
        for input in self.inputs().filter(|input| !input.is_bundled) {
            let first = *first_with_id.entry(input.id()).or_insert(&input.name);
            if *first != input.name {
                print::warning(format!("{first} and {} have the same ID, {}", input.name, input.id()));
            }
        }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.why)
    }
}

/// A file's name without its ending, which stands in for the ID if the file does not load.
pub fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a search of a folder would come to the file at this path under it.
pub fn is_searched(path: &str) -> bool {
    path.split('/').all(|step| !step.starts_with('.') && !BUILD_FOLDERS.contains(&step))
}

fn is_zone(path: &Path) -> bool {
    (path.is_file() || is_input_stream(path)) && FileKind::of(path) == FileKind::Zone
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn why_not_searched(folder: &DirEntry) -> Option<&'static str> {
    if is_hidden(folder.path()) {
        return Some("it is hidden");
    }
    if BUILD_FOLDERS.iter().any(|name| folder.file_name() == *name) {
        return Some("a folder of this name is a build tool's; name it to have it searched");
    }
    None
}
