//! The most that a pack may hold.

/// The length of the zip file, in bytes.
pub const ZIP_BYTES: usize = 64 << 20;
/// The length of all its files together once they are unpacked, in bytes.
pub const UNPACKED_BYTES: usize = 128 << 20;
/// Its files and folders.
pub const ENTRIES: usize = 512;
/// Its zones and rosters.
pub const GAME_FILES: usize = 16;
/// Its own monsters.
pub const MONSTERS: usize = 64;
/// The length of a zip file that travels in a link, in bytes.
pub const IN_A_LINK: usize = 48 << 10;
