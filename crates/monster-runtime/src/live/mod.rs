//! Runs live monsters. An [`Arena`] holds actors, takes [`Command`]s and answers with [`Event`]s.

mod actor;
mod afflict;
mod agenda;
mod arena;
mod cells;
mod command;
mod contact;
mod driver;
mod event;
mod kind;
mod motion;
mod perception;
mod script;
mod terrain;
mod transition;

pub use actor::{Actor, ActorId, Control, Spawn, Team};
pub use arena::{Arena, GRID_MS};
pub use command::{Beat, Command, Refusal};
pub use event::{Event, EventKind};
pub use kind::Kind;
pub use motion::solid_radius;
pub use terrain::{OpenGround, Terrain};
pub use transition::may_follow;
