//! The signals that the panels read, and how the app's state reaches them.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_game::ring::Side;
use menagerie_scene::{Link, LinkError, Marker, OpenError, Origin, Program, Reading, Settings, Tab, Viewer};
use monster_audit::Report;
use monster_definition::{Lod, MoveId, Phase, State};
use monster_rig::MonsterRig;
use monster_runtime::{ActionId, MonsterRuntime};
use sycamore::prelude::*;

use super::Source;
use super::balance::Judged;
use super::kit::Node;
use super::ring::{History, Standing};
use crate::dom;
use crate::editor::guide::Guide;
use crate::navigate::Failure;
use crate::stats::Stats;

const FLASH_MS: i32 = 2200;

#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Title,
    Viewer,
    Game,
    /// The canvas alone.
    Bare,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sheet {
    None,
    Gallery,
    Controls,
    Panel,
}

/// What stays the same while one monster is up.
pub struct Shown {
    pub origin: Origin,
    pub reading: Rc<Reading>,
    pub boss_phase: usize,
    pub runtime: MonsterRuntime,
    pub rig: Arc<MonsterRig>,
}

/// What changes with time.
#[derive(Clone, Default, PartialEq)]
pub struct Now {
    pub t_ms: i64,
    pub t_in_cycle_ms: i64,
    pub playing: bool,
    pub lod: Option<Lod>,
    /// `None` in a model's own clip.
    pub state: Option<State>,
    pub play: Option<(MoveId, Phase, ActionId)>,
    pub interruptible: bool,
    pub cycle: i64,
}

#[derive(Clone, PartialEq)]
pub struct Alert {
    pub text: String,
    /// Valid names near a wrong one, each with the link that it would make.
    pub fixes: Vec<(String, String)>,
    /// What failed is a newer version of the monster that is shown, and not some other file.
    pub is_about_shown: bool,
}

#[derive(Clone, Copy)]
pub struct Ui {
    pub(super) screen: Signal<Screen>,
    pub(super) sheet: Signal<Sheet>,
    pub(super) shown: Signal<Option<Rc<Shown>>>,
    pub(super) program: Signal<Option<Rc<Program>>>,
    pub(super) now: Signal<Now>,
    pub(super) settings: Signal<Settings>,
    /// The picked joint or socket, and where it is.
    pub(super) marker: Signal<Option<(Marker, [f32; 3])>>,
    pub(super) stats: Signal<Stats>,
    pub(super) loading: Signal<bool>,
    /// The address that a slow load is waiting for.
    pub(super) awaited: Signal<Option<String>>,
    /// It is set whenever the keyboard turns out to have another layout.
    pub keys_renamed: Signal<()>,
    /// The browser has refused to promise that it keeps its storage.
    pub may_be_cleared: Signal<bool>,
    pub(super) alert: Signal<Option<Alert>>,
    pub(super) notices: Signal<Vec<String>>,
    pub dragging: Signal<bool>,
    pub(super) sound: Signal<bool>,
    pub(super) reduced_motion: Signal<bool>,
    /// What is being checked or was last, and the last finished report with what it is about.
    pub(super) audited: Signal<Option<Rc<Reading>>>,
    pub(super) report: Signal<Option<(Rc<Reading>, Rc<Report>)>>,
    pub(super) judged: Signal<Option<Rc<Judged>>>,
    /// The text in the source tab, to the last keystroke.
    pub text: Signal<String>,
    pub source: Signal<Source>,
    pub guide: Signal<Guide>,
    /// The line to go to when the source tab opens.
    pub(super) wanted_line: Signal<Option<usize>>,
    pub(super) standing: Signal<Option<Standing>>,
    pub(super) history: Signal<Rc<History>>,
    pub(super) panels: Signal<Rc<Node>>,
}

pub(super) fn set_if_changed<T: PartialEq + Clone>(signal: Signal<T>, value: &T) {
    if signal.with_untracked(|old| old != value) {
        signal.set(value.clone());
    }
}

