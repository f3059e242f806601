//! Listens to pointers on the picture, and to changes of its size.

use glam::Vec2;
use menagerie_shell::Page;
use menagerie_shell::input::{Event, StageEvent};
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, PointerEvent, ResizeObserver, WheelEvent};

use super::Ears;
use crate::dom;

/// A wheel that counts in lines moves this many pixels for each.
const PIXELS_A_LINE: f32 = 30.0;

pub fn install(ears: &Ears) {
    let view = dom::element(Page::VIEW_ID);
    let send = |ears: &Ears, event: StageEvent| _ = ears.mailbox.send(Event::Stage(event));
    ears.on(&view, "pointerdown", move |ears, event: PointerEvent| {
        let _ = dom::element(Page::VIEW_ID).set_pointer_capture(event.pointer_id());
        send(ears, StageEvent::Down { pointer: event.pointer_id(), spot: spot(&event), is_main: event.button() <= 0 });
    });
    ears.on(&view, "pointermove", move |ears, event: PointerEvent| {
        let pans = event.shift_key() || event.buttons() > 1;
        send(
            ears,
            StageEvent::Move { pointer: event.pointer_id(), spot: spot(&event), is_down: event.buttons() != 0, pans },
        );
    });
    for name in ["pointerup", "pointercancel"] {
        ears.on(&view, name, move |ears, event: PointerEvent| {
            send(ears, StageEvent::Up { pointer: event.pointer_id(), at_ms: event.time_stamp() })
        });
    }
    ears.on(&view, "pointerleave", move |ears, _: PointerEvent| send(ears, StageEvent::Leave));
    ears.on(&view, "contextmenu", |_, event: web_sys::Event| event.prevent_default());
    ears.on(&view, "wheel", move |ears, event: WheelEvent| {
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { PIXELS_A_LINE };
        send(ears, StageEvent::Wheel(event.delta_y() as f32 * unit));
    });

    let observing = ears.clone();
    let on_resize = Closure::<dyn Fn()>::new(move || report_size(&observing)).into_js_value();
    if let Ok(observer) = ResizeObserver::new(on_resize.unchecked_ref()) {
        observer.observe(&view);
    }
    watch_pixel_ratio(ears.clone());
}

/// Gives where a pointer is, in CSS pixels from the stage's top left.
fn spot(event: &PointerEvent) -> Vec2 {
    Vec2::new(event.client_x() as f32, event.client_y() as f32) - dom::bounds(&dom::element(Page::VIEW_ID)).min
}

fn report_size(ears: &Ears) {
    if ears.browser.measure_stage() {
        ears.mailbox.send(Event::Resized);
    }
}

/// Moving to another screen changes the ratio without a resize. A media query reports only the leaving of one value.
fn watch_pixel_ratio(ears: Ears) {
    let window = dom::window();
    let Ok(Some(query)) = window.match_media(&format!("(resolution: {}dppx)", window.device_pixel_ratio())) else {
        return;
    };
    let on_change = Closure::once_into_js(move || {
        report_size(&ears);
        watch_pixel_ratio(ears);
    });
    let once = AddEventListenerOptions::new();
    once.set_once(true);
    let _ = query.add_event_listener_with_callback_and_add_event_listener_options(
        "change",
        on_change.unchecked_ref(),
        &once,
    );
}
