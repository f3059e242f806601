//! Describes everything on screen as a link, which is the query string and the fragment of the page's address.

mod parse;
mod settings;
mod write;

use menagerie_game::Playable;
use menagerie_game::replay::{Replay, ReplayError};
use menagerie_game::ring::{Recording, RecordingError};
use monster_definition::Unknown;
pub use settings::{
    Arrangement, Backend, CameraChoice, Choice, MOST_MONSTERS, Overlay, Preset, Tab, Trial, ViewSettings,
};

/// Where a link's monster comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The ID of a monster or hero that comes with the page.
    Bundled(String),
    /// The address of a definition or a model.
    Url(String),
    /// A definition's text, packed for the fragment.
    Packed(String),
    /// A packed definition that takes its model from an address, and replaces any definition that is there.
    Edited { url: String, packed: String },
    /// The name of a dropped file that is too large to travel in a link.
    Local(String),
}

/// What the viewer plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// The first moveset that the monster's brain plays, or a model's first clip.
    #[default]
    Default,
    /// The ID of a fixture, which is one named millisecond.
    Fixture(String),
    Moveset(String),
    /// Any other track, such as `state.stagger`.
    Track(String),
    /// The name of one of a model's own animations.
    Clip(String),
    /// A bout in the sparring ring, or in a horde.
    Bout {
        seed: u32,
        /// The number of monsters that fight in two armies. With none, the hero fights one.
        horde: Option<u32>,
        /// The player's inputs, each with its time.
        recording: Recording,
        /// How far it was played, where that is past both its last input and the link's own time. Otherwise 0.
        until_ms: i64,
    },
}

/// A game that a link starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The ID of a game in the catalog.
    pub game: String,
    /// The ID of an encounter or a bundled monster to fight. With none, the link's own monster is fought. If the link
    /// has no monster either, the whole game is played.
    pub encounter: Option<String>,
    /// The seed of the game's dice. With none, the shell chooses one.
    pub seed: Option<u32>,
    /// What is played before the player takes over, packed for the fragment.
    pub replay: Option<String>,
    /// The pack that it is played with. A link names one by `src=` or `file=` too, which shows only once that is read.
    pub pack: Option<Origin>,
    /// The ID of the hero, in a game that is played with one of several.
    pub calling: Option<String>,
    /// The commands of a run that is played again to be watched, in the game's own letters.
    pub watch: Option<String>,
    /// A trial is never saved.
    pub trial: Option<Trial>,
    pub room: Option<RoomAddress>,
}

/// A room in which several people play one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomAddress {
    /// With none, a room is opened for the link's game.
    pub code: Option<String>,
    /// The address of the host. With none, it is that of the page.
    pub host: Option<String>,
}

/// All that an address asks for. [`Link::parse`] reads one, and `to_string` writes one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// The game to start. With none, the link opens the viewer or the title screen.
    pub play: Option<Start>,
    pub origin: Option<Origin>,
    pub selection: Selection,
    /// The time at which the selection is frozen. With none, it plays.
    pub t_ms: Option<i64>,
    /// The monster's phase, where 0 is its base form.
    pub boss_phase: usize,
    pub settings: ViewSettings,
    /// The width and height of the sender's stage, in device pixels. Whatever is chosen by size on screen, such as the
    /// level of detail, is chosen by this, so that the frame costs what the sender's did.
    pub stage: Option<[u32; 2]>,
}

/// Why a link cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The parameter `key` holds a name that is not known. `unknown` lists the nearest that are.
    #[error("{unknown}")]
    Unknown { key: &'static str, unknown: Unknown },
    #[error("{key}={given} is not valid: expected {expected}")]
    Value { key: &'static str, given: String, expected: String },
    #[error("{0}= and {1}= cannot be used together")]
    Conflict(&'static str, &'static str),
    #[error("{0}= is for a game: add play= and the game's name")]
    NoGame(&'static str),
    #[error("this monster does not fit its row: {0}")]
    Roster(String),
    #[error("this pack has nothing for this game; write play={0}")]
    OtherGame(String),
    #[error("this game has no rooms; take room= out of the link")]
    NoRooms,
    #[error(
        "friends cannot fetch the model of {0} from your disk; put its files at an address, and link to that with src="
    )]
    UnsharedModel(String),
    #[error("watch= is damaged; the link may have been cut short")]
    Watch,
    #[error("a bare model cannot fight; make it a monster first, in the Import tab")]
    BareModel,
    #[error("inputs= is not valid: {0}")]
    Inputs(#[from] RecordingError),
    #[error("replay= is not valid: {0}")]
    Replay(#[from] ReplayError),
}

impl Selection {
    /// The seed of a horde whose link gives none.
    pub const HORDE_SEED: u32 = 1;
}

impl LinkError {
    /// Gives a function for `map_err` that blames an unknown name on the parameter `key`.
    pub fn unknown(key: &'static str) -> impl Fn(Unknown) -> Self {
        move |unknown| Self::Unknown { key, unknown }
    }
}

impl Link {
    /// Gives what the link plays before the player takes over. The replay is empty if the link has none.
    pub fn replay<Game: Playable>(&self) -> Result<Replay<Game>, ReplayError> {
        match self.play.as_ref().and_then(|start| start.replay.as_deref()) {
            Some(packed) => Replay::unpack(packed),
            None => Ok(Replay::default()),
        }
    }

    /// Gives the seed of the link's game. The shell has chosen one by the time that a game sees the link.
    pub fn seed(&self) -> u32 {
        self.play.as_ref().and_then(|start| start.seed).unwrap_or(0)
    }

    pub fn encounter(&self) -> Option<&str> {
        self.play.as_ref()?.encounter.as_deref()
    }

    pub fn room(&self) -> Option<&RoomAddress> {
        self.play.as_ref()?.room.as_ref()
    }

    /// Says whether it starts a whole game from its beginning, as a menu would. Only such a game is saved.
    pub fn is_whole_game(&self) -> bool {
        let is_whole = |start: &Start| {
            start.encounter.is_none() && start.replay.is_none() && start.watch.is_none() && start.trial.is_none()
        };
        self.origin.is_none() && self.play.as_ref().is_some_and(is_whole)
    }

    /// Says whether it asks for nothing of the viewer, and so opens the title screen.
    pub fn is_title(&self) -> bool {
        *self == Self { settings: self.settings.for_gpu_alone(), ..Self::default() }
    }
}
