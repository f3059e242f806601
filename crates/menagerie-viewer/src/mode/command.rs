//! What the viewer's buttons, fields and keys ask for.

use menagerie_game::ring::Input;
use menagerie_game::timing::Accuracy;
use menagerie_shell::link::{Arrangement, CameraChoice, Overlay, Preset, Selection, Tab, ViewSettings};
use menagerie_shell::panel::MessageKind;
use menagerie_worker::lint::Fix;
use monster_definition::Lod;

use crate::editor::Draft;
use crate::panels::{Sheet, Stat};
use crate::scene::{Direction, Marker, Playback};

/// A command whose comment names a value gets that from the field or the drop-down that sends it.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Step(Step),
    /// Follows a pointer along the timeline.
    Scrub,
    Select(Selection),
    /// The value is a track's ID, or a clip's name after a prefix.
    ChooseTrack,
    /// The value is a fixture's ID.
    ChooseFixture,
    /// The value is a multiple of the normal speed.
    ChooseSpeed,
    /// The value is the number of a boss's phase.
    ChoosePhase,
    /// The value is in degrees.
    SetFacing,
    /// The value is the number of monsters in the crowd.
    SetCount,
    /// The value is the number of monsters in the horde.
    SetHorde,
    Set(Setting),
    ToggleSound,
    ToggleReducedMotion,
    /// Marks a joint or a socket on the stage, or with `None` unmarks it.
    Mark(Option<Marker>),
    /// Shows the frame of a finding, which is given as a link.
    ShowFinding(String),
    /// Shows a change, which is given as a link.
    ShowChange(String),
    /// The value is a bundled monster to compare with, the text as it was opened, or nothing.
    ChooseBefore,
    /// Shows on the stage what the guess with this key is about.
    ShowGuess(String),

    /// Opens a phone's sheet, on a tab if one is given. It closes one that is open.
    ToggleSheet(Sheet, Option<Tab>),
    /// The value is what to look for in the gallery.
    Search,
    ShowKeys,
    /// Scrolls to the first element that fits a CSS selector.
    Reveal(String),
    /// Asks again for the verdicts that a worker has failed to give.
    JudgeAgain,
    ScrollTab,

    /// Follows the typing in the Source tab.
    EditText,
    /// The studio's script asks for what this verb means.
    Studio(String),
    GoToLine(usize),
    Undo,
    Redo,
    /// Follows a pointer or the arrow keys on the end of the span with this index.
    MoveEdge(usize),
    /// The value is the stat's new number.
    Tune(Stat),
    ApplyFix(Fix),
    RestoreDraft(Draft),
    DiscardDraft(Draft),
    UndoDiscard,
    DraftMonster,
    /// The value replaces the guess with this key.
    Correct(String),
    GuessAgain(String),

    Download,
    CopyLink,
    SavePng,
    SaveGif,
    SaveGlb,
    /// Starts a battle against the monster in the first game of the catalog.
    Fight,
    NewBout,
    LeaveRing,
    /// Strikes or dodges in the ring.
    Spar(Input),
    /// Follows a pointer on the ring's stick.
    TiltStick,
}

impl MessageKind for Command {}

/// A move of the playhead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    PlayOrPause,
    /// Moves by a sixtieth of a second.
    Frame(Direction),
    /// Goes to the next edge between two spans.
    Edge(Direction),
    /// Moves by this many milliseconds.
    By(i64),
    /// Goes to this millisecond.
    To(i64),
    /// Goes to this share of the current loop, from 0 to 1.
    ToShare(f64),
}

/// A change to how the monster is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Camera(Preset),
    Lod(Option<Lod>),
    ToggleOverlay(Overlay),
    ToggleHero,
    ToggleShadows,
    ToggleEffects,
    Compare(Arrangement),
    Tab(Tab),
    Skill(Accuracy),
    /// Chooses a cell of the Balance tab's table of wins.
    Matchup {
        level: u32,
        party: usize,
    },
}

impl Command {
    /// Says whether it ends, discards or rewrites something, so that the second half of a double press must not reach
    /// it.
    pub(super) fn is_weighty(&self) -> bool {
        matches!(
            self,
            Self::ApplyFix(_)
                | Self::RestoreDraft(_)
                | Self::DiscardDraft(_)
                | Self::UndoDiscard
                | Self::DraftMonster
                | Self::GuessAgain(_)
                | Self::Fight
                | Self::NewBout
                | Self::LeaveRing
        )
    }
}

impl Step {
    pub(super) fn take(self, playback: &mut Playback) {
        match self {
            Self::PlayOrPause => playback.toggle(),
            Self::Frame(direction) => playback.step_frame(direction),
            Self::Edge(direction) => playback.step_edge(direction),
            Self::By(ms) => playback.step_ms(ms),
            Self::To(t_ms) => playback.seek(t_ms),
            Self::ToShare(share) => playback.scrub(share),
        }
    }
}

impl Setting {
    pub(super) fn apply(self, settings: &mut ViewSettings) {
        match self {
            Self::Camera(preset) => settings.camera = CameraChoice::Preset(preset),
            Self::Lod(lod) => settings.lod = lod,
            Self::ToggleOverlay(overlay) => settings.toggle(overlay),
            Self::ToggleHero => settings.hero = !settings.hero,
            Self::ToggleShadows => settings.shadows = !settings.shadows,
            Self::ToggleEffects => settings.effects = !settings.effects,
            Self::Compare(arrangement) => settings.compare = arrangement,
            // The battle's camera is too far away for a joint to be picked.
            Self::Tab(Tab::Edit) if settings.camera == CameraChoice::Preset(Preset::Encounter) => {
                settings.tab = Tab::Edit;
                settings.camera = CameraChoice::Preset(Preset::Close);
                settings.hero = false;
            }
            Self::Tab(tab) => settings.tab = tab,
            Self::Skill(accuracy) => settings.skill = accuracy,
            Self::Matchup { level, party } => {
                settings.level = Some(level);
                settings.party = party;
            }
        }
    }
}
