//! What the save files of all games share.

use monster_definition::{KeyPath, LoadError, Origin, load_data};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{delve, descent, gambit};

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

/// What can be told of any game's save without that game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glance {
    /// Seconds since 1970.
    pub saved_at: u64,
    /// Two saves of one game with one seed are copies that have gone their own ways.
    pub seed: u64,
    /// True of a run that has been won or lost. A game of Descent can always go on.
    pub has_ended: bool,
    /// How far it has got, the weightiest measure first. It compares only with that of a copy.
    pub advance: [u64; 3],
}

impl Glance {
    /// `None` if the text is no save.
    pub fn at(text: &str) -> Option<Self> {
        let save: Value = serde_json::from_str(text).ok()?;
        let (progress, run) = (&save["progress"], &save["run"]);
        let number = |value: &Value| value.as_u64().unwrap_or(0);
        let length = |value: &Value| value.as_array().map_or(0, Vec::len) as u64;
        let advance = match save["mode"].as_str()? {
            descent::game::Game::MODE => {
                let xp = number(&progress["party"][0]["sheet"]["xp"]).saturating_add(number(&save["unpaid"]["xp"]));
                [xp, length(&progress["deeds"]), number(&progress["played_ms"])]
            }
            delve::Run::MODE => [number(&run["floor"]["depth"]), number(&run["turn"]), 0],
            gambit::Run::MODE => [number(&run["act"]), length(&run["path"]), number(&run["hands"])],
            _ => return None,
        };
        Some(Self {
            saved_at: save["saved_at"].as_u64()?,
            seed: progress["seed"].as_u64().or(run["seed"].as_u64())?,
            has_ended: !run["ending"].is_null() || run["stage"] == "won" || run["stage"] == "lost",
            advance,
        })
    }
}
