//! The sparring ring's panels: the event log here, the stage's gauges and controls, and the timeline's lanes.

mod hud;
mod lanes;

use std::rc::Rc;

pub use hud::hud;
pub use lanes::lanes;
use menagerie_game::ring::{Bout, Entry, Fighter, Line, Recording, Side};
use menagerie_scene::{Selection, Tab};
use sycamore::prelude::*;
use sycamore::web::tags::{b, code, div, li, ol, p, span};

use super::Ui;
use super::state::set_if_changed;
use super::widgets::{action, decision, each, facts, flag, heading, live, thousands};
use crate::command::{Command, commit, send};
use crate::editor;

/// Lines of the log that are shown before and after the playhead.
const LINES: usize = 120;

/// What changes from frame to frame.
#[derive(Clone, PartialEq)]
pub struct Standing {
    seed: u32,
    fighters: [Fighter; 2],
    furthest_ms: i64,
    has_inputs: bool,
    /// Only while paused.
    hash: Option<u64>,
}

/// What changes only with an event.
#[derive(Default)]
pub struct History {
    /// Tells one state of the log from another.
    stamp: (usize, usize, Option<Entry>),
    /// Newest first, each with whether it is still to come.
    lines: Vec<(Line, bool)>,
    bars: Vec<lanes::Bar>,
}

impl Ui {
    pub(super) fn show_bout(self, bout: Option<&Bout>, is_playing: bool) {
        let standing = bout.map(|bout| Standing {
            seed: bout.seed(),
            fighters: Side::BOTH.map(|side| Fighter::of(bout.fight(), side)),
            furthest_ms: bout.furthest_ms(),
            has_inputs: !bout.recording().inputs().is_empty(),
            hash: (!is_playing).then(|| bout.fight().hash()),
        });
        set_if_changed(self.standing, &standing);
        let Some(bout) = bout else { return };
        let (log, now) = (bout.whole_log(), bout.log().len());
        let stamp = (log.len(), now, log.last().cloned());
        if self.history.with_untracked(|it| it.stamp != stamp) {
            let lines_of = |entries: &mut dyn Iterator<Item = &Entry>, is_ahead: bool| -> Vec<(Line, bool)> {
                entries.filter_map(|entry| Some((Line::of(entry, bout.fight())?, is_ahead))).take(LINES).collect()
            };
            let mut lines = lines_of(&mut log[now..].iter(), true);
            lines.reverse();
            lines.extend(lines_of(&mut log[..now].iter().rev(), false));
            self.history.set(Rc::new(History { stamp, lines, bars: lanes::bars(bout) }));
        }
    }

    pub fn is_in_ring(self) -> bool {
        self.program.with(|it| matches!(it.as_deref(), Some(menagerie_scene::Program::Bout { .. })))
    }
}

/// Says whether what is shown is a monster. A bare model is sent to the Import tab instead.
pub fn can_fight(ui: Ui) -> bool {
    let is_bare = ui.shown.with_untracked(|shown| shown.as_ref().is_some_and(|shown| shown.reading.written.is_none()));
    if is_bare {
        ui.flash("A bare model cannot fight. Make it a monster first.");
        commit(Command::set(|settings| settings.tab = Tab::Import));
    }
    !is_bare
}

/// A new bout, which waits for the player's first move.
pub fn start(ui: Ui) {
    editor::when_settled(move || {
        if can_fight(ui) {
            begin_bout(ui);
        }
    });
}

fn begin_bout(ui: Ui) {
    // On a phone, the ring needs the whole stage.
    if ui.settings.with_untracked(|it| it.tab == Tab::Import) {
        ui.sheet.set(super::state::Sheet::None);
    }
    let seed = ui.standing.with_untracked(|it| it.as_ref().map_or(1, |it| it.seed.wrapping_add(1)));
    send(Command::Select(Selection::Bout { seed, recording: Recording::default(), until_ms: 0 }));
    send(Command::play(|playback| playback.seek(0)));
    commit(Command::set(|it| it.tab = if it.tab == Tab::Source { it.tab } else { Tab::Ring }));
}

/// Into the ring, and out again.
pub fn switch(ui: Ui) -> View {
    let press = move || if ui.is_in_ring() { commit(Command::Select(Selection::Default)) } else { start(ui) };
    decision("Spar", press)
        .attr("aria-pressed", move || flag(ui.is_in_ring()))
        .class("spar")
        .title("Fight this monster in the ring")
        .into()
}

pub fn tab(ui: Ui) -> View {
    let is_in_ring = create_selector(move || ui.is_in_ring());
    let about = "Move the hero, dodge and strike while the monster runs its real brain. Pillars block sight and blows.";
    let content = move || match is_in_ring.get() {
        true => untrack(|| log(ui)),
        false => (p().class("about").children(about), decision("Start a bout", move || start(ui))).into(),
    };
    div().class("ring").children(content).into()
}

fn log(ui: Ui) -> View {
    let read = move |text: fn(&Standing) -> String| {
        live(move || ui.standing.with(|it| it.as_ref().map(text).unwrap_or_default()))
    };
    let hash = read(|it| it.hash.map_or_else(|| "pause to read".to_owned(), |hash| format!("{hash:016x}")));
    let about =
        facts([("Seed", Some(read(|it| it.seed.to_string()))), ("State hash", Some(code().children(hash).into()))]);
    let lines = move || {
        let history = ui.history.get_clone();
        let empty =
            history.lines.is_empty().then(|| View::from(li().class("muted").children("Nothing has happened yet.")));
        (each(history.lines.iter().map(|(it, is_ahead)| line(it, *is_ahead))), empty)
    };
    let tools = div().class("row tools").children((
        decision("New bout", move || start(ui)),
        span().class("muted").children("The browser's Back returns to this one."),
    ));
    (tools, about, heading("Events"), ol().class("log").children(lines)).into()
}

fn line(it: &Line, is_ahead: bool) -> View {
    let words = if it.outcome.is_some() { b().children(it.text.clone()).into() } else { View::from(it.text.clone()) };
    let cells = (
        span().class("muted").children(thousands(it.t_ms.unsigned_abs())),
        span().class("muted").children(it.action_id.map(|id| format!("#{}", id.0)).unwrap_or_default()),
        span().children(words),
    );
    // A decision or a contact falls within its millisecond, and so shows at the next.
    let t_ms = it.t_ms + 1;
    let rewind =
        action(cells, move || commit(Command::play(move |playback| playback.seek(t_ms)))).title("Go to this moment");
    li().attr("data-ahead", flag(is_ahead)).attr("data-hero", flag(it.side == Side::Hero)).children(rewind).into()
}
