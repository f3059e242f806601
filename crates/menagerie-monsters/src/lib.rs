#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod event;
mod fight;
mod fighter;
mod frame;
mod loader;
#[cfg(feature = "models")]
mod model;
mod monster;
mod order;
#[cfg(feature = "render")]
mod picture;
pub mod skin;
mod terrain;
mod volume;

pub use event::{Contact, Event, EventKind};
pub use fight::{Fight, Spawn};
pub use fighter::Fighter;
pub use frame::{Frame, Pose};
pub use loader::{Loader, Progress};
pub use monster::{Form, Monster};
pub use monster_definition::{Layer, Library, LoadError, Lod, State, Unknown};
pub use monster_runtime::{ActorId, Refusal, Team};
pub use monster_view::{Cue, CueKind, sound};
pub use order::Order;
#[cfg(feature = "render")]
pub use picture::{Picture, View};
pub use terrain::{Terrain, Wall, Walls};
pub use volume::{Hazard, Shape, Volume};
pub use {glam, monster_definition as definition, monster_rig as rig, monster_runtime as runtime};
#[cfg(feature = "render")]
pub use {monster_render as render, wgpu};

/// A point of the ground: the world's x and z, in metres.
pub type Ground = [f32; 2];
/// A point of the world, in metres, with y up.
pub type Point = [f32; 3];

/// Runs the guide's program as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Guide;

/// The names that nearly every game needs.
pub mod prelude {
    pub use crate::{ActorId, EventKind, Fight, LoadError, Monster, Order, Spawn, State, Team, Wall, Walls};
    #[cfg(feature = "render")]
    pub use crate::{Picture, View};
}
