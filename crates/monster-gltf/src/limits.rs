//! Holds the sizes past which a model is refused.

/// The most bytes in the file, in all of its buffers once unpacked, or in all of its images.
pub const FILE_BYTES: usize = 64 << 20;
/// The most nodes in the file, whether or not they are joints. It bounds the buffers too.
pub const NODES: usize = 1024;
/// The most joints over all skins, with one more for each rigid mesh.
pub const BINDINGS: usize = 4096;
/// The most triangles drawn, over all nodes. There may be three times as many vertices.
pub const TRIANGLES: usize = 500_000;
/// The most primitives drawn, over all nodes.
pub const PRIMITIVES: usize = 16_384;
/// The most animations in the file.
pub const CLIPS: usize = 1024;
/// The longest clip, in seconds.
pub const CLIP_SECONDS: usize = 3600;
/// The most colour textures that the drawn materials may use.
pub const IMAGES: usize = 32;
/// The most pixels along a side of an image.
pub const IMAGE_SIDE: usize = 8192;
/// The most elements read over all accessors. A file can name one accessor any number of times.
pub const ELEMENTS: usize = 16_000_000;
/// The most objects in the file's JSON.
pub const JSON_OBJECTS: usize = 1_000_000;
/// A larger texture is not refused, but scaled down to this many pixels a side, which every WebGL2 device takes.
pub const TEXTURE_SIDE: u32 = 2048;
/// The most pixels over all textures, which take 256 MB. Past that, the largest are halved until they fit, with a warning.
pub const TEXTURE_PIXELS: u64 = 64 << 20;
/// The most normal, roughness and emissive maps. Any more are left out, with a warning.
pub const SURFACE_MAPS: usize = 48;
/// The most morph targets that clips move, over all meshes. Any more keep their default weights, with a warning.
pub const MORPH_TARGETS: usize = 256;
/// The most times that those targets move a vertex. Any more are left out, with a warning.
pub const MORPH_OFFSETS: usize = 1_000_000;
