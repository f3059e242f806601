//! Turns an FBX file into a `.glb`, so that one reader serves both, and a browser needs no FBX parser.

#![warn(missing_docs)]

mod clips;
mod materials;
mod meshes;

use monster_gltf::{Writer, limits};
use serde_json::json;

/// The most bytes of memory that parsing a file may take, and again baking one of its takes.
pub const MEMORY_BYTES: usize = 256 << 20;

/// Why an FBX file was refused. Each displays as a sentence for the artist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FbxError {
    /// It is not FBX, or is damaged. It holds the cause, in words.
    #[error("not a readable FBX file: {0}")]
    Unreadable(String),
    /// It passes [`MEMORY_BYTES`], or one of the [`limits`] of the model that it would become.
    #[error("the model has over {limit} {what}, which is the limit")]
    TooLarge {
        /// The thing counted, in the plural, such as "nodes".
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

impl From<ufbx::Error> for FbxError {
    fn from(error: ufbx::Error) -> Self {
        match error.type_ {
            ufbx::ErrorType::MemoryLimit => Self::TooLarge { what: "bytes of data once unpacked", limit: MEMORY_BYTES },
            ufbx::ErrorType::TruncatedFile => Self::Unreadable("it has been cut short".to_owned()),
            _ => Self::Unreadable(format!(
                "{}; it may have been cut short, so copy or export it again",
                error.description.to_lowercase()
            )),
        }
    }
}

/// Returns the bytes of a `.glb` in metres, with +Y up. A texture that the file does not hold is named as a side file.
pub fn to_glb(bytes: &[u8]) -> Result<Vec<u8>, FbxError> {
    at_most(bytes.len(), limits::FILE_BYTES, "bytes")?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(FbxError::Unreadable("it is a Git LFS pointer; fetch the real file with git lfs pull".to_owned()));
    }
    let options = ufbx::LoadOpts {
        temp_allocator: limited_allocator(),
        result_allocator: limited_allocator(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // Neither an FBX mesh's own offset nor a scale that is not inherited has a place in glTF.
        geometry_transform_handling: ufbx::GeometryTransformHandling::HelperNodes,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        geometry_transform_helper_name: "geometry".into(),
        scale_helper_name: "scale".into(),
        use_blender_pbr_material: true,
        clean_skin_weights: true,
        ..ufbx::LoadOpts::default()
    };
    let scene = ufbx::load_memory(bytes, options)?;
    at_most(scene.nodes.len(), limits::NODES, "nodes")?;
    let mut file = Writer::default();
    file.json["asset"] = json!({ "version": "2.0" });
    write_nodes(&scene, &mut file);
    let morphs = meshes::write(&scene, &mut file)?;
    clips::write(&scene, &morphs, &mut file)?;
    Ok(file.finish())
}

/// Writes every node, at the index that it has in the scene.
fn write_nodes(scene: &ufbx::Scene, file: &mut Writer) {
    for node in &scene.nodes {
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        let children: Vec<u32> = node.children.iter().map(|child| child.element.typed_id).collect();
        let name = if node.is_root { "scene" } else { &node.element.name };
        let entry = json!({
            "name": name, "translation": xyz(translation), "rotation": xyzw(rotation), "scale": xyz(scale), "children": children,
        });
        file.push("nodes", entry);
    }
    file.push("scenes", json!({ "nodes": [scene.root_node.element.typed_id] }));
}

fn limited_allocator() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MEMORY_BYTES, ..ufbx::AllocatorOpts::default() }
}

fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), FbxError> {
    if count > limit { Err(FbxError::TooLarge { what, limit }) } else { Ok(()) }
}

/// Refuses a file that has grown past what the reader takes, before it grows any further.
fn check_size(file: &Writer) -> Result<(), FbxError> {
    at_most(file.binary_length(), limits::FILE_BYTES, "bytes of meshes, clips and images")
}

fn xyz(vector: ufbx::Vec3) -> [f32; 3] {
    [vector.x as f32, vector.y as f32, vector.z as f32]
}

fn xyzw(rotation: ufbx::Quat) -> [f32; 4] {
    [rotation.x as f32, rotation.y as f32, rotation.z as f32, rotation.w as f32]
}
