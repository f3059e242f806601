//! The game's rules. They touch no clock, file or screen, and cannot see a rig, so they run the same everywhere.

pub mod delve;
pub mod descent;
mod dice;
pub mod gambit;
mod grid;
mod hunt;
mod layout;
mod look;
pub mod names;
mod packed;
pub mod replay;
pub mod ring;
pub mod save_file;
mod sight;
mod state_hash;
pub mod store;
mod tone;
pub mod turns;

pub use dice::Dice;
pub use grid::Grid;
pub use layout::{Layout, Tile};
pub use look::Look;
pub use sight::Seen;
pub use state_hash::state_hash;
pub use tone::Tone;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/battle.md")]
struct Manual;

/// `None` if `library` has no such monster, or it does not load.
pub fn bundled_kind(
    id: &monster_definition::MonsterId,
    library: monster_definition::Library,
) -> Option<monster_runtime::Kind> {
    Some(monster_runtime::Kind::new(&monster_definition::load_bundled(id.as_str(), library).ok()?.ok()?.definition))
}