impl Ui {
    pub(super) fn new() -> Self {
        Self {
            screen: create_signal(Screen::Bare),
            sheet: create_signal(Sheet::None),
            shown: create_signal(None),
            program: create_signal(None),
            now: create_signal(Now::default()),
            settings: create_signal(Settings::default()),
            marker: create_signal(None),
            stats: create_signal(Stats::default()),
            loading: create_signal(false),
            awaited: create_signal(None),
            keys_renamed: create_signal(()),
            may_be_cleared: create_signal(false),
            alert: create_signal(None),
            notices: create_signal(Vec::new()),
            dragging: create_signal(false),
            sound: create_signal(false),
            reduced_motion: create_signal(false),
            audited: create_signal(None),
            report: create_signal(None),
            judged: create_signal(None),
            text: create_signal(String::new()),
            source: create_signal(Source::default()),
            guide: create_signal(Guide::default()),
            wanted_line: create_signal(None),
            standing: create_signal(None),
            history: create_signal(Rc::default()),
            panels: create_signal(Rc::default()),
        }
    }

    pub fn is_in_game(self) -> bool {
        self.screen.get_untracked() == Screen::Game
    }

    pub fn is_on_title(self) -> bool {
        self.screen.get_untracked() == Screen::Title
    }

    /// The import tab is there only for a model, or for a link that asks for it.
    pub(super) fn offers(self, tab: Tab) -> bool {
        let has_model = || self.shown.with(|it| it.as_ref().is_some_and(|it| it.reading.import.is_some()));
        tab != Tab::Import || has_model() || self.settings.with(|it| it.tab == tab)
    }

    pub fn is_loading(self) -> bool {
        self.loading.get_untracked()
    }

    /// Nothing is loading, and the last load did not fail: the address is that of what is shown.
    pub fn is_at_rest(self) -> bool {
        !self.is_loading() && self.alert.with_untracked(Option::is_none)
    }

    pub fn is_waiting_for_network(self) -> bool {
        self.awaited.with_untracked(Option::is_some)
    }

    pub fn show_awaited(self, url: Option<String>) {
        set_if_changed(self.awaited, &url);
    }

    pub(super) fn key_names(self, codes: &[&str]) -> String {
        self.keys_renamed.track();
        crate::input::layout::key_names(codes)
    }

