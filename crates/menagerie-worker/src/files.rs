//! The user's files, held in memory, as a source for the loader.

use std::collections::BTreeMap;

use monster_definition::{Library, Loaded, Source, load, load_bundled, tidy_path};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The bundled monsters, heroes, parts and poses.
pub const LIBRARY: Library = Library(menagerie_assets::FILES);

/// The cause that is given for a file which nobody has tried to fetch.
pub const NOT_AT_HAND: &str = "it is not at hand; choose or drop it together with the file that names it";

/// Each file's bytes, or why it could not be had, by its path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Files {
    by_path: BTreeMap<String, Result<ByteBuf, String>>,
    /// True if they come from an address, from which any other file can be asked for too.
    pub can_fetch_more: bool,
}

impl Files {
    pub fn insert(&mut self, path: String, bytes: Result<Vec<u8>, String>) {
        self.by_path.insert(path, bytes.map(ByteBuf::from));
    }

    /// Gives the paths in order, with those of the files that could not be had.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.by_path.keys()
    }

    /// Says whether anyone has tried to get the file at exactly this path.
    pub fn has_tried(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    /// Counts the files whose bytes are here.
    pub fn count_at_hand(&self) -> usize {
        self.by_path.values().flatten().count()
    }

    /// Gives the last step of a path.
    pub fn name_of(path: &str) -> &str {
        path.rsplit('/').next().unwrap_or(path)
    }

    /// Reads a model's buffer or image. A folder that was dropped may hold it anywhere, and in any case of letters.
    pub(crate) fn read_side_file(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read(path).or_else(|cause| {
            let is_namesake = |other: &str| Self::name_of(other).eq_ignore_ascii_case(Self::name_of(path));
            let namesake = self.paths().find(|other| !self.can_fetch_more && is_namesake(other));
            namesake.map_or(Err(cause), |other| self.read(other))
        })
    }

    fn find(&self, path: &str) -> Option<&Result<ByteBuf, String>> {
        self.by_path.get(path).or_else(|| self.by_path.get(&tidy_path(path)))
    }
}

impl FromIterator<(String, Result<Vec<u8>, String>)> for Files {
    fn from_iter<I: IntoIterator<Item = (String, Result<Vec<u8>, String>)>>(files: I) -> Self {
        Self {
            by_path: files.into_iter().map(|(path, bytes)| (path, bytes.map(ByteBuf::from))).collect(),
            can_fetch_more: false,
        }
    }
}

impl Source for Files {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        // Files that are dropped one by one have lost their folders.
        match self.find(path).or_else(|| self.by_path.get(Self::name_of(path))) {
            Some(found) => found.clone().map(ByteBuf::into_vec),
            None => Err(NOT_AT_HAND.to_owned()),
        }
    }

    /// Some hosts answer with a web page for every file that they lack, so a web page counts as no file.
    fn has(&self, path: &str) -> bool {
        let is_web_page =
            |bytes: &[u8]| bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii().starts_with(b"<");
        matches!(self.find(path), Some(Ok(bytes)) if !is_web_page(bytes))
    }
}

/// All that a worker needs to load a monster again, with the place of each value in its files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Sources {
    /// A bundled monster, by its ID.
    Bundled(String),
    /// A definition of the user's own.
    Written {
        file_name: String,
        text: String,
        /// The user's other files that it extends or includes.
        others: Files,
    },
}

impl Sources {
    /// The page has loaded these same sources, so they cannot fail here.
    pub(crate) fn load(&self) -> Loaded {
        let loaded = match self {
            Self::Bundled(id) => load_bundled(id, LIBRARY).expect("the page found this ID"),
            Self::Written { file_name, text, others } => load(file_name, text.as_bytes(), others),
        };
        loaded.expect("the page loaded this text")
    }
}
