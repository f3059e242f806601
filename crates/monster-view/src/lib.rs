//! [`MonsterViewAdapter`] turns the runtime's state into poses and a draw list. Nothing here changes that state.

#![warn(missing_docs)]

#[cfg(feature = "render")]
mod adapter;
#[cfg(feature = "render")]
mod atlas;
#[cfg(feature = "render")]
mod baked;
#[cfg(feature = "render")]
pub mod blow;
mod cue;
#[cfg(feature = "render")]
mod debris;
#[cfg(feature = "render")]
mod effects;
mod lod;
#[cfg(feature = "render")]
pub mod marker;
#[cfg(feature = "render")]
pub mod overlay;
mod pose;
pub mod sound;
#[cfg(feature = "render")]
mod upload;

#[cfg(feature = "render")]
pub use adapter::{Actor, MonsterViewAdapter, Styling};
#[cfg(feature = "render")]
pub use atlas::PoseAtlas;
#[cfg(feature = "render")]
pub use baked::BakedPoses;
pub use cue::{Cue, CueKind};
#[cfg(feature = "render")]
pub use effects::EffectPool;
pub use lod::LodChooser;
pub use pose::{pose_as_keyed, pose_at, pose_lagging, root_matrix};

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Manual;
