//! Why a model was refused.

use std::fmt::Display;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GltfError {
    #[error("not a readable glTF file: {0}")]
    Unreadable(String),
    /// `place` is a path in the file's JSON, such as `accessors[3]`.
    #[error("at {place}: {cause}")]
    Invalid { place: String, cause: String },
    #[error("the model has {count} {what}, and the limit is {limit}")]
    TooLarge { what: &'static str, count: usize, limit: usize },
    #[error("the model needs the extension {}, which is not supported; {}", .0, remedy(.0))]
    Unsupported(String),
    #[error("cannot read its side file {path}: {cause}")]
    MissingFile { path: String, cause: String },
    #[error(
        "the file has no triangles to draw. If it holds only animation clips, import it into Blender together with \
         its character, and export them as one file"
    )]
    NoMesh,
}

fn remedy(extension: &str) -> &'static str {
    match extension {
        "KHR_draco_mesh_compression" => {
            "export it again with Draco compression off (in Blender: Data, Compression), or unpack it with \
             `gltf-transform copy IN OUT`"
        }
        "KHR_texture_basisu" | "EXT_texture_avif" => "export it again with PNG, JPEG or WebP textures",
        _ => "export it again without that",
    }
}

pub fn invalid(place: impl Display, cause: impl Display) -> GltfError {
    GltfError::Invalid { place: place.to_string(), cause: cause.to_string() }
}

pub fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), GltfError> {
    if count > limit { Err(GltfError::TooLarge { what, count, limit }) } else { Ok(()) }
}

/// An entry of one of the file's lists, which is called `name`.
pub fn item<'a, T>(items: &'a [T], index: usize, name: &str) -> Result<&'a T, GltfError> {
    let missing = || invalid(format!("{name}[{index}]"), format!("it is named, but there are {}", items.len()));
    items.get(index).ok_or_else(missing)
}
