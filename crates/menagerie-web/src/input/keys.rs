//! The keyboard.

use glam::Vec2;
use menagerie_scene::{CameraChoice, Choice, Playback, Preset};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::spar;
use crate::command::{Command, send};
use crate::dom::{self, listen};
use crate::editor;
use crate::preferences::Preferences;
use crate::ui::Ui;

pub const SHORTCUTS: [(&str, &str); 14] = [
    ("Space", "Play or pause"),
    ("← →", "Step a frame (1/60 s)"),
    ("Shift ← →", "Step 1 ms"),
    ("[ ]", "Jump between span edges"),
    ("Home End", "First or last millisecond"),
    ("1 to 5", "Choose a camera"),
    ("W A S D, or drag", "Orbit"),
    ("Shift W A S D, or right-drag", "Pan"),
    ("+ −, or the wheel", "Zoom"),
    ("Two fingers", "Pan and zoom"),
    ("M", "Sound on or off"),
    ("Ctrl Z, Ctrl Shift Z", "Undo or redo an edit"),
    ("W A S D in the ring", "Move the hero"),
    ("J, K in the ring", "Strike, dodge"),
];

/// In lengths of the view's shorter side.
const NUDGE: f32 = 0.03;
const ZOOM: f32 = 1.12;

pub fn install(ui: Ui) {
    listen(&dom::window(), "keydown", move |event: KeyboardEvent| {
        let has_focus = dom::document().active_element().is_some_and(|it| it.tag_name() != "BODY");
        if ui.is_on_title() && !has_focus && !event.repeat() && matches!(event.key().as_str(), " " | "Enter") {
            crate::ui::kit::choose(None);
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
    let forward =
        [("z", event.shift_key()), ("y", true)].into_iter().find(|it| event.key().eq_ignore_ascii_case(it.0))?.1;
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
    let (key, shift) = (event.key().to_lowercase(), event.shift_key());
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
        "a" => nudge(1.0, 0.0),
        "d" => nudge(-1.0, 0.0),
        "w" => nudge(0.0, 1.0),
        "s" => nudge(0.0, -1.0),
        "+" | "=" => Command::camera(|orbit| orbit.zoomed(1.0 / ZOOM)),
        "-" => Command::camera(|orbit| orbit.zoomed(ZOOM)),
        digit => {
            let (preset, _) = *Preset::ALL.get(digit.parse::<usize>().ok()?.checked_sub(1)?)?;
            Command::set(move |settings| settings.camera = CameraChoice::Preset(preset))
        }
    })
}
