//! [`MonsterViewAdapter`]: runtime state in, poses and a draw list out. It writes nothing back.

mod adapter;
mod baked;
mod lod;
pub mod overlay;
mod upload;

pub use adapter::{Actor, MonsterViewAdapter, pose_at, root_matrix};
pub use baked::BakedPoses;
pub use lod::LodChooser;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Manual;
