//! Reads a glTF file into the rig's [`Model`], so that an artist's work gets the same rig and renderer as any monster.
//!
//! Every index and count is checked, and a fault is reported with its place in the file. Images are left encoded, for
//! the caller (such as a browser) to decode.

mod accessor;
mod animation;
mod container;
mod error;
mod geometry;
pub mod limits;
mod nodes;
mod stand_in;

pub use error::GltfError;
use monster_rig::Model;
pub use stand_in::stand_in;

/// Supplies a side file by its path from the model's folder. The error is the cause, in words.
pub type ReadSideFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

#[derive(Clone, Debug, Default)]
pub struct Import {
    /// Its `images` are empty until the caller decodes `encoded_images` into them, in the same order.
    pub model: Model,
    /// The bytes of a PNG or JPEG file each.
    pub encoded_images: Vec<Vec<u8>>,
    /// What the file has that is not shown.
    pub warnings: Vec<String>,
}

/// Whether a file is glTF, by its name or its first bytes.
pub fn is_gltf(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    bytes.starts_with(b"glTF") || name.ends_with(".glb") || name.ends_with(".gltf")
}

/// Reads a `.glb` or `.gltf` file.
pub fn import(bytes: &[u8], side_files: ReadSideFile<'_>) -> Result<Import, GltfError> {
    let file = container::File::open(bytes, side_files)?;
    let tree = nodes::NodeTree::read(&file.root)?;
    let mut import = Import::default();
    geometry::read(&file, &tree, &mut import)?;
    import.model.clips = animation::read(&file, &tree)?;
    import.model.nodes = tree.nodes;
    Ok(import)
}
