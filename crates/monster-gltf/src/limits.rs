//! The sizes past which a model is refused.

/// Bytes in the file, in all of its buffers once unpacked, or in all of its images.
pub const FILE_BYTES: usize = 64 << 20;
/// Nodes in the file, whether or not they are joints. It bounds the buffers too.
pub const NODES: usize = 1024;
/// Joints over all skins, with one more for each rigid mesh.
pub const BINDINGS: usize = 4096;
/// Triangles drawn, over all nodes. There may be three times as many vertices.
pub const TRIANGLES: usize = 500_000;
/// Primitives drawn, over all nodes.
pub const PRIMITIVES: usize = 16_384;
/// Animations in the file.
pub const CLIPS: usize = 1024;
/// The length of a clip.
pub const CLIP_SECONDS: usize = 3600;
/// Textures that the drawn materials use.
pub const IMAGES: usize = 32;
/// Pixels along a side of an image.
pub const IMAGE_SIDE: usize = 8192;
/// Elements read over all accessors. A file can name one accessor any number of times.
pub const ELEMENTS: usize = 16_000_000;
/// Objects in the file's JSON.
pub const JSON_OBJECTS: usize = 1_000_000;
/// Not a refusal: a texture is scaled down to this side, which every WebGL2 device takes.
pub const TEXTURE_SIDE: u32 = 2048;
