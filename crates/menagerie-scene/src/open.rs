//! From a file's bytes to a definition and its model.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::hash::Hasher;

use monster_definition::pack::{self, UnpackError};
use monster_definition::{
    Library, LoadError, Loaded, MonsterDefinition, Source, decode_text, load, load_bundled, resolve_path,
};
use monster_gltf::{GltfError, Import};
use monster_rig::RigError;

use crate::{LIBRARY, LinkError};

/// What an artist may open by mistake.
const FOREIGN: [&str; 10] = [".bin", ".png", ".jpg", ".jpeg", ".webp", ".fbx", ".obj", ".blend", ".dae", ".zip"];
const NOT_AT_HAND: &str = "it is not at hand; choose or drop it together with the file that names it";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Definition(#[from] LoadError),
    #[error(transparent)]
    Packed(#[from] UnpackError),
    #[error("{path}: {cause}")]
    File { path: String, cause: String },
    #[error("{path}: {error}")]
    Model { path: String, error: GltfError },
    #[error("{path}: {error}")]
    Rig { path: String, error: RigError },
}

impl OpenError {
    /// The file that was needed and not at hand. The caller can fetch it and try again.
    pub fn wanted(&self) -> Option<String> {
        match self {
            Self::Definition(error) => error.wanted.clone(),
            Self::File { path, .. } => Some(path.clone()),
            Self::Model { path, error: GltfError::MissingFile { path: side, .. } } => Some(resolve_path(path, side)),
            _ => None,
        }
    }
}

/// The user's files so far, by path: each one's bytes, or why it could not be had.
#[derive(Clone, Debug, Default)]
pub struct Files(pub BTreeMap<String, Result<Vec<u8>, String>>);

impl Source for Files {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        // Files that are dropped one by one have lost their folders.
        let by_name = || self.0.get(file_name(path));
        let found = self.0.get(path).or_else(|| self.0.get(&tidied(path))).or_else(by_name).cloned();
        found.unwrap_or_else(|| Err(NOT_AT_HAND.to_owned()))
    }

    /// Some hosts answer with a web page for every file that they lack.
    fn has(&self, path: &str) -> bool {
        let is_web_page =
            |bytes: &[u8]| bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii().starts_with(b"<");
        let found = self.0.get(path).or_else(|| self.0.get(&tidied(path)));
        matches!(found, Some(Ok(bytes)) if !is_web_page(bytes))
    }
}

impl Files {
    /// The first neighbour that the definition at `path` would rather have than a bundled file, of those that nobody
    /// has yet tried to fetch.
    pub fn untried_neighbour(&self, path: &str) -> Option<String> {
        let bytes = self.read(path).ok().filter(|bytes| !monster_gltf::is_gltf(path, bytes))?;
        let search = NeighbourSearch { files: self, untried: OnceCell::new() };
        // Its faults are reported when it is loaded with every neighbour known.
        let _ = load(path, &bytes, &search);
        search.untried.into_inner()
    }
}

/// Notes the first file that the loader looks for and that has not been tried.
struct NeighbourSearch<'a> {
    files: &'a Files,
    untried: OnceCell<String>,
}

