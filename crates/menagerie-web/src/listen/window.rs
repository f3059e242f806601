//! Listens to the window itself: its history, its focus, being hidden or left, and files that are dropped on it.

use menagerie_shell::input::Event;
use web_sys::DragEvent;

use super::Ears;
use super::panels::commit_field;
use crate::mailbox::Mail;
use crate::{dom, files};

pub fn install(ears: &Ears) {
    let window = dom::window();
    ears.on(&window, "popstate", |ears, _: web_sys::Event| {
        ears.browser.address_bar.forget_deferred();
        ears.mailbox.post(Mail::AddressChanged);
    });
    ears.on(&window, "blur", |ears, _: web_sys::Event| _ = ears.mailbox.send(Event::Blur));
    ears.on(&dom::document(), "visibilitychange", |ears, _: web_sys::Event| {
        if dom::document().hidden() {
            hide(ears);
        }
    });
    ears.on(&window, "pagehide", |ears, _: web_sys::Event| {
        commit_field();
        hide(ears);
    });
    ears.on(&window, "beforeunload", |ears, event: web_sys::Event| {
        commit_field();
        if ears.mailbox.post(Mail::Leaving) {
            event.prevent_default();
        }
    });
    // A phone takes the sound away for a call or a lock, and may give it back only within a gesture.
    for name in ["pointerup", "keydown"] {
        ears.on(&window, name, |ears, _: web_sys::Event| ears.browser.audio.borrow().resume());
    }
    accept_drops(ears);
}

fn hide(ears: &Ears) {
    ears.mailbox.send(Event::Hidden);
    ears.browser.audio.borrow().sleep();
}

fn accept_drops(ears: &Ears) {
    let window = dom::window();
    ears.on(&window, "dragover", |ears, event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            ears.mailbox.send(Event::Dragging(true));
        }
    });
    ears.on(&window, "dragleave", |ears, event: DragEvent| {
        ears.mailbox.send(Event::Dragging(event.related_target().is_some() && has_files(&event)));
    });
    ears.on(&window, "drop", |ears, event: DragEvent| {
        ears.mailbox.send(Event::Dragging(false));
        if has_files(&event) {
            event.prevent_default();
            if let Some(chosen) = event.data_transfer().as_ref().and_then(files::dropped) {
                ears.mailbox.send(Event::Dropped(chosen));
            }
        }
    });
}

fn has_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
}
