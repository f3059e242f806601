//! The sizes past which a model is refused.

/// Bytes in the file, or in one side file.
pub const FILE_BYTES: usize = 64 << 20;
pub const NODES: usize = 1024;
/// Joints over all skins, with one more for each rigid mesh.
pub const BINDINGS: usize = 4096;
pub const TRIANGLES: usize = 500_000;
pub const IMAGES: usize = 32;
/// Elements read over all accessors. A file can name one accessor any number of times.
pub const ELEMENTS: usize = 16_000_000;
