//! Holds the sizes past which a file is refused. They bound the time and memory that loading and meshing can take.

/// The most bytes in one file.
pub const FILE_BYTES: usize = 1 << 20;
/// The deepest that objects and lists can lie inside one another.
pub const NESTING: usize = 32;
/// The most files in a chain of `extends`.
pub const EXTENDS_DEPTH: usize = 16;
/// The most entries in `body.include`.
pub const INCLUDES: usize = 32;
/// The longest that any one duration can be: a day.
pub const DURATION_MS: u32 = 86_400_000;
/// The largest that any length, angle or scale can be.
pub const MAGNITUDE: f32 = 1000.0;
/// The most joints, after mirroring.
pub const JOINTS: usize = 256;
/// The most entries in `body.model.parents`.
pub const NEW_PARENTS: usize = 256;
/// The most entries in `asset.clips`, in `body.model.clips`, and in `body.model.borrow`.
pub const CLIP_SOURCES: usize = 64;
/// The most shapes, after parts, repeats and mirroring.
pub const SHAPES: usize = 2048;
/// The most points in a path, outline or row, and the most rows, keys, waves, repeats or phases.
pub const POINTS: usize = 64;
/// The deepest that parts can lie inside parts, or poses be built on poses.
pub const REFERENCE_DEPTH: usize = 8;
/// The most entries in `breakable`, in an attack's `hurt`, in an action's `summons`, and in a list of statuses' or
/// affinities' IDs.
pub const MECHANICS: usize = 8;
/// The most that one entry of `summons` can call, or have alive.
pub const SUMMONED: u32 = 8;
/// The most different monsters that one monster can summon.
pub const SUMMONED_KINDS: usize = 4;
/// The most projectiles from one attack.
pub const SHOTS: u32 = 16;
/// The most turns that a hazard can stay.
pub const HAZARD_TURNS: u32 = 10;
/// The most items in any other list.
pub const LIST_ITEMS: usize = 1024;
/// The most problems that are reported for one file.
pub const PROBLEMS: usize = 20;
/// The most warnings that are reported for one file.
pub const WARNINGS: usize = 4;
