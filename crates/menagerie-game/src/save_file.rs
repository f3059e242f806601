//! Reads and writes save files. Every save is a JSON object whose `mode` names its game.

use std::sync::Arc;

use monster_definition::{KeyPath, LoadError, Origin, load_data};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Playable;

/// The `format` of every save that this release writes.
pub(crate) const FORMAT: u32 = 1;

/// A game that is played in runs: all that changes in it is one value, which its save holds under `run`.
pub trait SavedRun: Playable {
    /// All that stays the same throughout a run. A save does not hold it.
    type Rules;
    /// All that changes in a run.
    type State: Serialize + DeserializeOwned;

    fn state(&self) -> &Self::State;

    /// Rebuilds a run from a state that was read from a file. It must refuse any state that could not be played, with
    /// an error from `origin` at a key under `run`.
    fn restore(state: Self::State, rules: &Arc<Self::Rules>, origin: &Origin) -> Result<Self, LoadError>;
}

/// A run that has been read from its save.
#[derive(Clone, Debug)]
pub struct Save<Run> {
    /// When it was saved, in seconds since 1970.
    pub saved_at: u64,
    pub run: Run,
}

impl<Run: SavedRun> Save<Run> {
    /// Returns the text of a run's save. `saved_at` is in seconds since 1970.
    pub fn write(run: &Run, saved_at: u64) -> String {
        let file = RunFile { format: FORMAT, mode: Run::MODE.to_owned(), saved_at, run: run.state() };
        serde_json::to_string(&file).expect("every key is text")
    }

    /// Reads a save. It refuses anything that could not be played, and says where in the file `name` and why.
    pub fn read(name: &str, bytes: &[u8], rules: &Arc<Run::Rules>) -> Result<Self, LoadError> {
        expect_mode::<Run>(name, bytes)?;
        let (file, origin) = load_data::<RunFile<Run::State>>(name, bytes)?;
        Ok(Self { saved_at: file.saved_at, run: Run::restore(file.run, rules, &origin)? })
    }
}

/// What can be told of a save without its game's rules: enough to sort a list of saves, and to tell copies apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glance {
    /// When it was saved, in seconds since 1970.
    pub saved_at: u64,
    /// Two saves of one game with the same seed are copies that have been played on separately.
    pub seed: u64,
    /// True if the game has been won or lost, and cannot go on.
    pub has_ended: bool,
    /// Up to three measures of how far the game has got, the most important first. They compare only between copies.
    pub advance: [u64; 3],
}

/// A save as unchecked JSON, from which [`Playable::glance`] picks values by JSON pointer, such as `/run/seed`.
pub struct RawSave(Value);

impl RawSave {
    /// Returns `None` unless the text is JSON whose `mode` is this game's.
    pub fn parse<Game: Playable>(text: &str) -> Option<Self> {
        let save: Value = serde_json::from_str(text).ok()?;
        if save["mode"] == Game::MODE { Some(Self(save)) } else { None }
    }

    /// Returns the value at `pointer`, or null if there is none.
    pub fn value(&self, pointer: &str) -> &Value {
        self.0.pointer(pointer).unwrap_or(&Value::Null)
    }

    /// Returns the whole number at `pointer`, or 0 if there is none.
    pub fn number(&self, pointer: &str) -> u64 {
        self.value(pointer).as_u64().unwrap_or(0)
    }

    /// Returns the length of the list at `pointer`, or 0 if there is none.
    pub fn length(&self, pointer: &str) -> u64 {
        self.value(pointer).as_array().map_or(0, Vec::len) as u64
    }

    /// Returns when it was saved, in seconds since 1970.
    pub fn saved_at(&self) -> Option<u64> {
        self.0["saved_at"].as_u64()
    }
}

/// Returns the `mode` that a file states, if it is JSON and states one.
pub fn mode_of(name: &str, bytes: &[u8]) -> Option<String> {
    let (header, _) = load_data::<Header>(name, bytes).ok()?;
    header.mode
}

/// Refuses a save of another game, or JSON that is not a save. Any other fault is left for the full read to report.
pub fn expect_mode<Game: Playable>(name: &str, bytes: &[u8]) -> Result<(), LoadError> {
    let Ok((header, origin)) = load_data::<Header>(name, bytes) else { return Ok(()) };
    let key = KeyPath::root("mode");
    match header.mode {
        Some(mode) if mode == Game::MODE => Ok(()),
        Some(mode) => Err(origin.fault(&key, format!("this is a save of {mode:?}, not of {}", Game::TITLE))),
        None => Err(origin.fault(&key, "this is not a saved game, since it names no \"mode\"")),
    }
}

#[derive(Deserialize)]
struct Header {
    mode: Option<String>,
}

/// The keys of a run's save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RunFile<State> {
    /// This is only written. On reading, the loader checks the key and removes it.
    #[serde(skip_deserializing)]
    format: u32,
    mode: String,
    saved_at: u64,
    run: State,
}