    /// What the user has typed that is not in the monster on the stage, as a sentence.
    pub fn left_out(self) -> Option<&'static str> {
        if self.source.with_untracked(|source| !source.problems.is_empty()) {
            return Some("The text in Source does not load, so this is of the last text that did.");
        }
        self.refused_correction()
    }

    pub fn refused_correction(self) -> Option<&'static str> {
        let is_refused = self.guide.with_untracked(|guide| !guide.refusals.is_empty());
        is_refused.then_some("Your last correction was refused, and is not in it.")
    }

    pub fn show_game(self) {
        self.panels.set(Rc::default());
        self.screen.set(Screen::Game);
    }

    pub fn show_panels(self, game: &str, panels: Node) {
        let title = format!("{game} · Menagerie");
        if dom::document().title() != title {
            dom::document().set_title(&title);
        }
        set_if_changed(self.panels, &Rc::new(panels));
    }

    pub fn show_viewer(self, viewer: &Viewer, is_new_subject: bool, on_title: bool) {
        let subject = viewer.subject();
        if is_new_subject {
            let (origin, runtime, rig) = (subject.origin.clone(), subject.runtime.clone(), subject.rig().clone());
            self.shown.set(Some(Rc::new(Shown {
                origin,
                reading: subject.reading.clone(),
                boss_phase: subject.boss_phase,
                runtime,
                rig,
            })));
        }
        let screen = if viewer.settings.ui { Screen::Viewer } else { Screen::Bare };
        set_if_changed(self.screen, &if on_title { Screen::Title } else { screen });
        let name = subject.definition().display_name();
        dom::document().set_title(&if on_title { "Menagerie".to_owned() } else { format!("{name} · Menagerie") });
        self.show_program(viewer);
        self.show_frame(viewer);
    }

    pub fn show_program(self, viewer: &Viewer) {
        self.history.set(Rc::default());
        self.program.set(Some(Rc::new(viewer.playback.program.clone())));
    }

    pub fn show_frame(self, viewer: &Viewer) {
        // Nobody can see the panels, so they are spared the work.
        if self.screen.get_untracked() != Screen::Viewer {
            return;
        }
        let (playback, sample) = (&viewer.playback, viewer.playback.sample());
        let mut now = Now {
            t_ms: playback.t_ms(),
            t_in_cycle_ms: playback.t_in_cycle_ms(),
            playing: playback.is_playing(),
            lod: Some(viewer.lod()),
            state: sample.map(|it| it.state),
            play: sample.and_then(|it| Some((it.attack.or(it.action)?.clone(), it.phase?, it.action_id?))),
            interruptible: sample.is_some_and(|it| it.interruptible),
            cycle: sample.map_or(0, |it| it.cycle),
        };
        if let Some(fight) = playback.bout().map(|bout| bout.fight()) {
            let (actor, monster) = (fight.actor(Side::Monster), fight.definition(Side::Monster));
            let id = actor.span().play.and_then(|play| monster.timing(play)).map(|it| it.id.clone());
            (now.state, now.play) =
                (Some(actor.state()), id.and_then(|id| Some((id, actor.span().phase()?, actor.action_id()?))));
            if self.program.with_untracked(|it| it.as_ref().map(|it| it.duration_ms()))
                != Some(playback.program.duration_ms())
            {
                self.show_program(viewer);
            }
        }
        self.show_bout(playback.bout(), playback.is_playing());
        set_if_changed(self.now, &now);
        set_if_changed(self.settings, &viewer.settings);
        set_if_changed(self.marker, &viewer.marker.map(|marker| (marker, viewer.locate(marker).into())));
    }

    pub fn show_preferences(self, sound: bool, reduced_motion: bool) {
        set_if_changed(self.sound, &sound);
        set_if_changed(self.reduced_motion, &reduced_motion);
    }

    /// Whether a tab that changes the file is open.
    pub fn can_undo(self) -> bool {
        self.settings.with_untracked(|settings| matches!(settings.tab, Tab::Source | Tab::Balance | Tab::Import))
    }

    pub fn show_stats(self, stats: &Stats) {
        set_if_changed(self.stats, stats);
    }

    pub fn show_loading(self) {
        self.loading.set(true);
        self.show_awaited(None);
    }

    /// `link` is the text that was followed.
    pub fn show_outcome(self, outcome: &Result<Vec<String>, Failure>, link: &str, has_viewer: bool) {
        self.loading.set(false);
        self.show_awaited(None);
        self.show_notices(outcome.as_ref().cloned().unwrap_or_default());
        self.alert.set(outcome.as_ref().err().map(|failure| Alert {
            text: failure.to_string(),
            fixes: fixes(failure, link),
            is_about_shown: self.shown.get_clone_untracked().is_some_and(|shown| is_about(&shown, failure, link)),
        }));
        // With nothing to show, the gallery and the Open button are the way on.
        if !has_viewer {
            self.screen.set(Screen::Viewer);
        }
    }

    pub fn show_notices(self, notices: Vec<String>) {
        set_if_changed(self.notices, &notices);
    }

    /// Says that something was done. With warnings, that stays until it is dismissed.
    pub fn confirm(self, done: &str, warnings: Vec<String>) {
        if warnings.is_empty() {
            self.flash(done)
        } else {
            self.show_notices([vec![done.to_owned()], warnings].concat())
        }
    }

    /// A notice that goes by itself.
    pub fn flash(self, text: &str) {
        let notices = vec![text.to_owned()];
        self.show_notices(notices.clone());
        dom::after(FLASH_MS, move || {
            if self.notices.with_untracked(|shown| *shown == notices) {
                self.notices.set(Vec::new());
            }
        });
    }

    pub(super) fn describe_stage(self) -> String {
        let name = self.shown.with(|shown| shown.as_ref().map(|it| it.runtime.definition().display_name().to_owned()));
        name.map_or_else(|| "An empty stage".to_owned(), |name| format!("{name} on the stage"))
    }
}

fn fixes(failure: &Failure, link: &str) -> Vec<(String, String)> {
    let Failure::Open(OpenError::Link(LinkError::Unknown { key, unknown })) = failure else { return Vec::new() };
    unknown.nearest.iter().map(|name| (name.clone(), Link::corrected(link, key, &unknown.given, name))).collect()
}

fn is_about(shown: &Shown, failure: &Failure, link: &str) -> bool {
    let file = match failure {
        Failure::Open(OpenError::Definition(error)) => &error.problems[0].at.file,
        Failure::Open(OpenError::File { path, .. } | OpenError::Model { path, .. } | OpenError::Rig { path, .. }) => {
            path
        }
        _ => return false,
    };
    let is_same_origin = Link::parse(link).is_ok_and(|(link, _)| link.origin.as_ref() == Some(&shown.origin));
    is_same_origin || (*file == shown.reading.path && file != Reading::PACKED)
}
