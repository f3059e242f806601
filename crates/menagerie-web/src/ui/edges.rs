//! Handles on the timeline's edges, for retiming by hand while the source tab is open.

use menagerie_scene::{Program, Tab, duration_of_span};
use monster_definition::retime::Duration;
use monster_runtime::Span;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{button, div, span};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::Ui;
use super::timeline::{TRACK_ID, percent};
use super::widgets::{flag, live};
use crate::{dom, editor};

/// A drag or an arrow key moves an edge in steps of this many milliseconds; with Shift, of one.
const STEP_MS: i64 = 10;

/// Whether edges can be dragged: the text must be the one that the timeline came from.
pub fn are_shown(ui: Ui) -> bool {
    let has_text = ui.shown.with(|it| it.as_ref().is_some_and(|it| it.reading.written.is_some()));
    let is_track = ui.program.with(|it| it.as_ref().is_some_and(|it| it.timeline().is_some()));
    has_text && is_track && ui.settings.with(|it| it.tab == Tab::Source) && ui.source.with(|it| it.problems.is_empty())
}

/// The end of a span whose length is authored.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    span: Span,
    duration: Duration,
    /// Of the whole track.
    whole_ms: i64,
}

impl Edge {
    fn of(program: &Program, index: usize) -> Option<Self> {
        let span = *program.timeline()?.spans().get(index)?;
        Some(Self { span, duration: duration_of_span(program, index)?, whole_ms: program.duration_ms() })
    }

    fn label(self) -> &'static str {
        self.span.phase().map_or(self.span.state.as_str(), |phase| phase.as_str())
    }

    fn length_ms(self) -> i64 {
        i64::from(self.span.length_ms)
    }
}

/// A handle outlives each edit, so that a key that is held stays on it.
pub fn edges(ui: Ui, are_shown: ReadSignal<bool>) -> View {
    let indexes = create_selector(move || {
        let Some(program) = ui.program.get_clone().filter(|_| are_shown.get()) else { return Vec::new() };
        let count = program.timeline().map_or(0, |timeline| timeline.spans().len());
        (0..count).filter(|&index| Edge::of(&program, index).is_some()).collect()
    });
    let handles = view! { Keyed(list = indexes, key = |index| *index, view = move |index| handle(ui, index)) };
    div().class("edges").children(handles).into()
}

fn handle(ui: Ui, index: usize) -> View {
    let current = move || Edge::of(&*ui.program.get_clone()?, index);
    let Some(first) = untrack(current) else { return View::default() };
    let edge = create_selector(move || current().unwrap_or(first));
    // Where the pointer went down, and how far the edge has moved since.
    let (grabbed_at, by_ms) = (create_signal(None::<i32>), create_signal(0));
    create_effect(on(edge, move || by_ms.set(0)));
    let drag = move |event: PointerEvent| {
        let (length_ms, whole_ms) = (edge.get().length_ms(), edge.get().whole_ms);
        let Some(from) = grabbed_at.get() else { return };
        let moved_ms = f64::from(event.client_x() - from) * whole_ms as f64
            / f64::from(dom::element(TRACK_ID).client_width().max(1));
        let step_ms = if event.shift_key() { 1 } else { STEP_MS };
        by_ms.set((((length_ms as f64 + moved_ms) / step_ms as f64).round() as i64 * step_ms).max(1) - length_ms);
    };
    let nudge = move |event: KeyboardEvent| {
        let Some(way) = [("ArrowLeft", -1), ("ArrowRight", 1)].iter().find(|it| it.0 == event.key()).map(|it| it.1)
        else {
            return;
        };
        event.prevent_default();
        event.stop_propagation();
        editor::stretch(edge.get().duration, way * if event.shift_key() { 1 } else { STEP_MS });
    };
    button()
        .attr("aria-label", move || {
            format!("End of {}, span {index}: {} ms", edge.get().label(), edge.get().length_ms())
        })
        .title(move || format!("Drag, or use the arrow keys, to retime {}", edge.get().label()))
        .attr("data-held", move || flag(grabbed_at.get().is_some()))
        .style(move || format!("left: {:.3}%", percent(edge.get().span.end_ms() + by_ms.get(), edge.get().whole_ms)))
        .on(events::pointerdown, move |event: PointerEvent| {
            event
                .target()
                .into_iter()
                .for_each(|it| drop(it.unchecked_ref::<Element>().set_pointer_capture(event.pointer_id())));
            grabbed_at.set(Some(event.client_x()));
        })
        .on(events::pointermove, drag)
        .on(events::pointerup, move |_| {
            if grabbed_at.take().is_some() && by_ms.get() != 0 {
                editor::stretch(edge.get().duration, by_ms.get());
            }
        })
        .on(events::pointercancel, move |_| {
            grabbed_at.set(None);
            by_ms.set(0);
        })
        .on(events::keydown, nudge)
        .children(
            span()
                .children(live(move || format!("{} {} ms", edge.get().label(), edge.get().length_ms() + by_ms.get()))),
        )
        .into()
}
