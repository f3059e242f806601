//! Handles on the timeline's edges, for retiming by hand while the source tab is open.

use menagerie_scene::{Program, Tab, duration_of_span};
use monster_definition::retime::Duration;
use monster_runtime::Span;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{button, div, span};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, PointerEvent};

use super::Ui;
use super::timeline::{TRACK_ID, percent};
use super::widgets::{each, flag, live};
use crate::{dom, editor};

/// A drag or an arrow key moves an edge in steps of this many milliseconds; with Shift, of one.
const STEP_MS: i64 = 10;

/// Whether edges can be dragged: the text must be the one that the timeline came from.
pub fn are_shown(ui: Ui) -> bool {
    let has_text = ui.shown.with(|it| it.as_ref().is_some_and(|it| it.reading.written.is_some()));
    let is_track = ui.program.with(|it| it.as_ref().is_some_and(|it| it.timeline().is_some()));
    has_text && is_track && ui.settings.with(|it| it.tab == Tab::Source) && ui.source.with(|it| it.problems.is_empty())
}

pub fn edges(ui: Ui, are_shown: ReadSignal<bool>) -> View {
    // An edit makes new handles, and the keyboard must stay on the one that it was moving.
    let focused = create_signal(None);
    let handles = move || {
        let program = ui.program.get_clone().filter(|_| are_shown.get())?;
        if let Some(index) = focused.get_untracked() {
            dom::after(0, move || refocus(index));
        }
        Some(untrack(|| handles(&program, focused)))
    };
    div().class("edges").children(handles).into()
}

fn refocus(index: usize) {
    let is_lost = dom::document().active_element().is_none_or(|it| it.tag_name() == "BODY");
    if let Some(handle) = dom::document().get_element_by_id(&format!("edge-{index}")).filter(|_| is_lost) {
        let _ = handle.unchecked_ref::<HtmlElement>().focus();
    }
}

fn handles(program: &Program, focused: Signal<Option<usize>>) -> View {
    let spans = program.timeline().map_or(&[][..], |timeline| timeline.spans()).iter().enumerate();
    each(spans.filter_map(|(index, span)| {
        Some(handle((index, *span), duration_of_span(program, index)?, program.duration_ms(), focused))
    }))
}

fn handle((index, it): (usize, Span), duration: Duration, whole_ms: i64, focused: Signal<Option<usize>>) -> View {
    let (label, length_ms) = (it.phase().map_or(it.state.as_str(), |phase| phase.as_str()), i64::from(it.length_ms));
    // Where the pointer went down, and how far the edge has moved since.
    let (grabbed_at, by_ms) = (create_signal(None::<i32>), create_signal(0));
    let drag = move |event: PointerEvent| {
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
        focused.set(Some(index));
        editor::stretch(duration, way * if event.shift_key() { 1 } else { STEP_MS });
    };
    button()
        .id(format!("edge-{index}"))
        .attr("aria-label", format!("End of {label}, span {index}: {length_ms} ms"))
        .title(format!("Drag, or use the arrow keys, to retime {label}"))
        .attr("data-held", move || flag(grabbed_at.get().is_some()))
        .style(move || format!("left: {:.3}%", percent(it.end_ms() + by_ms.get(), whole_ms)))
        .on(events::pointerdown, move |event: PointerEvent| {
            event
                .target()
                .into_iter()
                .for_each(|it| drop(it.unchecked_ref::<Element>().set_pointer_capture(event.pointer_id())));
            focused.set(None);
            grabbed_at.set(Some(event.client_x()));
        })
        .on(events::pointermove, drag)
        .on(events::pointerup, move |_| {
            if grabbed_at.take().is_some() && by_ms.get() != 0 {
                editor::stretch(duration, by_ms.get());
            }
        })
        .on(events::pointercancel, move |_| {
            grabbed_at.set(None);
            by_ms.set(0);
        })
        .on(events::keydown, nudge)
        .children(span().children(live(move || format!("{label} {} ms", length_ms + by_ms.get()))))
        .into()
}
