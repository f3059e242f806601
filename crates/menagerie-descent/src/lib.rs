//! Descent on screen: its scene, HUD, key bindings and text. Its rules are in `menagerie_game::descent`.

mod chart;
mod company;
mod draw;
mod framing;
mod notes;
mod outlook;
mod pace;
mod panels;
mod rulebook;
mod scene;
mod session;
mod start;
pub mod words;

use menagerie_game::descent::game::Game;
use menagerie_shell::GameEntry;
pub use pace::Pace;
pub use rulebook::DescentRules;
pub use scene::{Scene, cast};
pub use session::{Order, Session, Together};
pub use start::start;

/// Descent's line in an app's list of games. The text is its clause in the title screen's sentence.
pub const GAME: GameEntry = GameEntry::new::<Game>("lead a party where timing is everything", DescentRules::load);
