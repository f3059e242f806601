//! Listeners on the window and the stage.

pub mod files;
mod keys;
pub mod layout;
pub mod pads;
mod pointer;
pub mod presses;
pub mod spar;

use std::cell::Cell;

pub use keys::shortcuts;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Element, Event, HtmlElement, ResizeObserver};

use crate::app::with_app;
use crate::command::{Command, send};
use crate::dom::{self, listen};
use crate::{address, navigate, ui};

pub fn install() {
    let window = dom::window();
    presses::install();
    layout::install();
    pads::install();
    keys::install(with_app(|app| app.ui));
    spar::install();
    pointer::install();
    watch_size();
    watch_pixel_ratio();
    files::accept_drops();
    listen(&window, "popstate", |_: Event| {
        address::forget_deferred();
        navigate::follow_address();
    });
    // A phone takes the sound away for a call or a lock, and may give it back only within a gesture.
    for name in ["pointerup", "keydown"] {
        listen(&window, name, |_: Event| with_app(|app| app.audio.resume()));
    }
    release_focus_after_pointing();
}

/// A button or menu that was used by pointer lets go of the focus, so that Space and the arrows drive the timeline
/// again. One that was reached by keyboard keeps it.
fn release_focus_after_pointing() {
    thread_local! {
        static POINTING: Cell<bool> = const { Cell::new(false) };
    }
    for (name, pointing) in [("pointerdown", true), ("keydown", false)] {
        listen(&dom::window(), name, move |_: Event| POINTING.set(pointing));
    }
    for (name, tag) in [("click", "button"), ("change", "select")] {
        listen(&dom::window(), name, move |event: Event| {
            let control = event.target().and_then(|it| it.dyn_into::<Element>().ok()?.closest(tag).ok()?);
            if let Some(control) = control.filter(|_| POINTING.get()) {
                let _ = control.unchecked_ref::<HtmlElement>().blur();
            }
        });
    }
}

fn watch_size() {
    let on_resize = Closure::<dyn Fn()>::new(|| send(Command::Measure)).into_js_value();
    if let Ok(observer) = ResizeObserver::new(on_resize.unchecked_ref()) {
        observer.observe(&dom::element(ui::VIEW_ID));
    }
}

/// Moving to another screen changes the ratio without a resize. A media query reports only leaving one value.
fn watch_pixel_ratio() {
    let window = dom::window();
    let Ok(Some(query)) = window.match_media(&format!("(resolution: {}dppx)", window.device_pixel_ratio())) else {
        return;
    };
    let on_change = Closure::once_into_js(|| {
        send(Command::Measure);
        watch_pixel_ratio();
    });
    let once = AddEventListenerOptions::new();
    once.set_once(true);
    let _ = query.add_event_listener_with_callback_and_add_event_listener_options(
        "change",
        on_change.unchecked_ref(),
        &once,
    );
}
