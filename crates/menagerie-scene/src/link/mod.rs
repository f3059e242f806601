//! A link: everything on screen, as a query string and a fragment.

mod parse;
mod write;

use menagerie_game::Playable;
use menagerie_game::delve::Run;
use menagerie_game::descent::game::Game;
use menagerie_game::replay::{Replay, ReplayError};
use menagerie_game::ring::{Recording, RecordingError};
use monster_definition::Unknown;

use crate::{Choice, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(String),
    /// The address of a definition or a model.
    Url(String),
    /// A definition's text, packed for the fragment.
    Packed(String),
    /// A definition for the model at an address, which may have one of its own there.
    Edited {
        url: String,
        packed: String,
    },
    /// The name of a dropped file that is too large to travel in a link.
    Local(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// The first moveset that the monster's brain plays, or a model's first clip.
    #[default]
    Default,
    Fixture(String),
    Moveset(String),
    /// Any other track, such as `state.stagger`.
    Track(String),
    Clip(String),
    /// A bout in the sparring ring.
    Bout {
        seed: u32,
        recording: Recording,
        /// How far it was played, where that is past both its last input and the link's own time. Otherwise 0.
        until_ms: i64,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Descent,
    Delve,
    Gambit,
}

impl Mode {
    pub fn title(self) -> &'static str {
        match self {
            Self::Descent => "Descent",
            Self::Delve => "Delve",
            Self::Gambit => "Gambit",
        }
    }
}

impl Choice for Mode {
    const ALL: &[(Self, &str)] =
        &[(Self::Descent, Game::MODE), (Self::Delve, Run::MODE), (Self::Gambit, menagerie_game::gambit::Run::MODE)];
}

/// A game that a link starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub mode: Mode,
    /// An encounter or a bundled monster. With none, the link's own monster if it has one, or else the whole game.
    pub encounter: Option<String>,
    pub seed: Option<u32>,
    /// What is played before the player takes over, packed for the fragment.
    pub replay: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub play: Option<Start>,
    pub origin: Option<Origin>,
    pub selection: Selection,
    /// Freezes the selection.
    pub t_ms: Option<i64>,
    pub boss_phase: usize,
    pub settings: Settings,
    /// The sender's stage, in device pixels. What goes by size on screen goes by this, so the cost is the sender's.
    pub stage: Option<[u32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// `key` is the parameter in which one of the nearest names would do.
    #[error("{unknown}")]
    Unknown { key: &'static str, unknown: Unknown },
    #[error("{key}={given} is not valid: expected {expected}")]
    Value { key: &'static str, given: String, expected: String },
    #[error("{0}= and {1}= cannot be used together")]
    Conflict(&'static str, &'static str),
    #[error("{0}= is for a game: add play=descent, or another game")]
    NoGame(&'static str),
    #[error("this monster does not fit its row: {0}")]
    Roster(String),
    #[error("a bare model cannot fight; make it a monster first, in the Import tab")]
    BareModel,
    #[error("inputs= is not valid: {0}")]
    Inputs(#[from] RecordingError),
    #[error("replay= is not valid: {0}")]
    Replay(#[from] ReplayError),
}

impl LinkError {
    pub fn unknown(key: &'static str) -> impl Fn(Unknown) -> Self {
        move |unknown| Self::Unknown { key, unknown }
    }
}

impl Link {
    /// With none in the link, an empty one.
    pub fn replay<Played: Playable>(&self) -> Result<Replay<Played>, ReplayError> {
        self.play.as_ref().and_then(|it| it.replay.as_deref()).map_or(Ok(Replay::default()), Replay::unpack)
    }

    /// Whether it starts a whole game from its beginning, as a menu would. Only such a game is saved.
    pub fn is_whole_game(&self) -> bool {
        let is_whole = |start: &Start| start.encounter.is_none() && start.replay.is_none();
        self.origin.is_none() && self.play.as_ref().is_some_and(is_whole)
    }

    /// Whether it asks for nothing of the viewer, and so opens the title screen.
    pub fn is_title(&self) -> bool {
        let Settings { backend, dpr, shadows, .. } = self.settings;
        *self == Self { settings: Settings { backend, dpr, shadows, ..Settings::default() }, ..Self::default() }
    }
}
