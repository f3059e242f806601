//! Says why a model was refused, and has the checks of indices and limits that every reader shares.

use std::fmt::Display;

/// Why a model was refused. Each displays as a sentence for the artist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GltfError {
    /// It is not glTF 2, is cut short, or has a texture that cannot be decoded. It holds the cause, in words.
    #[error("not a readable glTF file: {0}")]
    Unreadable(String),
    /// An entry of the file breaks the rules of glTF.
    #[error("at {place}: {cause}")]
    Invalid {
        /// The path of the entry in the file's JSON, such as `accessors[3]`.
        place: String,
        /// What is wrong with it, in words.
        cause: String,
    },
    /// It passes one of the [`limits`](crate::limits).
    #[error("the model has {count} {what}, and the limit is {limit}")]
    TooLarge {
        /// The thing counted, in the plural, such as "nodes".
        what: &'static str,
        /// How many had been counted when it was refused.
        count: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// It requires this extension, which cannot be read.
    #[error("the model needs the extension {}, which is not supported; {}", .0, remedy(.0))]
    Unsupported(String),
    /// It has Draco or KTX2 data, and was read with [`Decoders::NONE`](crate::Decoders::NONE).
    #[error("it has Draco or KTX2 data, and no decoder was given")]
    NeedsDecoders,
    /// A buffer lies in a side file that was not supplied. A caller that fetches files can get it and try
    /// again.
    #[error("cannot read its side file {path}: {cause}")]
    MissingFile {
        /// The side file's path from the model's folder.
        path: String,
        /// What the [`ReadSideFile`](crate::ReadSideFile) answered.
        cause: String,
    },
    /// It has no triangles. [`inspect`](crate::inspect) reads such a file all the same.
    #[error(
        "the file has no triangles to draw. If it holds only animation clips, give it with its character: drop both \
         on the page together, or name it after `--clips`"
    )]
    NoMesh,
}

fn remedy(extension: &str) -> &'static str {
    if extension == "EXT_texture_avif" {
        "export it again with PNG, JPEG or WebP textures"
    } else {
        "export it again without that"
    }
}

pub fn invalid(place: impl Display, cause: impl Display) -> GltfError {
    GltfError::Invalid { place: place.to_string(), cause: cause.to_string() }
}

/// Refuses a model that has more than `limit` of something. `what` names that in the plural.
pub fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), GltfError> {
    if count > limit { Err(GltfError::TooLarge { what, count, limit }) } else { Ok(()) }
}

/// Looks up an entry in one of the file's lists. `name` is the list's key, for the error if there is no such entry.
pub fn item<'a, T>(items: &'a [T], index: usize, name: &str) -> Result<&'a T, GltfError> {
    let missing = || invalid(format!("{name}[{index}]"), format!("it is named, but there are {}", items.len()));
    items.get(index).ok_or_else(missing)
}
