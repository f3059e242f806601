//! Reads a monster's definition and the model that it names, from files that are already at hand.

use std::rc::Rc;

use menagerie_worker::pack::is_playable;
use menagerie_worker::{
    ClipFiles, Files, LIBRARY, Model, ModelFault, NOT_AT_HAND, ReadModel, ReadPackedModel, Sources,
};
use monster_definition::{Loaded, MonsterDefinition, Source, load, load_bundled, pack, resolve_path};
use monster_gltf::{GltfError, Import};

use super::OpenError;
use crate::Services;
use crate::link::LinkError;
use crate::platform::UndecodedImage;

/// A monster that has been read from its files, and is ready to have its rig built.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The main file's path or address, a bundled monster's ID, or [`Self::PACKED`].
    pub path: String,
    pub definition: MonsterDefinition,
    /// The artist's model. A monster whose body is generated has none.
    pub import: Option<Rc<Import>>,
    /// A hash of the bytes of the model's files. It tells two models of one name apart.
    pub model_fingerprint: Option<u64>,
    /// The definition as text that needs no other definition. A bare model's is empty.
    pub whole_text: String,
    /// Warnings for the user.
    pub notices: Vec<String>,
    /// The definition's text, and where each value stands in it. A bare model, which has no definition, has none.
    pub written: Option<monster_definition::Origin>,
    /// The other definitions and shared files that went into it, kept for edits.
    pub(super) also_read: Files,
    is_bundled: bool,
}

impl Reading {
    /// The path of a definition that came in a link.
    pub const PACKED: &str = "the link's definition";

    /// Reads a monster or hero that comes with the page.
    pub fn bundled(id: &str) -> Result<Self, OpenError> {
        let loaded = load_bundled(id, LIBRARY).map_err(LinkError::unknown("monster"))??;
        Ok(Self { is_bundled: true, ..Self::new(id, loaded, &Files::default()) })
    }

    /// Reads the definition that a link carries.
    pub fn packed(packed: &str) -> Result<Self, OpenError> {
        let files = Files::default();
        let loaded = load(Self::PACKED, &pack::unpack(packed)?, &files)?;
        match loaded.definition.model_path() {
            Some(model) => Err(OpenError::file(&resolve_path(Self::PACKED, model), NOT_AT_HAND)),
            None => Ok(Self::new(Self::PACKED, loaded, &files)),
        }
    }

    /// Reads a definition or a model, whichever the file at `path` is.
    pub async fn file(path: &str, files: &Files, services: &Services) -> Result<Self, OpenError> {
        let bytes = read(path, files)?;
        if monster_gltf::is_model(path, &bytes) {
            return Self::bare_model(path, read_model(path, ClipFiles::Found, files, services).await?);
        }
        let loaded = load(path, &bytes, files).map_err(|error| {
            let advice = "this is a pack, a zone or a roster. To play it, add play= and its game's name to the link";
            if is_playable(&bytes) { OpenError::file(path, advice) } else { error.into() }
        })?;
        let model_path = loaded.definition.model_path().map(|relative| resolve_path(path, relative));
        let reading = Self::new(path, loaded, files);
        let Some(model_path) = model_path else { return Ok(reading) };
        let clip_files = ClipFiles::Named(reading.definition.asset.clips.clone());
        let Model { import, fingerprint } = read_model(&model_path, clip_files, files, services).await?;
        Ok(reading.with_model(Rc::new(import), fingerprint))
    }

    /// Reads the same file with other text. It can use the other files and the model that it had, and no new ones.
    pub fn edited(&self, text: &str) -> Result<Self, OpenError> {
        let mut name = self.written.as_ref().map_or(self.path.as_str(), |written| written.file_name());
        // Under its own path, a bundled file could not be made to extend the original.
        if LIBRARY.0.iter().any(|(path, _)| *path == name) {
            name = Files::name_of(name);
        }
        let loaded = load(name, text.as_bytes(), &self.also_read)?;
        let reading = Self { also_read: self.also_read.clone(), ..Self::new(&self.path, loaded, &self.also_read) };
        let Some(model_path) = reading.definition.model_path() else { return Ok(reading) };
        if self.definition.model_path() == Some(model_path)
            && let Some(import) = &self.import
            && let Some(fingerprint) = self.model_fingerprint
        {
            if import.clip_files != reading.definition.asset.clips {
                let cause = "its files of clips have changed; open it again together with them";
                return Err(OpenError::file(model_path, cause));
            }
            return Ok(reading.with_model(import.clone(), fingerprint));
        }
        Err(OpenError::file(model_path, NOT_AT_HAND))
    }

