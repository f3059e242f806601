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
    #[error("the model needs the extension {0}, which is not supported; export it again without that")]
    Unsupported(String),
    #[error("cannot read its side file {path}: {cause}")]
    MissingFile { path: String, cause: String },
    #[error("the file has no triangles to draw; export it with its mesh")]
    NoMesh,
}

pub fn invalid(place: impl Display, cause: impl Display) -> GltfError {
    GltfError::Invalid { place: place.to_string(), cause: cause.to_string() }
}

pub fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), GltfError> {
    if count > limit { Err(GltfError::TooLarge { what, count, limit }) } else { Ok(()) }
}

/// An entry of one of the file's top-level lists, which is called `name`.
pub fn item<'a, T>(items: &'a [T], index: gltf::json::Index<T>, name: &str) -> Result<&'a T, GltfError> {
    let index = index.value();
    items
        .get(index)
        .ok_or_else(|| invalid(format!("{name}[{index}]"), format!("it is named, but there are {}", items.len())))
}
