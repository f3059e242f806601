//! The job of reading a glTF model and its side files.

use std::cell::RefCell;
use std::hash::Hasher;

use monster_definition::{Source, resolve_path};
use monster_gltf::{GltfError, Import};
use serde::{Deserialize, Serialize};

use crate::{Caller, Files, Job, NOT_AT_HAND};

#[derive(Serialize, Deserialize)]
pub struct ReadModel {
    /// The path of the `.glb` or `.gltf` file among `files`.
    pub path: String,
    pub files: Files,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    /// The model as it was read. Its images are still encoded.
    pub import: Import,
    /// A hash of the bytes of all its files. It tells two models of one name apart.
    pub fingerprint: u64,
}

#[derive(Serialize, Deserialize)]
pub struct ModelFault {
    pub cause: String,
    /// The path of a side file that was needed and not there. The caller can fetch it and ask again.
    pub wanted: Option<String>,
}

impl Job for ReadModel {
    const NAME: &'static str = "read-model";
    type Answer = Result<Model, ModelFault>;

    async fn run(self, _: &dyn Caller) -> Self::Answer {
        let bytes = self.files.read(&self.path).map_err(|cause| ModelFault { cause, wanted: None })?;
        self.import(&bytes).map_err(|error| {
            let wanted = match &error {
                GltfError::MissingFile { path: side_file, .. } => Some(resolve_path(&self.path, side_file)),
                _ => None,
            };
            ModelFault { cause: error.to_string(), wanted }
        })
    }
}

impl ReadModel {
    fn import(&self, bytes: &[u8]) -> Result<Model, GltfError> {
        let hasher = RefCell::new(fnv::FnvHasher::default());
        hasher.borrow_mut().write(bytes);
        // A side file is tried under two spellings. The one to report is one that can still be fetched.
        let unfetched = RefCell::new(None);
        let read_side_file = |name: &str| {
            let bytes = self.files.read(&resolve_path(&self.path, name));
            match &bytes {
                Ok(bytes) => {
                    hasher.borrow_mut().write(bytes);
                    unfetched.take();
                }
                Err(cause) if cause == NOT_AT_HAND => {
                    unfetched.borrow_mut().get_or_insert(name.to_owned());
                }
                Err(_) => {}
            }
            bytes
        };
        let import = monster_gltf::import(bytes, &read_side_file).map_err(|error| match (error, unfetched.take()) {
            (GltfError::MissingFile { cause, .. }, Some(path)) => GltfError::MissingFile { path, cause },
            (error, _) => error,
        })?;
        Ok(Model { import, fingerprint: hasher.borrow().finish() })
    }
}
