//! Descent's rooms for two to four players. It touches no socket and no clock, so the command, the page and the tests all
//! run this same code.
//!
//! A host keeps a [`Room`], which has the one game that counts. Each guest keeps a [`Follower`], which plays the commands
//! that the host has confirmed on a copy of that game, a little behind it. They talk in [`Request`]s and [`News`].

mod follower;
pub mod limits;
mod plan;
mod protocol;
mod room;

pub use follower::{Confirmation, Follower, Happening, Pending};
pub use plan::{Plan, Venue, ZoneFile};
pub use protocol::{Joining, News, PlayerCard, Request, pack, unpack};
pub use room::{Guest, KeptRoom, Letter, Room};
