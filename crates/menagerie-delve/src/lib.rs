//! Delve on screen: its scene, HUD, key bindings and text. Its rules are in `menagerie_game::delve`.

mod board;
mod chart;
mod controls;
mod darkness;
mod delving;
mod draw;
mod ground;
mod marks;
mod orders;
mod panels;
mod props;
mod rulebook;
mod session;
mod watching;
pub mod words;

pub use delving::{Delving, SeenExchange};
use menagerie_game::delve::Run;
use menagerie_shell::GameEntry;
pub use orders::Order;
pub use rulebook::DelveRules;
pub use session::Session;

/// Delve's line in an app's list of games. The text is its clause in the title screen's sentence.
pub const GAME: GameEntry = GameEntry::new::<Run>("delve thirteen floors on one life", DelveRules::load);
