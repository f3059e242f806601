//! The timeline: coloured spans, interrupt marks, action IDs and the playhead.

use std::rc::Rc;

use menagerie_scene::Program;
use monster_definition::State;
use monster_runtime::Timeline;
use sycamore::prelude::*;
use sycamore::web::events;
use sycamore::web::tags::{HtmlDiv, b, div, span};
use web_sys::PointerEvent;

use super::widgets::{each, flag, live};
use super::{Ui, edges, ring};
use crate::command::{Command, send};
use crate::dom;

pub const TRACK_ID: &str = "track";

pub fn rail(ui: Ui) -> View {
    let is_editing = create_selector(move || edges::are_shown(ui));
    div()
        .class("rail")
        .attr("data-editing", move || flag(is_editing.get()))
        .children((track(ui), edges::edges(ui, is_editing)))
        .into()
}

fn track(ui: Ui) -> View {
    let duration_ms = create_selector(move || ui.program.with(|it| it.as_ref().map_or(1, |it| it.duration_ms())));
    let at_ms = create_selector(move || ui.now.with(|now| now.t_in_cycle_ms));
    let spans = move || ui.program.get_clone().map(|program| spans(ui, program));
    let playhead =
        div().class("playhead").style(move || format!("left: {:.3}%", percent(at_ms.get(), duration_ms.get())));
    let dragging = create_signal(false);
    let release = move |_: PointerEvent| {
        if dragging.replace(false) {
            send(Command::Settle);
        }
    };
    div()
        .id(TRACK_ID)
        .class("track")
        .attr("role", "slider")
        .attr("tabindex", "0")
        .attr("aria-label", "Time in milliseconds")
        .attr("aria-valuemin", "0")
        .attr("aria-valuemax", move || duration_ms.get().to_string())
        .attr("aria-valuenow", move || at_ms.get().to_string())
        .on(events::pointerdown, move |event: PointerEvent| {
            let _ = dom::element(TRACK_ID).set_pointer_capture(event.pointer_id());
            dragging.set(true);
            scrub(&event);
        })
        .on(events::pointermove, move |event: PointerEvent| {
            if dragging.get() {
                scrub(&event);
            }
        })
        .on(events::pointerup, release)
        .on(events::pointercancel, release)
        .children((spans, playhead))
        .into()
}

fn scrub(event: &PointerEvent) {
    let bounds = dom::element(TRACK_ID).get_bounding_client_rect();
    let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width().max(1.0);
    send(Command::play(move |playback| playback.scrub(share)));
}

pub fn percent(ms: i64, duration_ms: i64) -> f64 {
    ms as f64 / duration_ms as f64 * 100.0
}

pub fn placed(class: &'static str, from_ms: i64, to_ms: i64, duration_ms: i64) -> HtmlDiv {
    let (left, width) = (percent(from_ms, duration_ms), percent(to_ms - from_ms, duration_ms));
    div().class(class).style(format!("left: {left:.3}%; width: {width:.3}%"))
}

fn words(label: String, length_ms: i64) -> View {
    (span().class("label").children(label), span().class("length").children(format!(" {length_ms} ms"))).into()
}

fn spans(ui: Ui, program: Rc<Program>) -> View {
    match &*program {
        Program::Clip { name, duration_ms, .. } => {
            placed("span", 0, 1, 1).attr("data-tone", "clip").children(words(name.clone(), *duration_ms)).into()
        }
        Program::Bout { duration_ms } => untrack(|| ring::lanes(ui, *duration_ms)),
        Program::Track { timeline, .. } => (bars(timeline), actions(ui, timeline, &program)).into(),
    }
}

fn bars(timeline: &Timeline) -> View {
    each(timeline.spans().iter().map(|it| {
        let place = |class: &'static str| placed(class, it.start_ms, it.end_ms(), timeline.duration_ms());
        let label = it.phase().map_or(it.state.as_str(), |phase| phase.as_str());
        let (class, note) = if it.interruptible { ("span interruptible", "") } else { ("span", "not ") };
        let bar = place(class)
            .attr("data-tone", it.state.as_str())
            .title(format!("{label}: {} to {} ms, {note}interruptible", it.start_ms, it.end_ms() - 1))
            .children(words(label.to_owned(), i64::from(it.length_ms)));
        (bar, place("tick").children(span().children(it.start_ms.to_string())))
    }))
}

/// A bracket over each move's phases, with the action ID that it has in the current loop.
fn actions(ui: Ui, timeline: &Timeline, program: &Rc<Program>) -> View {
    let (cycle, duration_ms) = (create_selector(move || ui.now.with(|now| now.cycle)), timeline.duration_ms());
    let moves = timeline.spans().chunk_by(|_, next| next.play.is_some() && next.state != State::Windup);
    each(moves.filter_map(|phases| {
        let (start_ms, program) = (phases[0].start_ms, program.clone());
        let sample = timeline.sample(start_ms);
        let name = sample.attack.or(sample.action)?.to_string();
        let id = live(move || {
            let id = program.timeline().and_then(|it| it.sample(cycle.get() * duration_ms + start_ms).action_id);
            format!(" #{}", id.map_or(0, |id| id.0))
        });
        Some(placed("action", start_ms, phases.last()?.end_ms(), duration_ms).children((b().children(name), id)))
    }))
}
