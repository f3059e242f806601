//! The viewer's keyboard.

use glam::Vec2;
use menagerie_shell::Host;
use menagerie_shell::input::{Code, FocusedField, KeyboardLayout, Keystroke, shortcut};
use menagerie_shell::link::{Choice, Preset, Tab};

use super::{Command, DODGE_KEY, MOVE_KEYS, STRIKE_KEY, Setting, Step, ViewerMode};
use crate::scene::Direction;

/// One press of a key drags the camera this far, in lengths of the view's shorter side.
const NUDGE: f32 = 0.03;
/// One press of a key changes the camera's distance by this factor.
const ZOOM: f32 = 1.12;

/// What a key does.
enum KeyMeaning {
    Command(Command),
    /// Drags the camera by a share of the view's shorter side.
    Drag(Vec2),
    /// Multiplies the camera's distance.
    Zoom(f32),
    /// The key is a toggle that is being held, and acts only when it first goes down.
    Held,
}

/// Gives each shortcut's keys, as this keyboard names them, and what it does.
pub fn shortcuts(keyboard: &KeyboardLayout) -> [(String, &'static str); 14] {
    let moves = keyboard.names(&MOVE_KEYS);
    [
        ("Space".to_owned(), "Play or pause"),
        ("← →".to_owned(), "Step a frame (1/60 s)"),
        ("Shift ← →".to_owned(), "Step 1 ms"),
        ("[ ]".to_owned(), "Jump between span edges"),
        ("Home End".to_owned(), "First or last millisecond"),
        ("1 to 5".to_owned(), "Choose a camera"),
        (format!("{moves}, or drag"), "Orbit"),
        (format!("Shift {moves}, or right-drag"), "Pan"),
        ("+ −, or the wheel".to_owned(), "Zoom"),
        ("Two fingers".to_owned(), "Pan and zoom"),
        ("M".to_owned(), "Sound on or off"),
        ("Ctrl Z, Ctrl Shift Z".to_owned(), "Undo or redo an edit"),
        (format!("{moves} in the ring"), "Move the hero"),
        (format!("{}, {} in the ring", keyboard.name(STRIKE_KEY), keyboard.name(DODGE_KEY)), "Strike, dodge"),
    ]
}

impl ViewerMode {
    /// Says whether the key was the viewer's.
    pub(super) fn key_down(&mut self, key: &Keystroke, host: &mut Host) -> bool {
        let tab = self.viewer.as_ref().map(|viewer| viewer.settings.tab);
        let is_editing = matches!(tab, Some(Tab::Edit | Tab::Source | Tab::Balance | Tab::Import));
        if is_editing && let Some(command) = undo_or_redo(key) {
            self.run(command, host);
            return true;
        }
        if self.is_in_ring() && !is_taken(key) && self.press_ring_key(key, host) {
            return true;
        }
        match meaning(key) {
            Some(KeyMeaning::Command(command)) => self.run(command, host),
            Some(KeyMeaning::Drag(drag)) if key.shift => self.move_camera(host, |orbit| orbit.panned(drag)),
            Some(KeyMeaning::Drag(drag)) => self.move_camera(host, |orbit| orbit.turned(drag)),
            Some(KeyMeaning::Zoom(factor)) => self.move_camera(host, |orbit| orbit.zoomed(factor)),
            Some(KeyMeaning::Held) => {}
            None => return false,
        }
        true
    }

    /// A held key repeats, so the address waits for its release.
    pub(super) fn key_up(&mut self, key: &Keystroke, host: &mut Host) {
        let was_ring_key = self.release_ring_key(key.code, host) && self.is_in_ring();
        if !was_ring_key && meaning(key).is_some() {
            self.settle_picture(host);
        }
    }
}

/// A one-line field keeps its own undo.
fn undo_or_redo(key: &Keystroke) -> Option<Command> {
    if !(key.control || key.meta) || key.alt || key.focus == FocusedField::Line {
        return None;
    }
    match shortcut(&key.typed, key.code).as_str() {
        "z" if key.shift => Some(Command::Redo),
        "z" => Some(Command::Undo),
        "y" => Some(Command::Redo),
        _ => None,
    }
}

/// Says whether the browser or the focused element has a use of its own for the key.
fn is_taken(key: &Keystroke) -> bool {
    let is_used_by_field = match key.focus {
        FocusedField::Line | FocusedField::Form => true,
        FocusedField::Button => key.typed == " ",
        FocusedField::Nothing | FocusedField::Other => false,
    };
    // Many layouts need AltGr, which shows as Ctrl with Alt, or Option to type a bracket.
    let is_bracket = matches!(key.typed.as_str(), "[" | "]") && key.alt;
    is_used_by_field || key.meta || ((key.control || key.alt) && !is_bracket)
}

fn meaning(key: &Keystroke) -> Option<KeyMeaning> {
    if is_taken(key) {
        return None;
    }
    let step = |step| Some(KeyMeaning::Command(Command::Step(step)));
    let typed = shortcut(&key.typed, key.code);
    match (typed.as_str(), key.code) {
        (" " | "m", _) if key.is_repeat => Some(KeyMeaning::Held),
        ("m", _) => Some(KeyMeaning::Command(Command::ToggleSound)),
        (" ", _) => step(Step::PlayOrPause),
        ("arrowleft", _) if key.shift => step(Step::By(-1)),
        ("arrowright", _) if key.shift => step(Step::By(1)),
        ("arrowleft", _) => step(Step::Frame(Direction::Back)),
        ("arrowright", _) => step(Step::Frame(Direction::Forward)),
        ("[", _) => step(Step::Edge(Direction::Back)),
        ("]", _) => step(Step::Edge(Direction::Forward)),
        ("home", _) => step(Step::ToShare(0.0)),
        ("end", _) => step(Step::ToShare(1.0)),
        ("+" | "=", _) => Some(KeyMeaning::Zoom(1.0 / ZOOM)),
        ("-", _) => Some(KeyMeaning::Zoom(ZOOM)),
        // Directions and digits go by their place. On AZERTY a digit's key types something else.
        (_, Code::KeyA) => Some(KeyMeaning::Drag(Vec2::X * NUDGE)),
        (_, Code::KeyD) => Some(KeyMeaning::Drag(Vec2::NEG_X * NUDGE)),
        (_, Code::KeyW) => Some(KeyMeaning::Drag(Vec2::Y * NUDGE)),
        (_, Code::KeyS) => Some(KeyMeaning::Drag(Vec2::NEG_Y * NUDGE)),
        (typed, code) => {
            let digit: usize = code.to_string().strip_prefix("Digit").unwrap_or(typed).parse().ok()?;
            let &(preset, _) = Preset::ALL.get(digit.checked_sub(1)?)?;
            Some(KeyMeaning::Command(Command::Set(Setting::Camera(preset))))
        }
    }
}
