//! Listens to the keyboard, and asks the browser for its layout.

use js_sys::{Map, Promise};
use menagerie_shell::input::{Code, Event, FocusedField, Keystroke, PanelEvent};
use menagerie_shell::panel::Listen;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::Ears;
use crate::dom;
use crate::mailbox::Mailbox;

// web-sys lacks the Keyboard Map API.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap)]
    fn layout_map() -> Result<Promise, JsValue>;
}

pub fn install(ears: &Ears) {
    ears.on(&dom::window(), "keydown", |ears, event: KeyboardEvent| {
        if key_down(ears, &event) {
            event.prevent_default();
        }
    });
    ears.on(&dom::window(), "keyup", |ears, event: KeyboardEvent| {
        if ears.mailbox.send(Event::KeyUp(keystroke(&event))) {
            event.prevent_default();
        }
    });
    spawn_local(report_layout(ears.mailbox.clone()));
}

/// Says whether the browser should leave the key alone.
fn key_down(ears: &Ears, event: &KeyboardEvent) -> bool {
    let key = keystroke(event);
    let Some(target) = dom::target(event) else { return ears.mailbox.send(Event::KeyDown(key)) };
    let arrow = match key.typed.as_str() {
        "ArrowLeft" => Some(-1),
        "ArrowRight" => Some(1),
        _ => None,
    };
    if let Some(direction) = arrow
        && let Some(listener) = ears.browser.panels.listener(&target, Listen::Arrows)
    {
        let event = PanelEvent::Arrow { direction, shift: key.shift };
        ears.mailbox.send(Event::Panel { element: listener.element, event });
        return true;
    }
    // A field of the view's controls hands the keys back to the stage once its value is entered.
    let is_entered = key.typed == "Enter" && dom::fits(&target, ".controls input");
    if is_entered || (key.typed == "Escape" && dom::fits(&target, "textarea")) {
        let _ = target.unchecked_ref::<HtmlElement>().blur();
    }
    // A key that is held on a button is one press, and must not click it again and again.
    let would_click_again =
        key.is_repeat && matches!(key.typed.as_str(), "Enter" | " ") && dom::fits(&target, "button, a");
    ears.mailbox.send(Event::KeyDown(key)) || would_click_again
}

fn keystroke(event: &KeyboardEvent) -> Keystroke {
    // A browser that fills in a form sends a bare event, with none of a key's fields.
    if !event.is_instance_of::<KeyboardEvent>() {
        return Keystroke::default();
    }
    Keystroke {
        code: code(&event.code()),
        typed: event.key(),
        shift: event.shift_key(),
        control: event.ctrl_key(),
        alt: event.alt_key(),
        meta: event.meta_key(),
        is_repeat: event.repeat(),
        at_ms: event.time_stamp(),
        focus: dom::target(event).map(|target| focused_field(&target)).unwrap_or_default(),
    }
}

fn code(name: &str) -> Code {
    name.parse().unwrap_or(Code::Unidentified)
}

fn focused_field(target: &Element) -> FocusedField {
    if dom::fits(target, "body, html") {
        FocusedField::Nothing
    } else if dom::fits(target, "input") {
        FocusedField::Line
    } else if dom::fits(target, "textarea, menagerie-code, select, dialog, dialog *") {
        FocusedField::Form
    } else if dom::fits(target, "button") {
        FocusedField::Button
    } else {
        FocusedField::Other
    }
}

/// Only some browsers tell the layout. In the others the shell learns it from the keys that are pressed.
async fn report_layout(mailbox: Mailbox) {
    let Ok(asking) = layout_map() else { return };
    let Ok(layout) = JsFuture::from(asking).await else { return };
    layout.unchecked_into::<Map>().for_each(&mut |typed, name| {
        let code = code(&name.as_string().unwrap_or_default());
        mailbox.send(Event::KeyLabel { code, typed: typed.as_string().unwrap_or_default() });
    });
}
