//! Descent's panels, each a tree made from the game's state.

mod battle;
mod coach;
mod dial;
mod ending;
mod hud;
mod lobby;
mod motion;
mod party;
mod room;
mod tags;
mod together;

pub use dial::is_on_jump_pad;
pub use ending::ending;
pub use hud::hud;
pub use lobby::lobby;
use menagerie_shell::play::MenuPage;
pub use motion::{face_of, place_parts};
pub use party::party;
pub use room::{room_lobby, trouble};
pub use together::together;

/// The page of points, skills, gear and the bag.
pub const PARTY: MenuPage = MenuPage::Own("party");
/// The page of the ways to play with others.
pub const TOGETHER: MenuPage = MenuPage::Own("together");
