//! Handles on the ends of the timeline's spans, for retiming by hand while the Source tab is open.

use menagerie_shell::link::Tab;
use menagerie_shell::panel::{Listen, Node, element, group, text};
use monster_definition::retime::Duration;
use monster_runtime::Span;

use super::Context;
use super::widgets::percent;
use crate::editor::duration_of_span;
use crate::mode::Command;
use crate::scene::Program;

/// The end of a span whose length is written in the file.
#[derive(Clone, Copy)]
pub struct Edge {
    span: Span,
    /// Which value of the file its length is.
    pub duration: Duration,
    /// The length of the whole track.
    pub track_ms: i64,
}

#[derive(Clone, Copy)]
pub struct DraggedEdge {
    /// The index of its span.
    pub index: usize,
    /// How far it has been moved. Later is positive.
    pub by_ms: i64,
    /// False once it has been dropped, while the edit is on its way to the stage.
    pub is_held: bool,
}

impl Edge {
    pub fn of(program: &Program, index: usize) -> Option<Self> {
        let span = *program.timeline()?.spans().get(index)?;
        Some(Self { span, duration: duration_of_span(program, index)?, track_ms: program.duration_ms() })
    }

    pub fn length_ms(self) -> i64 {
        i64::from(self.span.length_ms)
    }
}

/// Says whether edges can be dragged. The text must be the one that the timeline came from.
pub fn are_shown(context: Context<'_>) -> bool {
    let is_track = context.viewer.playback.program.timeline().is_some();
    is_track
        && matches!(context.settings().tab, Tab::Edit | Tab::Source)
        && context.file_name().is_some()
        && !context.editor.is_broken()
}

/// Each handle is keyed by its span, so that it keeps the focus through an edit.
pub fn edges(context: Context<'_>) -> Node {
    let program = &context.viewer.playback.program;
    let count = program.timeline().filter(|_| are_shown(context)).map_or(0, |timeline| timeline.spans().len());
    let handles = (0..count).filter_map(|index| {
        let dragged = context.mode.panels.dragged_edge.filter(|dragged| dragged.index == index);
        Some(handle(Edge::of(program, index)?, index, dragged))
    });
    group("edges", handles)
}

fn handle(edge: Edge, index: usize, dragged: Option<DraggedEdge>) -> Node {
    let label = edge.span.phase().map_or(edge.span.state.as_str(), |phase| phase.as_str());
    let by_ms = dragged.map_or(0, |dragged| dragged.by_ms);
    element("button")
        .keyed(index.to_string())
        .with("aria-label", format!("End of {label}, span {index}: {} ms", edge.length_ms()))
        .with("title", format!("Drag, or use the arrow keys, to retime {label}"))
        .state("data-held", dragged.is_some_and(|dragged| dragged.is_held))
        .with("style", format!("left: {:.3}%", percent(edge.span.end_ms() + by_ms, edge.track_ms)))
        .on(&[Listen::Pointer, Listen::Arrows], Command::MoveEdge(index))
        .child(text("span", "", format!("{label} {} ms", edge.length_ms() + by_ms)))
}
