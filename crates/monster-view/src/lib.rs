//! [`MonsterViewAdapter`] turns the runtime's state into poses and a draw list. Nothing here changes that state.

#![warn(missing_docs)]

mod adapter;
mod atlas;
mod baked;
pub mod blow;
mod cue;
mod debris;
mod effects;
mod lod;
pub mod marker;
pub mod overlay;
pub mod sound;
mod upload;

pub use adapter::{Actor, MonsterViewAdapter, Styling, pose_at, pose_lagging, root_matrix};
pub use atlas::PoseAtlas;
pub use baked::BakedPoses;
pub use cue::{Cue, CueKind};
pub use effects::EffectPool;
pub use lod::LodChooser;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Manual;
