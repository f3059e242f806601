//! Listens to the buttons and fields of the panels. The listeners are on the window, so patching never touches them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use menagerie_shell::input::{Event, PanelEvent, PanelPointer, PointerPhase};
use menagerie_shell::panel::Listen;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, MouseEvent, PointerEvent};

use super::Ears;
use crate::panels::{Listener, field_value};
use crate::{dom, files};

/// A pointer that has come down on an element which follows it.
#[derive(Clone)]
struct Grip {
    listener: Listener,
    /// Where it came down, in CSS pixels from the window's left.
    from_x: f32,
}

pub fn install(ears: &Ears) {
    let window = dom::window();
    ears.first("pointerdown", |ears, event: PointerEvent| {
        ears.mailbox.send(Event::PointerDown { spot: spot(&event), at_ms: event.time_stamp() });
    });
    ears.first("pointerup", |ears, event: PointerEvent| {
        _ = ears.mailbox.send(Event::PointerUp { at_ms: event.time_stamp() })
    });
    ears.on(&window, "click", click);
    ears.on(&window, "change", change);
    ears.on(&window, "input", |ears, event: web_sys::Event| {
        if let Some(Listener { element, dom }) = listener(ears, &event, Listen::Typing) {
            ears.mailbox.send(Event::Panel { element, event: PanelEvent::Typed(field_value(&dom)) });
        }
    });
    ears.first("scroll", |ears, event: web_sys::Event| {
        if let Some(Listener { element, dom }) = listener(ears, &event, Listen::Scroll) {
            ears.mailbox.send(Event::Panel { element, event: PanelEvent::Scrolled(dom.scroll_top()) });
        }
    });
    follow_pointers(ears);
    release_focus_after_pointing();
}

/// Has a field that is being typed in give up its value, which it does when it loses the focus.
pub fn commit_field() {
    if let Some(field) = dom::find("input:focus") {
        let _ = field.blur();
    }
}

fn listener(ears: &Ears, event: &web_sys::Event, kind: Listen) -> Option<Listener> {
    ears.browser.panels.listener(&dom::target(event)?, kind)
}

fn spot(event: &MouseEvent) -> Vec2 {
    Vec2::new(event.client_x() as f32, event.client_y() as f32)
}

fn click(ears: &Ears, event: MouseEvent) {
    let Some(Listener { element, .. }) = listener(ears, &event, Listen::Click) else { return };
    let is_for_browser = element.tag == "a" && (event.ctrl_key() || event.meta_key() || event.shift_key());
    if !is_for_browser {
        event.prevent_default();
        // Safari leaves a field the focus when a button is pressed.
        commit_field();
        ears.mailbox.send(Event::Click { element, at_ms: event.time_stamp(), by_pointer: event.detail() > 0 });
    }
}

fn change(ears: &Ears, event: web_sys::Event) {
    let Some(Listener { element, dom }) = listener(ears, &event, Listen::Change) else { return };
    if element.attribute("type") != Some("file") {
        ears.mailbox.send(Event::Panel { element, event: PanelEvent::Changed(field_value(&dom)) });
        return ears.browser.panels.restore_value(&dom);
    }
    let picker: HtmlInputElement = dom.unchecked_into();
    let chosen = files::listed(picker.files());
    // Choosing the same file again, after an edit, must count as a change.
    picker.set_value("");
    if !chosen.is_empty() {
        ears.mailbox.send(Event::Panel { element, event: PanelEvent::Files(chosen) });
    }
}

fn follow_pointers(ears: &Ears) {
    let grips: Rc<RefCell<BTreeMap<i32, Grip>>> = Rc::default();
    let phases = [
        ("pointerdown", PointerPhase::Down),
        ("pointermove", PointerPhase::Move),
        ("pointerup", PointerPhase::Up),
        ("pointercancel", PointerPhase::Cancel),
    ];
    for (name, phase) in phases {
        let grips = grips.clone();
        ears.on(&dom::window(), name, move |ears, event: PointerEvent| {
            let id = event.pointer_id();
            if phase == PointerPhase::Down
                && let Some(listener) = listener(ears, &event, Listen::Pointer)
            {
                let _ = listener.dom.set_pointer_capture(id);
                grips.borrow_mut().insert(id, Grip { listener, from_x: spot(&event).x });
            }
            let grip = match phase {
                PointerPhase::Down | PointerPhase::Move => grips.borrow().get(&id).cloned(),
                PointerPhase::Up | PointerPhase::Cancel => grips.borrow_mut().remove(&id),
            };
            if let Some(grip) = grip {
                let event = PanelEvent::Pointer(grip.pointer(phase, &event));
                ears.mailbox.send(Event::Panel { element: grip.listener.element, event });
            }
        });
    }
}

impl Grip {
    fn pointer(&self, phase: PointerPhase, event: &PointerEvent) -> PanelPointer {
        let bounds = dom::bounds(&self.listener.dom);
        let parent_width = self.listener.dom.parent_element().map_or(1, |parent| parent.client_width().max(1));
        PanelPointer {
            phase,
            place: (spot(event) - bounds.min) / (bounds.max - bounds.min).max(Vec2::ONE),
            travel: (spot(event).x - self.from_x) / parent_width as f32,
            shift: event.shift_key(),
        }
    }
}

/// A button or a drop-down that was used by pointer lets go of the focus, so that Space and the arrows drive the timeline
/// again. One that was reached by keyboard keeps it.
fn release_focus_after_pointing() {
    let is_pointing = Rc::new(Cell::new(false));
    for (name, is_pointer) in [("pointerdown", true), ("keydown", false)] {
        let is_pointing = is_pointing.clone();
        dom::listen(&dom::window(), name, move |_: web_sys::Event| is_pointing.set(is_pointer));
    }
    for (name, tag) in [("click", "button"), ("change", "select")] {
        let is_pointing = is_pointing.clone();
        dom::listen(&dom::window(), name, move |event: web_sys::Event| {
            let control = dom::target(&event).and_then(|target| target.closest(tag).ok()?);
            if let Some(control) = control.filter(|_| is_pointing.get()) {
                let _ = control.unchecked_ref::<HtmlElement>().blur();
            }
        });
    }
}
