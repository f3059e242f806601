//! The monsters and zones that a list of IDs, files and folders names.

mod kind;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

pub use kind::Kind;
use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;
use crate::input::{self, Input, LIBRARY};
use crate::paths::{has_ending, is_json};
use crate::print::{self, Text};

/// The schema that `new` puts beside a monster. Nobody takes it for one, so it is passed over without a word.
pub const SCHEMA_FILE: &str = "monster.schema.json";

#[derive(Default)]
pub struct Batch {
    /// A file that does not open is here too, so that it hides no other.
    pub monsters: Vec<Entry>,
    /// The paths of zones' files.
    pub zones: Vec<String>,
    pub skipped: Vec<Skipped>,
}

pub struct Entry {
    /// The argument, or the file in a folder.
    pub source: String,
    pub input: Result<Input, Failure>,
}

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
    /// With no argument, every bundled monster. What is passed over is listed on standard error.
    pub fn open(arguments: &[String], zones: Zones) -> Result<Self, Failure> {
        let mut batch = Self::default();
        if arguments.is_empty() {
            let entry = |id: &str| Entry { source: id.to_owned(), input: input::bundled(id) };
            batch.monsters.extend(menagerie_assets::monsters().map(entry));
        }
        for argument in arguments {
            // Several arguments may be a shell's `*`, and are sorted as a folder's files are.
            batch.add_argument(argument, arguments.len() > 1);
        }
        if zones == Zones::Skipped {
            for zone in std::mem::take(&mut batch.zones) {
                batch.skip(Path::new(&zone), "it is a zone of Descent, which `menagerie balance` judges");
            }
        }
        print::aside(&batch.skipped.iter().map(|skipped| format!("skipped: {skipped}")).collect::<Text>());
        if batch.monsters.is_empty() && batch.zones.is_empty() {
            return Err(Failure::Usage(format!("there is no monster file in {}", arguments.join(", "))));
        }
        batch.warn_of_shared_ids();
        Ok(batch)
    }

    /// The monsters that opened.
    pub fn inputs(&self) -> impl DoubleEndedIterator<Item = &Input> {
        self.monsters.iter().filter_map(|entry| entry.input.as_ref().ok())
    }

    fn add_argument(&mut self, argument: &str, is_one_of_several: bool) {
        let path = Path::new(argument);
        let is_bundled = LIBRARY.definition(argument).is_some();
        if !is_bundled && path.is_dir() {
            self.add_folder(path);
        } else if !is_bundled && path.is_file() && (is_one_of_several || Kind::of(path) == Kind::Zone) {
            self.add_file(path);
        } else {
            self.monsters.push(Entry { source: argument.to_owned(), input: input::open(argument) });
        }
    }

    fn add_file(&mut self, path: &Path) {
        let source = path.to_string_lossy().into_owned();
        match Kind::of(path) {
            Kind::Monster => self.monsters.push(Entry { input: input::file(&source), source }),
            Kind::Zone => self.zones.push(source),
            Kind::Other(_) if path.ends_with(SCHEMA_FILE) => {}
            Kind::Other(why) => self.skip(path, why),
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let found_before = self.monsters.len() + self.zones.len();
        let mut walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            match step {
                Ok(entry) if entry.file_type().is_dir() => {
                    if let Some(why) = why_not_searched(&entry) {
                        self.skip(entry.path(), why);
                        walk.skip_current_dir();
                    }
                }
                Ok(entry) => self.add_found(entry.path(), entry.file_type().is_file()),
                Err(error) => self.add_unreadable(folder, error),
            }
        }
        if self.monsters.len() + self.zones.len() == found_before {
            self.skip(folder, "it holds no monster file");
        }
    }

    /// Models, pictures and the like are what a folder of monsters holds too, and are not listed.
    fn add_found(&mut self, path: &Path, is_plain_file: bool) {
        let is_named_as_json = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().contains(".json");
        let is_named_as_text = path.extension().is_none() || has_ending(path, "txt");
        if !(is_named_as_json || (is_named_as_text && is_plain_file && Kind::of(path) == Kind::Monster)) {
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
                self.monsters.push(Entry { source: path.to_string_lossy().into_owned(), input: Err(failure) });
            }
        }
    }

    fn skip(&mut self, path: &Path, why: &str) {
        self.skipped.push(Skipped { path: path.display().to_string(), why: why.to_owned() });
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

/// What stands in for the ID of a file that does not load.
pub fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
}

fn why_not_searched(folder: &DirEntry) -> Option<&'static str> {
    if is_hidden(folder.path()) {
        return Some("it is hidden");
    }
    let is_a_tools = folder.file_name() == "node_modules" || folder.file_name() == "target";
    is_a_tools.then_some("a folder of this name is a build tool's; name it to have it searched")
}
