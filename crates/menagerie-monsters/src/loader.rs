//! Loads a monster from files that the caller fetches, in rounds, so that the fetching may be asynchronous.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use monster_definition::{Library, LoadError, Loaded, Location, Problem, ProblemKind, Source, load};

use crate::Monster;

/// Loads one monster, and asks for each file that it needs: its own, those that it extends, and its model.
///
/// ```
/// use menagerie_monsters::{Loader, Progress};
///
/// let file = br#"{ "format": 1, "id": "mine", "extends": "rat" }"#;
/// let mut loader = Loader::new("monsters/mine.json");
/// let monster = loader.finish(|path| if path.ends_with("mine.json") { Ok(file.into()) } else { Err("it is not there".into()) })?;
/// assert_eq!(monster.id(), "mine");
/// # Ok::<(), menagerie_monsters::LoadError>(())
/// ```
pub struct Loader {
    path: String,
    library: Library,
    /// Each file's bytes, or why it could not be had, by its path.
    files: BTreeMap<String, Result<Vec<u8>, String>>,
    /// The files that this round has asked for, and that nobody has tried to fetch.
    wanted: RefCell<BTreeSet<String>>,
}

/// What a round of loading came to.
pub enum Progress {
    /// The monster is ready.
    Loaded(Monster),
    /// [`Loader::supply`] each of these paths, and load again. Some are only looked for, and need not exist.
    Wants(Vec<String>),
}

impl Loader {
    /// Begins to load the file at a path. The files that it names are looked for beside it, and then among the bundled ones.
    pub fn new(path: &str) -> Self {
        #[cfg(feature = "bundled")]
        let library = Library(menagerie_assets::FILES);
        #[cfg(not(feature = "bundled"))]
        let library = Library::EMPTY;
        Self { path: path.to_owned(), library, files: BTreeMap::new(), wanted: RefCell::default() }
    }

    /// Puts another set of built-in files in the place of the bundled ones.
    pub fn set_library(&mut self, library: Library) {
        self.library = library;
    }

    /// Gives it a file's bytes, or says in words why that file cannot be had.
    pub fn supply(&mut self, path: String, bytes: Result<Vec<u8>, String>) {
        self.files.insert(path, bytes);
    }

    /// Loads as far as the files that have been supplied allow.
    pub fn load(&mut self) -> Result<Progress, LoadError> {
        let parts = self.read_parts();
        let wanted = self.wanted.take();
        if !wanted.is_empty() {
            return Ok(Progress::Wants(wanted.into_iter().collect()));
        }
        Monster::build(parts?).map(Progress::Loaded)
    }

    /// Loads to the end, with a function that reads a file at once.
    pub fn finish(&mut self, read: impl Fn(&str) -> Result<Vec<u8>, String>) -> Result<Monster, LoadError> {
        loop {
            match self.load()? {
                Progress::Loaded(monster) => return Ok(monster),
                Progress::Wants(paths) => {
                    for path in paths {
                        let bytes = read(&path);
                        self.supply(path, bytes);
                    }
                }
            }
        }
    }

    fn read_parts(&self) -> Result<Parts, LoadError> {
        let bytes =
            self.read(&self.path).map_err(|cause| unreadable(&self.path, format!("cannot read it: {cause}")))?;
        Parts::of(load(&self.path, &bytes, self)?, self)
    }
}

impl Source for Loader {
    fn library(&self) -> Library {
        self.library
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.get(path).cloned().unwrap_or_else(|| {
            self.wanted.borrow_mut().insert(path.to_owned());
            Err("it has not been supplied".to_owned())
        })
    }
}

/// All that a monster is built from.
pub(crate) struct Parts {
    pub loaded: Loaded,
    #[cfg(feature = "models")]
    pub import: Option<monster_gltf::Import>,
}

impl Parts {
    #[cfg(feature = "models")]
    pub fn of(loaded: Loaded, source: &dyn Source) -> Result<Self, LoadError> {
        Ok(Self { import: crate::model::read(&loaded, source)?, loaded })
    }

    #[cfg(not(feature = "models"))]
    pub fn of(loaded: Loaded, _: &dyn Source) -> Result<Self, LoadError> {
        if loaded.definition.model_path().is_some() {
            let key = monster_definition::KeyPath::root("asset").key("source");
            return Err(loaded.origin.fault(&key, "a model needs the feature \"models\" of menagerie-monsters"));
        }
        Ok(Self { loaded })
    }
}

/// Makes the error for a file that has no line to point at.
pub(crate) fn unreadable(path: &str, message: String) -> LoadError {
    Problem { kind: ProblemKind::Unreadable, at: Location::unopened(path), message, breach: None }.into()
}
