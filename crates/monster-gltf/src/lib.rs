//! Reads a glTF file into the rig's [`Model`], so that an artist's work gets the same rig and renderer as any monster;
//! and writes a rig as a `.glb`.
//!
//! Every index and count is checked, and a fault is reported with its place in the file. Images are left encoded, for
//! the caller (such as a browser) to decode, or for the `decode` feature.

#![warn(missing_docs)]

mod accessor;
mod animation;
mod clip_files;
mod container;
mod credit;
mod decoders;
mod error;
mod export;
mod geometry;
mod glb;
pub mod limits;
mod meshopt;
mod morphs;
mod nodes;
mod schema;
mod stand_in;
mod texture;
mod vrm;

pub use clip_files::is_generic_clip_name;
pub use credit::Credit;
pub use decoders::Decoders;
pub use error::GltfError;
pub use export::{Coloring, Export, Take, Target, Writer, exported_name};
use monster_definition::Undecodable;
use monster_rig::{JointIndex, Model};
use serde::{Deserialize, Serialize};
pub use stand_in::{kebab_case, stand_in};
pub use vrm::Avatar;

/// What a server sends the page in place of an FBX file that it could not convert. The cause follows it.
pub const UNCONVERTED: &str = "; FBX not converted: ";

/// Supplies a side file by its path from the model's folder. The error is the cause, in words.
pub type ReadSideFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A glTF file as it was read: the model for a rig, and what else the file had to say.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// How to make each of the model's textures from the encoded image of the same index.
    pub recipes: Vec<texture::Recipe>,
    /// What a VRM file says of its body.
    pub avatar: Option<Avatar>,
    /// The files whose clips have been [added](Self::add_clips), by their paths from the model's folder.
    pub clip_files: Vec<String>,
    /// The monster file that an [`Export`] carries, if this is one and still has it.
    pub definition: Option<String>,
}

impl Import {
    /// Refuses a file that has nothing to draw.
    pub fn with_a_mesh(self) -> Result<Self, GltfError> {
        if self.model.mesh.indices.is_empty() { Err(GltfError::NoMesh) } else { Ok(self) }
    }

    /// Gives a copy with no images, encoded or not. Its sections still have their indices.
    pub fn without_textures(&self) -> Self {
        Self {
            model: Model { images: Default::default(), ..self.model.clone() },
            encoded_images: Vec::new(),
            recipes: Vec::new(),
            warnings: self.warnings.clone(),
            nodes: self.nodes.clone(),
            credit: self.credit.clone(),
            avatar: self.avatar.clone(),
            clip_files: self.clip_files.clone(),
            definition: self.definition.clone(),
        }
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}

/// Returns whether a file is glTF, by its name or its first bytes. A VRM is one.
pub fn is_gltf(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    bytes.starts_with(glb::MAGIC) || [".glb", ".gltf", ".vrm", ".vrma"].iter().any(|ending| name.ends_with(ending))
}

/// Returns whether a file is FBX, by its name or its first bytes. The crate `monster-fbx` turns it into glTF.
pub fn is_fbx(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"Kaydara FBX Binary")
        || bytes.starts_with(b"; FBX")
        || name.to_ascii_lowercase().ends_with(".fbx")
}

/// Returns whether a file is a model of either kind.
pub fn is_model(name: &str, bytes: &[u8]) -> bool {
    is_gltf(name, bytes) || is_fbx(name, bytes)
}

/// Reads a `.glb`, `.gltf` or `.vrm` file that has something to draw.
pub fn import(bytes: &[u8], side_files: ReadSideFile<'_>) -> Result<Import, GltfError> {
    inspect(bytes, side_files)?.with_a_mesh()
}

/// Reads a file as [`import`] does, but also accepts one that holds only nodes and clips.
pub fn inspect(bytes: &[u8], side_files: ReadSideFile<'_>) -> Result<Import, GltfError> {
    inspect_with(bytes, side_files, Decoders::ALL)
}

/// Reads a file as [`inspect`] does. A program that only ever passes [`Decoders::NONE`] is built without their code.
pub fn inspect_with(bytes: &[u8], side_files: ReadSideFile<'_>, decoders: Decoders) -> Result<Import, GltfError> {
    let file = container::File::open(bytes, side_files, decoders)?;
    let mut tree = nodes::NodeTree::read(&file.root)?;
    let definition =
        file.root.nodes.iter().find_map(|node| node.extras[export::DEFINITION_KEY].as_str()).map(str::to_owned);
    let mut import = Import { credit: Credit::read(&file.root), definition, ..Import::default() };
    if let Some(Undecodable { line, column }) = file.stray_byte {
        import.warn(&format!(
            "Its JSON is not UTF-8 at line {line}, column {column}, so a name has \u{fffd} for a letter. \
             Export it again, or save it as UTF-8."
        ));
    }
    let morphs = morphs::MovingTargets::find(&file, &mut tree)?;
    geometry::read(&file, &tree, &morphs, &mut import)?;
    import.model.clips = animation::read(&file, &tree, &morphs)?;
    import.model.morphs.targets = morphs.joints();
    import.avatar = Avatar::read(&file.root, &tree);
    import.model.nodes = tree.nodes;
    import.nodes = tree.joints;
    import.turn_clips_to_the_shown_copy();
    import.warn_of_shrinking();
    Ok(import)
}
