//! Where saves are kept, for any mode. A save is only ever written over by the one who last read or wrote it, so
//! neither a second tab nor a new game can destroy one, and one that cannot be read is never touched.

use monster_definition::{KeyPath, LoadError, Origin, load_data};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Text by key, such as a browser's local storage.
pub trait Store {
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<String>;
    /// Says whether it was kept.
    fn write(&mut self, key: &str, text: &str) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    InPlace,
    /// Someone else had changed the save, so this game has gone on in a new one.
    Apart,
    /// The store is full or blocked.
    Not,
}

/// One game's hold on one save.
#[derive(Clone, Debug)]
pub struct Shelf {
    mode: &'static str,
    /// The save's key, and its text as this game last knew it.
    held: Option<(String, String)>,
}

impl Shelf {
    /// For a new game. Its first save takes an unused key.
    pub fn new(mode: &'static str) -> Self {
        Self { mode, held: None }
    }

    /// For a game that was read from `text`, under `key`.
    pub fn holding(mode: &'static str, key: String, text: String) -> Self {
        Self { mode, held: Some((key, text)) }
    }

    /// Every save of a mode, as its key and its text.
    pub fn all(mode: &str, store: &dyn Store) -> Vec<(String, String)> {
        let keys = store.keys().into_iter().filter(|key| key.starts_with(&format!("save.{mode}.")));
        keys.filter_map(|key| Some((key.clone(), store.read(&key)?))).collect()
    }

    /// `stamp` should differ between tabs, as the time does: two that look at once must not choose one key.
    pub fn keep(&mut self, text: String, stamp: u64, store: &mut dyn Store) -> Kept {
        let own = self.held.as_ref().filter(|(key, known)| store.read(key).is_none_or(|it| it == *known));
        let kept = if own.is_none() && self.held.is_some() { Kept::Apart } else { Kept::InPlace };
        let mut unused = (stamp..).map(|it| format!("save.{}.{it}", self.mode)).filter(|key| store.read(key).is_none());
        let key = own.map(|it| it.0.clone()).or_else(|| unused.next()).unwrap_or_default();
        if !store.write(&key, &text) {
            return Kept::Not;
        }
        self.held = Some((key, text));
        kept
    }
}

/// The save of a game of runs.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RunFile<T> {
    /// The loader has checked it, and taken it out.
    #[serde(skip_deserializing)]
    format: u32,
    mode: String,
    saved_at: u64,
    run: T,
}

pub(crate) fn write_run(mode: &str, saved_at: u64, run: &impl Serialize) -> String {
    serde_json::to_string(&RunFile { format: 1, mode: mode.to_owned(), saved_at, run }).expect("every key is text")
}

/// Gives when it was saved, and the run. `title` is the game's.
pub(crate) fn read_run<T: DeserializeOwned>(
    name: &str,
    bytes: &[u8],
    mode: &str,
    title: &str,
) -> Result<(u64, T, Origin), LoadError> {
    expect_mode(name, bytes, mode, title)?;
    load_data(name, bytes).map(|(RunFile { saved_at, run, .. }, origin)| (saved_at, run, origin))
}

#[derive(Deserialize)]
struct Header {
    mode: Option<String>,
}

/// The game that a save's file says it is of.
pub fn mode_of(name: &str, bytes: &[u8]) -> Option<String> {
    load_data::<Header>(name, bytes).ok()?.0.mode
}

/// Refuses a save of another game, or a file that is no save, by saying so. `title` is this one's.
pub(crate) fn expect_mode(name: &str, bytes: &[u8], mode: &str, title: &str) -> Result<(), LoadError> {
    let Ok((Header { mode: found }, origin)) = load_data(name, bytes) else { return Ok(()) };
    let Some(found) = found else {
        return origin.require(false, &KeyPath::root("mode"), "this is not a saved game, since it names no \"mode\"");
    };
    origin.require(found == mode, &KeyPath::root("mode"), &format!("this is a save of {found:?}, not of {title}"))
}
