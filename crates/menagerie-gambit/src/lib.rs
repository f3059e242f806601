//! Gambit on screen: its scene, HUD, key bindings and text. Its rules are in `menagerie_game::gambit`.

mod draw;
mod panels;
mod playing;
mod rulebook;
mod session;
mod show;
pub mod words;

use menagerie_game::gambit::Run;
use menagerie_shell::GameEntry;
pub use playing::{Order, Playing, Wielded};
pub use rulebook::GambitRules;
pub use session::Session;

/// Gambit's line in an app's list of games. The text is its clause in the title screen's sentence.
pub const GAME: GameEntry = GameEntry::new::<Run>("stake it all on a hand of dice", GambitRules::load);
