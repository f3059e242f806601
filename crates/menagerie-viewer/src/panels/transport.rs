//! The bar above the timeline: play and step, what to play, and the time.

use menagerie_shell::panel::{Node, button, drop_down, element, group, option, text};
use monster_runtime::{ActionId, TrackId};

use super::Context;
use super::now::CurrentMove;
use super::state::Memos;
use super::widgets::{segments, thousands};
use crate::mode::{Command, Step};
use crate::scene::{Direction, Program};

/// In the values of the drop-down of tracks, this tells a clip from a track.
pub const CLIP_PREFIX: &str = "clip:";
const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 1.5, 2.0];
/// The groups of the drop-down of tracks, each with the start of its tracks' IDs.
const TRACK_GROUPS: [(&str, &str); 5] = [
    ("Movesets", "moveset."),
    ("Attacks", "attack."),
    ("Actions", "action."),
    ("States", "state."),
    ("Scenarios", "scenario."),
];

pub fn transport(context: Context<'_>, memos: &mut Memos) -> Node {
    let (name, shape) =
        if context.now.is_playing { ("Pause", "M2 1h4v12H2zM8 1h4v12H8z") } else { ("Play", "M3 1l10 6-10 6z") };
    let play = step_button(name, "Space", shape, Step::PlayOrPause)
        .with("class", "play")
        .with("title", "Play or pause (Space)");
    let buttons = [
        step_button("Previous edge", "[", "M1 2h2v10H1zM13 2v10L4 7z", Step::Edge(Direction::Back)),
        step_button("Back a frame", "←", "M10 2L8.6.6 2.2 7l6.4 6.4L10 12 5 7z", Step::Frame(Direction::Back)),
        play,
        step_button("Forward a frame", "→", "M4 2L5.4.6 11.8 7l-6.4 6.4L4 12l5-5z", Step::Frame(Direction::Forward)),
        step_button("Next edge", "]", "M11 2h2v10h-2zM1 2v10l9-5z", Step::Edge(Direction::Forward)),
    ];
    let frozen_ms = if context.now.is_playing { None } else { Some(context.now.t_ms) };
    let build_pickers = || [speeds(context.settings().speed), tracks(context), fixtures(context, frozen_ms)];
    let pickers = memos.pickers.get((context.host.revision(), frozen_ms), build_pickers);
    group("transport", [segments("Playback", buttons)]).holding(pickers).child(readout(context))
}

/// `shape` is an SVG path in a box of 14 by 14.
fn step_button(name: &str, key: &str, shape: &str, step: Step) -> Node {
    let icon = element("svg").with("viewBox", "0 0 14 14").child(element("path").with("d", shape));
    button("", "", Command::Step(step)).child(icon).with("aria-label", name).with("title", format!("{name} ({key})"))
}

/// A link may give a speed that is not among the usual ones.
fn speeds(current: f32) -> Node {
    let mut speeds = SPEEDS.to_vec();
    if !speeds.contains(&current) {
        speeds.push(current);
    }
    let options = speeds.into_iter().map(|speed| option(speed.to_string(), format!("{speed}×")));
    drop_down("Speed", current.to_string(), Command::ChooseSpeed).holding(options)
}

fn tracks(context: Context<'_>) -> Node {
    let subject = context.subject();
    let (current, ring) = match &context.viewer.playback.program {
        Program::Track { id, .. } => (id.to_string(), Node::Nothing),
        Program::Clip { name, .. } => (format!("{CLIP_PREFIX}{name}"), Node::Nothing),
        Program::Bout { .. } if context.viewer.playback.horde().is_some() => (String::new(), option("", "Horde")),
        Program::Bout { .. } => (String::new(), option("", "Sparring ring")),
    };
    let clips = subject.rig().clips().iter().map(|clip| option(format!("{CLIP_PREFIX}{}", clip.name), &clip.name));
    let ids: Vec<String> = subject.runtime.track_ids().iter().map(TrackId::to_string).collect();
    let groups = TRACK_GROUPS.map(|(label, prefix)| {
        option_group(label, ids.iter().filter(|id| id.starts_with(prefix)).map(|id| option(id, id)).collect())
    });
    let chooser = drop_down("What to play", current, Command::ChooseTrack).with("class", "pick");
    chooser.holding([ring, option_group("Clips", clips.collect())]).holding(groups)
}

fn option_group(label: &str, options: Vec<Node>) -> Node {
    if options.is_empty() { Node::Nothing } else { element("optgroup").with("label", label).holding(options) }
}

/// Lists the fixtures of the track that is playing, and names the one at the playhead, however that was reached.
fn fixtures(context: Context<'_>, frozen_ms: Option<i64>) -> Node {
    let fixtures = match &context.viewer.playback.program {
        Program::Track { id, .. } => context.subject().runtime.fixtures_of(id),
        _ => Vec::new(),
    };
    let current = fixtures.iter().rfind(|fixture| Some(fixture.t_ms) == frozen_ms).map_or("", |fixture| &fixture.id);
    drop_down("Fixture: a named, frozen millisecond", current, Command::ChooseFixture)
        .with("class", "pick fixture")
        .flag("hidden", context.mode.is_in_ring())
        .child(option("", if fixtures.is_empty() { "No fixtures" } else { "Freeze a fixture…" }))
        .holding(fixtures.iter().map(|fixture| option(&fixture.id, &fixture.id)))
}

fn readout(context: Context<'_>) -> Node {
    let now = context.now;
    let tone = now.state.map_or("clip", |state| state.as_str());
    let mut doing = tone.to_owned();
    let mut action = String::new();
    if let Some(CurrentMove { id, phase, action_id: ActionId(number) }) = &now.current_move {
        doing = format!("{id} · {phase}");
        action = format!("action #{number}");
    }
    let legend = text("span", "legend muted", "")
        .with("title", "Hatched spans can be interrupted by broken posture")
        .flag("hidden", context.mode.is_in_ring())
        .child(text("span", "hatch", ""))
        .child("interruptible");
    let parts = [
        legend,
        text("span", "state", doing).with("data-tone", tone),
        text("span", "muted", action).with("title", "One playing of a move keeps one action ID over its three phases"),
        text("b", "", format!("{} ms", thousands(now.t_ms.unsigned_abs()))),
    ];
    group("readout", parts)
}
