//! The sizes past which a file is refused. They bound the time and memory that loading and meshing can take.

/// Bytes in one file.
pub const FILE_BYTES: usize = 1 << 20;
/// Objects and lists inside one another.
pub const NESTING: usize = 32;
/// Files in a chain of `extends`.
pub const EXTENDS_DEPTH: usize = 16;
/// Entries of `body.include`.
pub const INCLUDES: usize = 32;
/// Any one duration: a day.
pub const DURATION_MS: u32 = 86_400_000;
/// The size of any length, angle or scale.
pub const MAGNITUDE: f32 = 1000.0;
/// Joints, after mirroring.
pub const JOINTS: usize = 256;
/// Entries of `body.model.parents`.
pub const NEW_PARENTS: usize = 16;
/// Shapes, after parts, repeats and mirroring.
pub const SHAPES: usize = 2048;
/// Points in a path, outline or row, and rows in a sheet.
pub const POINTS: usize = 64;
/// Parts inside parts, and poses built on poses.
pub const REFERENCE_DEPTH: usize = 8;
/// Items in any other list.
pub const LIST_ITEMS: usize = 1024;
/// Problems reported for one file.
pub const PROBLEMS: usize = 20;
/// Warnings reported for one file.
pub const WARNINGS: usize = 4;
