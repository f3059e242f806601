//! The limits of a room. Times are in milliseconds.

/// A player's name has at most this many characters.
pub const NAME_CHARACTERS: usize = 20;
/// The message that opens a room, which may hold a pack's zones and monsters, has at most this many bytes.
pub const PLAN_BYTES: usize = 2 << 20;
/// Any other message from a guest has at most this many. The largest is a saved game.
pub const MESSAGE_BYTES: usize = 128 << 10;
/// A plan has at most this many zones, and this many monsters.
pub const ZONES: usize = 16;
pub const MONSTERS: usize = 64;
/// The assist covers for a player who has not been heard from for this long.
pub const SILENCE_MS: i64 = 3000;
/// Before the game has begun, the seat of a player who has dropped is kept for this long.
pub const LOBBY_SEAT_MS: i64 = 120_000;
/// A guest says what it has seen this often.
pub const REPORT_MS: i64 = 400;
/// A packed command has at most this many bytes.
pub const COMMAND_BYTES: usize = 256;
/// A host sends something this often. A guest who hears nothing for four times as long connects again.
pub const PULSE_MS: i64 = 2000;
/// A room is closed once nobody has been in it for this long.
pub const EMPTY_MS: i64 = 600_000;
/// It is also closed once nobody in it has played for this long.
pub const IDLE_MS: i64 = 3_600_000;
