//! Above the timeline: play and step, what to play, and the time.

use menagerie_scene::{Playback, Program, Selection};
use monster_runtime::TrackId;
use sycamore::prelude::*;
use sycamore::web::tags::{HtmlButton, b, div, optgroup, path, span, svg};

use super::Ui;
use super::widgets::{action, each, entry, live, menu, segments, thousands};
use crate::command::{Command, commit};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 1.5, 2.0];
/// In the menu's values, what tells a clip from a track.
const CLIP: &str = "clip:";

pub fn transport(ui: Ui) -> View {
    let playing = create_selector(move || ui.now.with(|now| now.playing));
    let name = move || if playing.get() { "Pause" } else { "Play" };
    let shape = move || if playing.get() { "M2 1h4v12H2zM8 1h4v12H8z" } else { "M3 1l10 6-10 6z" };
    let play = action(svg().attr("viewBox", "0 0 14 14").children(path().attr("d", shape)), || {
        commit(Command::play(Playback::toggle))
    });
    let buttons = [
        step("Previous edge", "[", "M1 2h2v10H1zM13 2v10L4 7z", |it| it.step_edge(false)),
        step("Back a frame", "←", "M10 2L8.6.6 2.2 7l6.4 6.4L10 12 5 7z", |it| it.step_frame(false)),
        play.class("play").attr("aria-label", name).title("Play or pause (Space)"),
        step("Forward a frame", "→", "M4 2L5.4.6 11.8 7l-6.4 6.4L4 12l5-5z", |it| it.step_frame(true)),
        step("Next edge", "]", "M11 2h2v10h-2zM1 2v10l9-5z", |it| it.step_edge(true)),
    ];
    div()
        .class("transport")
        .children((segments("Playback", buttons), speed(ui), tracks(ui), fixtures(ui), readout(ui)))
        .into()
}

fn step(name: &'static str, key: &str, shape: &'static str, change: fn(&mut Playback)) -> HtmlButton {
    let icon = svg().attr("viewBox", "0 0 14 14").children(path().attr("d", shape));
    action(icon, move || commit(Command::play(change))).attr("aria-label", name).title(format!("{name} ({key})"))
}

fn speed(ui: Ui) -> View {
    let current = create_selector(move || ui.settings.with(|settings| settings.speed));
    // A link may give a speed that is not among the usual ones.
    let unusual = create_selector(move || Some(current.get()).filter(|speed| !SPEEDS.contains(speed)));
    let options = move || {
        let speeds = SPEEDS.into_iter().chain(unusual.get());
        each(speeds.map(|speed| entry(speed.to_string(), format!("{speed}×"), move || current.get() == speed)))
    };
    menu("Speed", options, |speed| commit(Command::set(move |settings| settings.speed = speed.parse().unwrap_or(1.0))))
        .into()
}

fn value_of(program: &Program) -> String {
    match program {
        Program::Track { id, .. } => id.to_string(),
        Program::Clip { name, .. } => format!("{CLIP}{name}"),
        Program::Bout { .. } => String::new(),
    }
}

fn tracks(ui: Ui) -> View {
    let current = create_selector(move || ui.program.with(|program| program.as_deref().map(value_of)));
    let option = move |value: String, label: String| {
        entry(value.clone(), label, move || current.with(|it| it.as_ref() == Some(&value)))
    };
    let options = move || {
        let shown = ui.shown.get_clone()?;
        let ids: Vec<String> = shown.runtime.track_ids().iter().map(TrackId::to_string).collect();
        let of_kind = |kind: &str| {
            ids.iter().filter(|id| id.starts_with(kind)).map(|id| option(id.clone(), id.clone())).collect()
        };
        let clips = shown.rig.clips().iter().map(|clip| option(format!("{CLIP}{}", clip.name), clip.name.clone()));
        let groups: [(&str, Vec<View>); 6] = [
            ("Clips", clips.collect()),
            ("Movesets", of_kind("moveset.")),
            ("Attacks", of_kind("attack.")),
            ("Actions", of_kind("action.")),
            ("States", of_kind("state.")),
            ("Scenarios", of_kind("scenario.")),
        ];
        let filled = groups.into_iter().filter(|(_, options)| !options.is_empty());
        let ring = move || ui.is_in_ring().then(|| entry(String::new(), "Sparring ring".to_owned(), || true));
        Some(View::from((ring, each(filled.map(|(name, options)| optgroup().attr("label", name).children(options))))))
    };
    let choose = |value: String| {
        let clip = value.strip_prefix(CLIP).map(|name| Selection::Clip(name.to_owned()));
        commit(Command::Select(clip.unwrap_or(Selection::Track(value))));
    };
    menu("What to play", options, choose).class("pick").into()
}

/// The fixtures of the track that is playing. It names the one at the playhead, however that was reached.
fn fixtures(ui: Ui) -> View {
    let frozen_at = create_selector(move || ui.now.with(|now| (!now.playing).then_some(now.t_ms)));
    let options = move || {
        let fixtures = match ui.shown.get_clone().zip(ui.program.get_clone().as_deref()) {
            Some((shown, Program::Track { id, .. })) => shown.runtime.fixtures_of(id),
            _ => Vec::new(),
        };
        let times: Vec<i64> = fixtures.iter().map(|fixture| fixture.t_ms).collect();
        let prompt = if times.is_empty() { "No fixtures" } else { "Freeze a fixture…" };
        let none = entry(String::new(), prompt.to_owned(), move || frozen_at.get().is_none_or(|t| !times.contains(&t)));
        (
            none,
            each(fixtures.into_iter().map(|it| entry(it.id.clone(), it.id, move || frozen_at.get() == Some(it.t_ms)))),
        )
    };
    let choose = |id: String| {
        if !id.is_empty() {
            commit(Command::Select(Selection::Fixture(id)));
        }
    };
    menu("Fixture: a named, frozen millisecond", options, choose)
        .class("pick fixture")
        .bool_attr("hidden", move || ui.is_in_ring())
        .into()
}

fn readout(ui: Ui) -> View {
    let tone = create_selector(move || ui.now.with(|now| now.state.map_or("clip", |state| state.as_str())));
    let doing = live(move || {
        // Reading one signal inside another's `with` can panic, so this takes a copy.
        ui.now.get_clone().play.map_or_else(|| tone.get().to_owned(), |(id, phase, _)| format!("{id} · {phase}"))
    });
    let action = live(move || {
        ui.now.with(|now| now.play.as_ref().map(|(.., id)| format!("action #{}", id.0)).unwrap_or_default())
    });
    let legend = span().class("legend muted").title("Hatched spans can be interrupted by broken posture");
    div()
        .class("readout")
        .bool_attr("hidden", move || ui.program.with(Option::is_none))
        .children((
            legend.bool_attr("hidden", move || ui.is_in_ring()).children((span().class("hatch"), "interruptible")),
            span().class("state").attr("data-tone", move || tone.get()).children(doing),
            span()
                .class("muted")
                .title("One playing of a move keeps one action ID over its three phases")
                .children(action),
            b().children(live(move || format!("{} ms", thousands(ui.now.with(|now| now.t_ms.unsigned_abs()))))),
        ))
        .into()
}
