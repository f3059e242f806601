//! The game's rules. They touch no clock, file or screen, and cannot see a rig, so they run the same everywhere.

mod grid;
pub mod ring;

pub use grid::Grid;
