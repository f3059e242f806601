//! Duel is a whole game at its smallest: wear one monster down in as few turns as you can. Copy it to begin a new game.

mod rulebook;
mod rules;
mod session;

use menagerie_shell::GameEntry;

/// Duel's line in an app's list of games.
pub const GAME: GameEntry = GameEntry::new::<rules::Run>("wear one monster down", rulebook::DuelRulebook::load);