    /// Gives what a worker needs to load the definition again. A bare model has none.
    pub fn sources(&self) -> Option<Sources> {
        let written = self.written.as_ref()?;
        if self.is_bundled {
            return Some(Sources::Bundled(self.path.clone()));
        }
        let file_name = written.file_name().to_owned();
        Some(Sources::Written { file_name, text: written.text().to_owned(), others: self.also_read.clone() })
    }

    fn new(path: &str, loaded: Loaded, files: &Files) -> Self {
        let Loaded { definition, portable_text, also_read, warnings, origin } = loaded;
        Self {
            path: path.to_owned(),
            definition,
            import: None,
            model_fingerprint: None,
            whole_text: portable_text,
            notices: warnings.iter().map(ToString::to_string).collect(),
            written: Some(origin),
            also_read: also_read.into_iter().map(|path| (path.clone(), files.read(&path))).collect(),
            is_bundled: false,
        }
    }

    /// Gives text that a link can carry. A monster with a model has none.
    pub fn portable_text(&self) -> Option<&str> {
        self.import.is_none().then_some(&self.whole_text)
    }

    fn with_model(mut self, import: Rc<Import>, fingerprint: u64) -> Self {
        self.notices.extend(import.warnings.iter().cloned());
        Self { import: Some(import), model_fingerprint: Some(fingerprint), ..self }
    }

    /// Wraps a model that has no definition. It is given a stand-in, which only says how to show it.
    fn bare_model(path: &str, Model { import, fingerprint }: Model) -> Result<Self, OpenError> {
        let definition =
            monster_gltf::stand_in(path, &import.model).map_err(|error| OpenError::file(path, error.to_string()))?;
        let mut notices = import.warnings.clone();
        if !import.clip_files.is_empty() {
            notices.push(format!("It has the clips of {} too.", import.clip_files.join(", ")));
        }
        if let Some(scale) = definition.asset.meters_per_unit.filter(|&scale| scale != 1.0) {
            notices.push(format!("The model does not seem to be in metres, so it is shown at {scale} m to its unit."));
        }
        Ok(Self {
            path: path.to_owned(),
            definition,
            import: Some(Rc::new(import)),
            model_fingerprint: Some(fingerprint),
            whole_text: String::new(),
            notices,
            written: None,
            also_read: Files::default(),
            is_bundled: false,
        })
    }
}

/// Reads one file. If that fails, the error names the file as wanted.
fn read(path: &str, files: &Files) -> Result<Vec<u8>, OpenError> {
    files.read(path).map_err(|cause| OpenError::File { path: path.to_owned(), cause, wanted: Some(path.to_owned()) })
}

/// Has a worker read the model, and the browser decode its images.
async fn read_model(path: &str, clip_files: ClipFiles, files: &Files, services: &Services) -> Result<Model, OpenError> {
    // A missing file is reported before any worker is started.
    read(path, files)?;
    let job = ReadModel { path: path.to_owned(), files: files.clone(), clip_files };
    let mut answer = services.ask(&job).await;
    if let Ok(Err(ModelFault::Packed)) = answer {
        answer = services.ask(&ReadPackedModel(job)).await;
    }
    let mut model = answer.map_err(|cause| OpenError::file(path, cause))?.map_err(|fault| match fault {
        ModelFault::Refused { path, cause, wanted } => OpenError::File { path, cause, wanted },
        ModelFault::Packed => OpenError::file(path, GltfError::NeedsDecoders.to_string()),
    })?;
    let decoding = services.platform.decode_images(model.import.encoded_images.clone(), model.import.texture_side());
    let images = decoding.await.map_err(|UndecodedImage { index, cause }| {
        OpenError::file(path, format!("its texture {} cannot be decoded: {cause}", index + 1))
    })?;
    model.import.take_images(images);
    Ok(model)
}
