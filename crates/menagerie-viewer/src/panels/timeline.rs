//! The timeline: coloured spans, the marks of interruptible ones, action IDs and the playhead.

use menagerie_shell::panel::{Listen, Node, group, text};
use monster_definition::State;
use monster_runtime::{ActionId, Span, Timeline};

use super::state::Memos;
use super::widgets::{percent, placed};
use super::{Context, edges, ring};
use crate::mode::Command;
use crate::scene::Program;

pub fn rail(context: Context<'_>, memos: &mut Memos) -> Node {
    let playback = &context.viewer.playback;
    let duration_ms = playback.program.duration_ms();
    let at_ms = context.now.t_in_cycle_ms;
    let spans = match playback.bout() {
        Some(bout) => ring::lanes(bout, duration_ms, context.host.revision(), memos),
        None => memos
            .spans
            .get((context.host.revision(), context.now.cycle), || spans(&playback.program, context.now.cycle)),
    };
    let playhead = text("div", "playhead", "").with("style", format!("left: {:.3}%", percent(at_ms, duration_ms)));
    let track = group("track", spans)
        .child(playhead.keyed("playhead"))
        .with("id", "track")
        .with("role", "slider")
        .with("tabindex", "0")
        .with("aria-label", "Time in milliseconds")
        .with("aria-valuemin", "0")
        .with("aria-valuemax", duration_ms.to_string())
        .with("aria-valuenow", at_ms.to_string())
        .on(&[Listen::Pointer], Command::Scrub);
    group("rail", [track, edges::edges(context), lane_of_before(context)])
        .state("data-editing", edges::are_shown(context))
}

/// Shows, on the same scale, the spans of the monster that is compared with.
fn lane_of_before(context: Context<'_>) -> Node {
    let before = context.viewer.shown_before().filter(|before| before.has_track);
    let Some(timeline) = before.and_then(|before| before.program.timeline()) else { return Node::Nothing };
    let duration_ms = context.viewer.playback.program.duration_ms();
    let bars = timeline.spans().iter().take_while(|span| span.start_ms < duration_ms).map(|span| {
        let label = span.phase().map_or(span.state.as_str(), |phase| phase.as_str());
        let runs_on = if span.end_ms() > duration_ms { " →" } else { "" };
        placed("span", span.start_ms, span.end_ms().min(duration_ms), duration_ms)
            .with("data-tone", span.state.as_str())
            .with("title", format!("Before, {label}: {} to {} ms", span.start_ms, span.end_ms() - 1))
            .child(text("span", "length", format!("before: {} ms{runs_on}", span.length_ms)))
    });
    group("before-lane", bars).keyed("before")
}

/// `cycle` counts the loops so far.
fn spans(program: &Program, cycle: i64) -> Vec<Node> {
    match program {
        Program::Clip { name, duration_ms, .. } => {
            vec![placed("span", 0, 1, 1).with("data-tone", "clip").holding(caption(name, *duration_ms))]
        }
        Program::Track { timeline, .. } => {
            let bars = timeline.spans().iter().flat_map(|span| bar_and_tick(span, timeline.duration_ms()));
            bars.chain(action_brackets(timeline, cycle)).collect()
        }
        Program::Bout { .. } => Vec::new(),
    }
}

fn caption(label: &str, length_ms: i64) -> [Node; 2] {
    [text("span", "label", label), text("span", "length", format!(" {length_ms} ms"))]
}

fn bar_and_tick(span: &Span, duration_ms: i64) -> [Node; 2] {
    let over_span = |class| placed(class, span.start_ms, span.end_ms(), duration_ms);
    let label = span.phase().map_or(span.state.as_str(), |phase| phase.as_str());
    let (class, not) = if span.interruptible { ("span interruptible", "") } else { ("span", "not ") };
    let bar = over_span(class)
        .with("data-tone", span.state.as_str())
        .with("title", format!("{label}: {} to {} ms, {not}interruptible", span.start_ms, span.end_ms() - 1))
        .holding(caption(label, span.length_ms.into()));
    [bar, over_span("tick").child(text("span", "", span.start_ms.to_string()))]
}

/// Puts a bracket over each move's phases, with the action ID that the move has in the current loop.
fn action_brackets(timeline: &Timeline, cycle: i64) -> impl Iterator<Item = Node> {
    let duration_ms = timeline.duration_ms();
    let moves = timeline.spans().chunk_by(|_, next| next.play.is_some() && next.state != State::Windup);
    moves.filter_map(move |phases| {
        let start_ms = phases[0].start_ms;
        let first = timeline.sample(start_ms);
        let name = first.attack.or(first.action)?;
        let action_id = timeline.sample(cycle * duration_ms + start_ms).action_id.map_or(0, |ActionId(id)| id);
        let bracket = placed("action", start_ms, phases.last()?.end_ms(), duration_ms);
        Some(bracket.child(text("b", "", name.to_string())).child(format!(" #{action_id}")))
    })
}
