//! Every press in the page is noted here before anything acts on it, for the rule of [`Attention`].

use std::cell::{Cell, RefCell};

use glam::Vec2;
use menagerie_scene::input::{Attention, Control, Offer, Press};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent};

use crate::dom::{self, listen_first};

/// A click with no pointer is a key's if that went down within this long.
const KEY_CLICKS_WITHIN_MS: f64 = 1000.0;

thread_local! {
    static ATTENTION: RefCell<Attention> = RefCell::default();
    static LAST_POINTER: Cell<Option<Press>> = const { Cell::new(None) };
    static LAST_KEY: Cell<Option<Press>> = const { Cell::new(None) };
    /// The press on whose behalf the page itself is clicking a button.
    static CHOOSING: Cell<Option<Press>> = const { Cell::new(None) };
}

pub fn install() {
    listen_first("pointerdown", |event: PointerEvent| {
        let spot = Vec2::new(event.client_x() as f32, event.client_y() as f32);
        LAST_POINTER.set(Some(note(Control::Pointer(spot), event.time_stamp())));
    });
    listen_first("pointerup", |event: PointerEvent| {
        if let Some(press) = LAST_POINTER.get() {
            ATTENTION.with_borrow_mut(|attention| attention.release(press, event.time_stamp()));
        }
    });
    listen_first("keydown", |event: KeyboardEvent| {
        if !event.repeat() {
            LAST_KEY.set(Some(note(Control::Key(event.code()), event.time_stamp())));
        } else if clicks_a_button(&event) {
            // A key that is held is one press.
            event.prevent_default();
        }
    });
}

fn clicks_a_button(event: &KeyboardEvent) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    matches!(event.key().as_str(), "Enter" | " ")
        && target.is_some_and(|target| target.matches("button, a") == Ok(true))
}

/// For a gamepad's button, which sends no event.
pub fn note(control: Control, at_ms: f64) -> Press {
    ATTENTION.with_borrow_mut(|attention| attention.press(control, at_ms))
}

/// The press of the `keydown` that is being handled.
pub fn of_key() -> Press {
    LAST_KEY.get().unwrap_or_else(|| note(Control::Other, dom::now_ms()))
}

/// The press of the `pointerdown` that is being handled, or of the last.
pub fn of_pointer() -> Press {
    LAST_POINTER.get().unwrap_or_else(|| note(Control::Other, dom::now_ms()))
}

/// The press that led to a click.
pub fn behind(click: &MouseEvent) -> Press {
    if let Some(press) = CHOOSING.get() {
        return press;
    }
    if click.detail() > 0 {
        return of_pointer();
    }
    let key = LAST_KEY.take().filter(|press| click.time_stamp() - press.at_ms < KEY_CLICKS_WITHIN_MS);
    key.unwrap_or_else(|| note(Control::Other, click.time_stamp()))
}

/// Any click that `choose` makes is taken to be this press.
pub fn on_behalf_of(press: Press, choose: impl FnOnce()) {
    CHOOSING.set(Some(press));
    choose();
    CHOOSING.set(None);
}

pub fn show(offers: Vec<Offer>, now_ms: f64) {
    ATTENTION.with_borrow_mut(|attention| attention.show(offers, now_ms));
}

pub fn allows(press: Press, offer: &Offer) -> bool {
    ATTENTION.with_borrow_mut(|attention| attention.allows(press, offer))
}

pub fn navigate(press: Press) {
    ATTENTION.with_borrow_mut(|attention| attention.navigate(press));
}

pub fn is_stuck(press: Press) -> bool {
    ATTENTION.with_borrow(|attention| attention.is_stuck(press))
}
