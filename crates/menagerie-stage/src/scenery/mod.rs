//! The places that figures stand in: the crypt behind one monster, the sparring ring, a battlefield, and dungeons made of tiles.
//!
//! Lengths are in metres, with +Y up. A tile is one metre square.

mod air;
mod battlefield;
pub mod builder;
mod crypt;
mod dungeon;
mod fittings;
mod floor;
mod fringe;
mod furnishing;
mod lamps;
mod masonry;
pub mod palette;
mod props;
mod ring;
mod sightline;
mod walls;

pub use battlefield::Battlefield;
pub use crypt::Crypt;
pub use dungeon::Dungeon;
pub use fringe::Fringe;
pub use ring::RingStage;
