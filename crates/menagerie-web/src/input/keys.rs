//! The keyboard.

use glam::Vec2;
use menagerie_scene::input::shortcut;
use menagerie_scene::{CameraChoice, Choice, Playback, Preset};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::layout::{key_name, key_names};
use super::{presses, spar};
use crate::command::{Command, send};
use crate::dom::{self, listen};
use crate::editor;
use crate::preferences::Preferences;
use crate::ui::Ui;

/// Each shortcut's keys, as this keyboard names them, and what it does.
pub fn shortcuts() -> [(String, &'static str); 14] {
    let ways = key_names(&spar::WAY_KEYS);
    [
        ("Space".to_owned(), "Play or pause"),
        ("← →".to_owned(), "Step a frame (1/60 s)"),
        ("Shift ← →".to_owned(), "Step 1 ms"),
        ("[ ]".to_owned(), "Jump between span edges"),
        ("Home End".to_owned(), "First or last millisecond"),
        ("1 to 5".to_owned(), "Choose a camera"),
        (format!("{ways}, or drag"), "Orbit"),
        (format!("Shift {ways}, or right-drag"), "Pan"),
        ("+ −, or the wheel".to_owned(), "Zoom"),
        ("Two fingers".to_owned(), "Pan and zoom"),
        ("M".to_owned(), "Sound on or off"),
        ("Ctrl Z, Ctrl Shift Z".to_owned(), "Undo or redo an edit"),
        (format!("{ways} in the ring"), "Move the hero"),
        (format!("{}, {} in the ring", key_name("KeyJ"), key_name("KeyK")), "Strike, dodge"),
    ]
}

/// In lengths of the view's shorter side.
const NUDGE: f32 = 0.03;
const ZOOM: f32 = 1.12;

pub fn install(ui: Ui) {
    listen(&dom::window(), "keydown", move |event: KeyboardEvent| {
        let has_focus = dom::document().active_element().is_some_and(|it| it.tag_name() != "BODY");
        if ui.is_on_title() && !has_focus && !event.repeat() && matches!(event.key().as_str(), " " | "Enter") {
            crate::ui::kit::choose(presses::of_key(), None);
        }
        if ui.is_in_game() || ui.is_on_title() {
            return;
        }
        if let Some(forward) = undo_key(&event).filter(|_| ui.can_undo()) {
            editor::step(forward);
        } else if !(ui.is_in_ring() && !is_taken(&event) && spar::key(&event, true)) {
            let Some(command) = command_for(&event) else { return };
            send(command);
        }
        event.prevent_default();
    });
    // A held key repeats, so the address waits for its release.
    listen(&dom::window(), "keyup", move |event: KeyboardEvent| {
        if !(spar::key(&event, false) && ui.is_in_ring()) && command_for(&event).is_some() {
            send(Command::Settle);
        }
    });
}

/// Whether it asks to redo, if it asks to undo or redo. A one-line field keeps its own undo.
fn undo_key(event: &KeyboardEvent) -> Option<bool> {
    let in_field = event.target().is_some_and(|it| it.has_type::<web_sys::HtmlInputElement>());
    let forward = match shortcut(&event.key(), &event.code()).as_str() {
        "z" => event.shift_key(),
        "y" => true,
        _ => return None,
    };
    ((event.ctrl_key() || event.meta_key()) && !event.alt_key() && !in_field).then_some(forward)
}

/// Whether the focused element has a use of its own for the key.
fn is_taken(event: &KeyboardEvent) -> bool {
    let owners =
        if event.key() == " " { "input, textarea, select, dialog, button" } else { "input, textarea, select, dialog" };
    let within = event.target().and_then(|it| it.dyn_into::<Element>().ok()?.closest(owners).ok()?);
    // Many layouts need AltGr, which shows as Ctrl with Alt, or Option to type a bracket.
    let is_bracket = matches!(event.key().as_str(), "[" | "]") && event.alt_key();
    within.is_some() || event.meta_key() || ((event.ctrl_key() || event.alt_key()) && !is_bracket)
}

fn command_for(event: &KeyboardEvent) -> Option<Command> {
    if is_taken(event) {
        return None;
    }
    let (code, shift) = (event.code(), event.shift_key());
    let key = shortcut(&event.key(), &code);
    let forward = matches!(key.as_str(), "arrowright" | "]" | "end");
    let nudge = |x: f32, y: f32| {
        let drag = Vec2::new(x, y) * NUDGE;
        Command::camera(move |orbit| if shift { orbit.panned(drag) } else { orbit.turned(drag) })
    };
    Some(match key.as_str() {
        " " | "m" if event.repeat() => Command::play(|_| ()),
        "m" => Command::Prefer(Preferences::toggle_sound),
        " " => Command::play(Playback::toggle),
        "arrowleft" | "arrowright" if shift => Command::play(move |it| it.step_ms(if forward { 1 } else { -1 })),
        "arrowleft" | "arrowright" => Command::play(move |it| it.step_frame(forward)),
        "[" | "]" => Command::play(move |it| it.step_edge(forward)),
        "home" | "end" => Command::play(move |it| it.scrub(if forward { 1.0 } else { 0.0 })),
        "+" | "=" => Command::camera(|orbit| orbit.zoomed(1.0 / ZOOM)),
        "-" => Command::camera(|orbit| orbit.zoomed(ZOOM)),
        // Directions and digits go by their place. On AZERTY a digit's key types something else.
        _ if code == "KeyA" => nudge(1.0, 0.0),
        _ if code == "KeyD" => nudge(-1.0, 0.0),
        _ if code == "KeyW" => nudge(0.0, 1.0),
        _ if code == "KeyS" => nudge(0.0, -1.0),
        typed => {
            let digit: usize = code.strip_prefix("Digit").unwrap_or(typed).parse().ok()?;
            let (preset, _) = *Preset::ALL.get(digit.checked_sub(1)?)?;
            Command::set(move |settings| settings.camera = CameraChoice::Preset(preset))
        }
    })
}
