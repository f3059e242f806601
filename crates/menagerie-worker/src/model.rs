//! The job of reading a model, with its side files and its files of clips.

use std::cell::RefCell;
use std::hash::Hasher;
use std::path::Path;

use monster_definition::limits::CLIP_SOURCES;
use monster_definition::{Source, resolve_path};
use monster_gltf::{Decoders, GltfError, Import, UNCONVERTED, is_generic_clip_name};
use serde::{Deserialize, Serialize};

use crate::{Caller, Files, Job, NOT_AT_HAND, Worker};

#[derive(Clone, Serialize, Deserialize)]
pub struct ReadModel {
    /// The path of the model among `files`.
    pub path: String,
    pub files: Files,
    pub clip_files: ClipFiles,
}

/// The same job, for a model that has Draco or KTX2 data. Its worker is loaded only for such a model.
#[derive(Serialize, Deserialize)]
pub struct ReadPackedModel(pub ReadModel);

/// Says which other files hold clips for a model.
#[derive(Clone, Serialize, Deserialize)]
pub enum ClipFiles {
    /// Those that a definition names, by their paths from the model's folder.
    Named(Vec<String>),
    /// Any of the files that has clips and no mesh, or that has one clip with no name of its own, as Mixamo's do.
    Found,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    /// The model as it was read. Its images are still encoded.
    pub import: Import,
    /// A hash of the bytes of all its files. It tells two models of one name apart.
    pub fingerprint: u64,
}

#[derive(Serialize, Deserialize)]
pub enum ModelFault {
    /// It has Draco or KTX2 data, so [`ReadPackedModel`] must read it.
    Packed,
    Refused {
        /// The path of the model, or of the file of clips that is at fault.
        path: String,
        cause: String,
        /// The path of a file that was needed and not there. The caller can fetch it and ask again.
        wanted: Option<String>,
    },
}

impl Job for ReadModel {
    const NAME: &'static str = "read-model";
    type Answer = Result<Model, ModelFault>;

    async fn run(self, _: &dyn Caller) -> Self::Answer {
        self.read(Decoders::NONE)
    }
}

impl Job for ReadPackedModel {
    const NAME: &'static str = "read-packed-model";
    const WORKER: Worker = Worker::Decoder;
    type Answer = Result<Model, ModelFault>;

    async fn run(self, _: &dyn Caller) -> Self::Answer {
        self.0.read(Decoders::ALL)
    }
}

impl ModelFault {
    fn of(path: &str, error: &GltfError) -> Self {
        match error {
            GltfError::NeedsDecoders => Self::Packed,
            GltfError::MissingFile { path: side_file, .. } => Self::Refused {
                path: path.to_owned(),
                cause: error.to_string(),
                wanted: Some(resolve_path(path, side_file)),
            },
            _ => Self::Refused { path: path.to_owned(), cause: error.to_string(), wanted: None },
        }
    }
}

impl ReadModel {
    fn read(&self, decoders: Decoders) -> Result<Model, ModelFault> {
        let of_model = |error: GltfError| ModelFault::of(&self.path, &error);
        let Model { import, mut fingerprint } = self.read_file(&self.path, decoders)?;
        let mut import = import.with_a_mesh().map_err(of_model)?;
        for (file, clips) in self.read_clip_files(decoders)? {
            import.add_clips(&file, clips.import).map_err(of_model)?;
            fingerprint = fingerprint.rotate_left(1) ^ clips.fingerprint;
        }
        Ok(Model { import, fingerprint })
    }

    /// Gives each file of clips, after its path from the model's folder.
    fn read_clip_files(&self, decoders: Decoders) -> Result<Vec<(String, Model)>, ModelFault> {
        let mut found = Vec::new();
        if let ClipFiles::Named(files) = &self.clip_files {
            for file in files {
                found.push((file.clone(), self.read_file(&resolve_path(&self.path, file), decoders)?));
            }
            return Ok(found);
        }
        let folder = Path::new(&self.path).parent().unwrap_or(Path::new(""));
        let others = self.files.paths().filter(|&path| *path != self.path && monster_gltf::is_model(path, &[]));
        for path in others.take(CLIP_SOURCES) {
            let Ok(other) = self.read_file(path, decoders) else { continue };
            let model = &other.import.model;
            let is_for_clips = match &model.clips[..] {
                [] => false,
                [only] if is_generic_clip_name(&only.name) && stem(path) != stem(&self.path) => true,
                _ => model.mesh.indices.is_empty(),
            };
            if is_for_clips && let Some(file) = pathdiff::diff_paths(path, folder) {
                found.push((file.to_string_lossy().into_owned(), other));
            }
        }
        Ok(found)
    }

    fn read_file(&self, path: &str, decoders: Decoders) -> Result<Model, ModelFault> {
        let refused =
            |cause: String, wanted: Option<String>| ModelFault::Refused { path: path.to_owned(), cause, wanted };
        let bytes = self.files.read(path).map_err(|cause| refused(cause, Some(path.to_owned())))?;
        if let Some(cause) = bytes.strip_prefix(UNCONVERTED.as_bytes()) {
            return Err(refused(String::from_utf8_lossy(cause).into_owned(), None));
        }
        if monster_gltf::is_fbx(path, &bytes) && !monster_gltf::is_gltf("", &bytes) {
            let cause =
                "a page cannot read FBX by itself. Run `menagerie view FILE.fbx`, which opens it here, converted";
            return Err(refused(cause.to_owned(), None));
        }
        let hasher = RefCell::new(fnv::FnvHasher::default());
        hasher.borrow_mut().write(&bytes);
        let first_unfetched = RefCell::new(None);
        let read_side_file = |name: &str| {
            let side_path = resolve_path(path, name);
            let bytes = self.files.read_side_file(&side_path);
            match &bytes {
                Ok(bytes) => hasher.borrow_mut().write(bytes),
                Err(cause) if cause == NOT_AT_HAND => _ = first_unfetched.borrow_mut().get_or_insert(side_path),
                Err(_) => {}
            }
            bytes
        };
        let outcome = monster_gltf::inspect_with(&bytes, &read_side_file, decoders);
        // A missing texture is only a warning, so the reader's own answer does not say all that is worth fetching.
        if let Some(wanted) = first_unfetched.take().filter(|_| self.files.can_fetch_more) {
            return Err(refused(format!("cannot read its side file {wanted}: {NOT_AT_HAND}"), Some(wanted)));
        }
        let import = outcome.map_err(|error| ModelFault::of(path, &error))?;
        Ok(Model { import, fingerprint: hasher.into_inner().finish() })
    }
}

/// Gives a file's name without its ending. A pack often holds one model in several forms, which share that.
fn stem(path: &str) -> &str {
    let name = Files::name_of(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
