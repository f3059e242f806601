//! Reads a model of any kind with its files of clips, from the disk or from a revision in git.

use std::borrow::Cow;

use monster_fbx::FbxError;
use monster_gltf::Import;

use crate::failure::Failure;
use crate::paths::named_in;

/// A place that models are read from.
pub trait ModelFiles {
    /// Reads a model's own file.
    fn model_bytes(&self, path: &str) -> Result<Vec<u8>, Failure>;

    /// Reads a buffer or an image that the `model` names. The error is the cause, in words.
    fn side_file(&self, model: &str, name: &str) -> Result<Vec<u8>, String>;

    /// Reads one file, which need have no mesh. Images are left undecoded.
    fn inspect(&self, path: &str) -> Result<Import, Failure> {
        let bytes = self.model_bytes(path)?;
        let bytes = as_gltf(path, &bytes).map_err(|error| Failure::Fbx { path: path.to_owned(), error })?;
        let import = monster_gltf::inspect(&bytes, &|name| self.side_file(path, name));
        import.map_err(|error| Failure::Model { path: path.to_owned(), error })
    }

    /// Reads a model that has a mesh, and adds the clips of files that are named from its folder.
    fn model(&self, path: &str, clip_files: &[String]) -> Result<Import, Failure> {
        let of_model = |error| Failure::Model { path: path.to_owned(), error };
        let mut import = self.inspect(path)?.with_a_mesh().map_err(of_model)?;
        for file in clip_files {
            import.add_clips(file, self.inspect(&named_in(path, file))?).map_err(of_model)?;
        }
        Ok(import)
    }
}

/// Converts a file if it is FBX, and otherwise leaves it as it is.
pub fn as_gltf<'a>(path: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, FbxError> {
    if monster_gltf::is_fbx(path, bytes) && !monster_gltf::is_gltf("", bytes) {
        monster_fbx::to_glb(bytes).map(Cow::Owned)
    } else {
        Ok(Cow::Borrowed(bytes))
    }
}