impl Source for NeighbourSearch<'_> {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.read(path)
    }

    fn has(&self, path: &str) -> bool {
        if !self.files.0.contains_key(path) {
            self.untried.get_or_init(|| path.to_owned());
        }
        self.files.has(path)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With each `.` and `..` worked out.
fn tidied(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split('/').filter(|step| *step != ".") {
        if step != ".." || steps.pop().is_none() {
            steps.push(step);
        }
    }
    steps.join("/")
}

/// What a file held, ready to be built.
#[derive(Clone, Debug)]
pub struct Reading {
    pub path: String,
    pub definition: MonsterDefinition,
    pub import: Option<Import>,
    /// Of the bytes of the model's files. It tells two models of one name apart.
    pub model_fingerprint: Option<u64>,
    /// Text that a link can carry. A monster with a model has none.
    pub portable_text: Option<String>,
    pub notices: Vec<String>,
    /// Its text, and where each value stands. A bare model has none.
    pub written: Option<monster_definition::Origin>,
    /// The other definitions and shared files that went into it, kept for edits.
    also_read: Files,
}

impl Reading {
    /// The path of a definition that came in a link.
    pub const PACKED: &str = "the link's definition";

    /// The same file with other text. It can use the other files and the model that it had, and no new ones.
    pub fn edited(&self, text: &str) -> Result<Self, OpenError> {
        let name = self.written.as_ref().map_or(self.path.as_str(), |it| it.file_name());
        // Under its own path, a bundled file could not be made to extend the original.
        let name = if LIBRARY.0.iter().any(|(path, _)| *path == name) {
            name.rsplit('/').next().unwrap_or(name)
        } else {
            name
        };
        let loaded = load(name, text.as_bytes(), &self.also_read)?;
        let import = match loaded.definition.model_path() {
            Some(path) if Some(path) != self.definition.model_path() => {
                return Err(OpenError::File { path: path.to_owned(), cause: NOT_AT_HAND.to_owned() });
            }
            path => path.and(self.import.clone().zip(self.model_fingerprint)),
        };
        let import = import.map(|(import, fingerprint)| ReadModel { import, fingerprint });
        Ok(Self { also_read: self.also_read.clone(), ..Self::with_import(&self.path, loaded, import, &self.also_read) })
    }

    /// The same file with the text that a link carries.
    pub fn edited_by_link(&self, packed: &str) -> Result<Self, OpenError> {
        self.edited(&String::from_utf8_lossy(&pack::unpack(packed)?))
    }

    pub fn bundled(id: &str) -> Result<Self, OpenError> {
        let loaded = load_bundled(id, LIBRARY).map_err(LinkError::unknown("monster"))??;
        Self::of_definition(id, loaded, &Files::default())
    }

    pub fn packed(packed: &str) -> Result<Self, OpenError> {
        let (path, files) = (Self::PACKED, Files::default());
        Self::of_definition(path, load(path, &pack::unpack(packed)?, &files)?, &files)
    }

    /// A definition or a glTF model, whichever the file at `path` is.
    pub fn file(path: &str, files: &Files) -> Result<Self, OpenError> {
        let bytes = read(path, files)?;
        if !monster_gltf::is_gltf(path, &bytes) {
            return Self::of_definition(path, load(path, &bytes, files)?, files);
        }
        let ReadModel { import, fingerprint } = import(path, &bytes, files)?;
        let definition = monster_gltf::stand_in(path, &import.model).map_err(|error| model_error(path, error))?;
        let mut notices = import.warnings.clone();
        if let Some(scale) = definition.asset.meters_per_unit.filter(|&scale| scale != 1.0) {
            notices.push(format!("The model does not seem to be in metres, so it is shown at {scale} m to its unit."));
        }
        Ok(Self {
            path: path.to_owned(),
            definition,
            import: Some(import),
            model_fingerprint: Some(fingerprint),
            portable_text: None,
            notices,
            written: None,
            also_read: Files::default(),
        })
    }

    /// The main one of several files that were opened together: the definition that no other names, or else the model.
    pub fn among(files: &Files) -> Result<Self, OpenError> {
        let ending = |ends: &'static [&str]| {
            files.0.keys().filter(move |name| ends.iter().any(|end| name.to_lowercase().ends_with(end)))
        };
        let mut models: Vec<&String> = ending(&[".glb", ".gltf"]).collect();
        models.sort_by_key(|path| (path.matches('/').count(), path.len()));
        // Models come with JSON of their own, such as a list of credits.
        let is_ours = |name: &String| {
            let bytes = files.0[name].as_deref().unwrap_or_default();
            let text = || decode_text(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
            !name.ends_with(".schema.json")
                && (models.is_empty() || ["format", "extends"].iter().any(|key| text().contains(key)))
        };
        let definitions = ending(&[".json", ".jsonc"]).filter(|name| is_ours(name));
        let mut readings = definitions.map(|name| Self::file(name, files)).collect::<Vec<_>>();
        // A file for `body.include` is no monster by itself, and its error is no fault.
        let named: Vec<&String> = readings.iter().flatten().flat_map(|it| it.also_read.0.keys()).collect();
        let is_named = |path: &str| named.iter().any(|it| file_name(it) == file_name(path));
        let main = readings.iter().position(|reading| match reading {
            Ok(reading) => !is_named(&reading.path),
            Err(OpenError::Definition(error)) => !is_named(&error.problems[0].at.file),
            Err(_) => true,
        });
        match (main, &models[..]) {
            (Some(index), _) => readings.swap_remove(index),
            (None, []) => {
                let path = files.0.keys().next().map_or("", String::as_str);
                let is_foreign = FOREIGN.iter().any(|it| path.to_lowercase().ends_with(it));
                let cause = "it is neither a monster file nor a glTF model. Export a model as glTF 2, and open a side file together with its model";
                let refusal = || OpenError::File { path: path.to_owned(), cause: cause.to_owned() };
                Self::file(path, files).map_err(|error| if is_foreign { refusal() } else { error })
            }
            (None, [first, others @ ..]) => {
                // A pack often holds one model in several forms, and any that opens will do.
                let other = |error| others.iter().take(8).find_map(|path| Self::file(path, files).ok()).ok_or(error);
                let mut reading = Self::file(first, files).or_else(other)?;
                if !others.is_empty() {
                    let (count, path) = (models.len(), &reading.path);
                    reading.notices.push(format!("There are {count} models here, and this is {path}. For another, open it with its own side files."));
                }
                Ok(reading)
            }
        }
    }

    fn of_definition(path: &str, loaded: Loaded, files: &Files) -> Result<Self, OpenError> {
        let model_path = loaded.definition.model_path().map(|relative| resolve_path(path, relative));
        let import = model_path.map(|path| import(&path, &read(&path, files)?, files)).transpose()?;
        Ok(Self::with_import(path, loaded, import, files))
    }

    fn with_import(path: &str, loaded: Loaded, model: Option<ReadModel>, files: &Files) -> Self {
        let (import, model_fingerprint) = model.map(|model| (model.import, model.fingerprint)).unzip();
        let Loaded { definition, portable_text, also_read, warnings, origin } = loaded;
        let warnings = warnings.iter().map(ToString::to_string);
        Self {
            path: path.to_owned(),
            notices: warnings.chain(import.iter().flat_map(|import| import.warnings.clone())).collect(),
            portable_text: import.is_none().then_some(portable_text),
            written: Some(origin),
            also_read: Files(also_read.into_iter().map(|path| (path.clone(), files.read(&path))).collect()),
            definition,
            import,
            model_fingerprint,
        }
    }
}

fn read(path: &str, files: &Files) -> Result<Vec<u8>, OpenError> {
    files.read(path).map_err(|cause| OpenError::File { path: path.to_owned(), cause })
}

struct ReadModel {
    import: Import,
    fingerprint: u64,
}

fn import(path: &str, bytes: &[u8], files: &Files) -> Result<ReadModel, OpenError> {
    let hasher = RefCell::new(fnv::FnvHasher::default());
    hasher.borrow_mut().write(bytes);
    // A side file is tried under two spellings. The one to report is one that can still be fetched.
    let unfetched = RefCell::new(None);
    let read = |side: &str| {
        let bytes = files.read(&resolve_path(path, side));
        match &bytes {
            Err(cause) if cause == NOT_AT_HAND => drop(unfetched.borrow_mut().get_or_insert(side.to_owned())),
            Err(_) => {}
            Ok(bytes) => {
                hasher.borrow_mut().write(bytes);
                unfetched.take();
            }
        }
        bytes
    };
    let import = monster_gltf::import(bytes, &read).map_err(|error| match (error, unfetched.take()) {
        (GltfError::MissingFile { cause, .. }, Some(side)) => {
            model_error(path, GltfError::MissingFile { path: side, cause })
        }
        (error, _) => model_error(path, error),
    })?;
    Ok(ReadModel { import, fingerprint: hasher.borrow().finish() })
}

fn model_error(path: &str, error: GltfError) -> OpenError {
    OpenError::Model { path: path.to_owned(), error }
}
