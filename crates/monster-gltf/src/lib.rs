//! Reads a glTF file into the rig's [`Model`], so that an artist's work gets the same rig and renderer as any monster;
//! and writes a rig as a `.glb`.
//!
//! Every index and count is checked, and a fault is reported with its place in the file. Images are left encoded, for
//! the caller (such as a browser) to decode, or for the `decode` feature.

#![warn(missing_docs)]

mod accessor;
mod animation;
mod container;
mod credit;
mod error;
mod export;
mod geometry;
mod glb;
pub mod limits;
mod meshopt;
mod nodes;
mod schema;
mod stand_in;
mod texture;

pub use credit::Credit;
pub use error::GltfError;
pub use export::{Export, Take, exported_name};
use monster_definition::Undecodable;
use monster_rig::{JointIndex, Model};
pub use stand_in::{kebab_case, stand_in};

/// Supplies a side file by its path from the model's folder. The error is the cause, in words.
pub type ReadSideFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A glTF file as it was read: the model for a rig, and what else the file had to say.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// The nodes, mesh and clips. Its `images` are empty until [`set_images`](Self::set_images).
    pub model: Model,
    /// Each image that the model uses, as the bytes of a PNG, JPEG or WebP file.
    pub encoded_images: Vec<Vec<u8>>,
    /// What the file has that is not shown, and what to do about it.
    pub warnings: Vec<String>,
    /// For each node of the file, in the file's order, its index in the model.
    pub nodes: Vec<JointIndex>,
    /// The maker and the licence, where the file names them.
    pub credit: Credit,
    /// How to make each of the model's textures from the encoded images.
    pub recipes: Vec<texture::Recipe>,
}

impl Import {
    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}

/// Returns whether a file is glTF, by its name or its first bytes.
pub fn is_gltf(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    bytes.starts_with(glb::MAGIC) || name.ends_with(".glb") || name.ends_with(".gltf")
}

/// Reads a `.glb` or `.gltf` file that has something to draw.
pub fn import(bytes: &[u8], side_files: ReadSideFile<'_>) -> Result<Import, GltfError> {
    let import = inspect(bytes, side_files)?;
    if import.model.mesh.indices.is_empty() {
        return Err(GltfError::NoMesh);
    }
    Ok(import)
}

/// Reads a file as [`import`] does, but also accepts one that holds only nodes and clips.
pub fn inspect(bytes: &[u8], side_files: ReadSideFile<'_>) -> Result<Import, GltfError> {
    let file = container::File::open(bytes, side_files)?;
    let tree = nodes::NodeTree::read(&file.root)?;
    let mut import = Import { credit: Credit::read(&file.root.asset), ..Import::default() };
    if let Some(Undecodable { line, column }) = file.stray_byte {
        import.warn(&format!(
            "Its JSON is not UTF-8 at line {line}, column {column}, so a name has \u{fffd} for a letter. \
             Export it again, or save it as UTF-8."
        ));
    }
    geometry::read(&file, &tree, &mut import)?;
    import.model.clips = animation::read(&file, &tree)?;
    import.model.nodes = tree.nodes;
    import.nodes = tree.joints;
    Ok(import)
}
