//! The game's rules. They touch no clock, file or screen, and cannot see a rig, so they run the same everywhere.

pub mod descent;
mod dice;
mod grid;
pub mod ring;
pub mod shelf;
mod state_hash;
pub mod turns;

pub use dice::Dice;
pub use grid::Grid;
pub use state_hash::state_hash;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/battle.md")]
struct Manual;
