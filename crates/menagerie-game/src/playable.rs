//! What a game must offer so that it can be saved, resumed and replayed by code that does not know which game it is.

use std::fmt::Debug;

use monster_definition::LoadError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::replay::ReplayError;
use crate::save_file::Glance;

/// A game in progress. A game whose whole state is one JSON value can implement most of this through
/// [`SavedRun`](crate::save_file::SavedRun).
pub trait Playable: Sized {
    /// The lower-case word that names this game in links, saves and replays.
    const MODE: &'static str;
    /// The game's name as a player reads it.
    const TITLE: &'static str;
    /// One thing that the player did, as a replay records it.
    type Step: Clone + Debug + PartialEq + Serialize + DeserializeOwned;

    /// Returns the text of a save file. `saved_at` is in seconds since 1970.
    fn save_text(&self, saved_at: u64) -> String;

    /// Returns the game that a save file holds, under this game's rules. `name` names the file in errors.
    fn resume(&self, name: &str, bytes: &[u8]) -> Result<Self, LoadError>;

    /// Summarises a save without loading any rules. Returns `None` if the text is not a save of this game.
    fn glance(text: &str) -> Option<Glance>;

    /// Carries out the steps in order. A step that the game refuses changes nothing, as in play.
    ///
    /// A game that has a clock then runs on to `until_ms`, if that is over 0. Any other game ignores it.
    fn replay(&mut self, steps: &[Self::Step], until_ms: i64) -> Result<(), ReplayError>;
}
