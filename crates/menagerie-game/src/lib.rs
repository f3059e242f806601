//! The rules of the games. They touch no clock, file or screen, and cannot see a rig, so they run the same everywhere.
//!
//! Each game is a module that imports no other game. The remaining modules hold what the games share, and name none.

pub mod delve;
pub mod descent;
pub mod gambit;

mod bestiary;
mod book;
pub mod chronicle;
pub mod damage;
mod dice;
mod grid;
mod hunt;
mod layout;
mod look;
pub mod names;
mod packed;
mod party;
pub mod playable;
mod ratio;
pub mod replay;
pub mod ring;
pub mod rule_files;
pub mod save_file;
mod short_id;
mod sight;
mod state_hash;
pub mod store;
pub mod timing;
mod tone;
pub mod turns;

pub use bestiary::{Bestiary, bundled_kind};
pub use book::{Book, Weakness, weaknesses};
pub use dice::Dice;
pub use grid::Grid;
pub use layout::{Layout, Tile};
pub use look::{Look, Paving, Spot};
pub use party::{HIGHEST_LEVEL, LARGEST_PARTY};
pub use playable::Playable;
pub use ratio::Ratio;
pub use short_id::ShortId;
pub use sight::Seen;
pub use state_hash::state_hash;
pub use tone::Tone;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/battle.md")]
struct Manual;
