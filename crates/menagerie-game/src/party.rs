//! States the limits on a party of heroes, which links and the simulator keep to as well.

/// The most heroes in a party.
pub const LARGEST_PARTY: usize = 4;
/// The highest level that a hero can reach.
pub const HIGHEST_LEVEL: u32 = 99;
