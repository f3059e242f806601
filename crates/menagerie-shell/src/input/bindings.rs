//! The actions that every game shares, and the keys and gamepad buttons that the player has bound to them.

use std::fmt;

use glam::Vec2;

use super::{Code, KeyboardLayout, PadButton};

/// A key, by its place on the keyboard, or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(Code),
    Pad(PadButton),
}

impl Control {
    /// Gives what the player's own keyboard or pad calls it.
    pub fn name(self, keyboard: &KeyboardLayout) -> String {
        match self {
            Self::Key(code) => keyboard.name(code),
            Self::Pad(button) => button.name(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pointer,
    Pad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Where a blow is being timed, it is the second button, which jumps.
    Up,
    Down,
    Left,
    Right,
    /// Makes a timed press, or takes the choice that has the focus.
    Act,
    Target,
    /// Opens the game's own page of what the player has.
    Party,
    Book,
    Map,
    Pause,
}

impl Action {
    pub const ALL: [Self; 10] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Act,
        Self::Target,
        Self::Party,
        Self::Book,
        Self::Map,
        Self::Pause,
    ];

    /// Gives its name in the settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "Up, or jump",
            Self::Down => "Down",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Act => "Press, or choose",
            Self::Target => "Next target",
            Self::Party => "Party",
            Self::Book => "Book",
            Self::Map => "Map",
            Self::Pause => "Pause, or back",
        }
    }

    /// Gives the way that it points on screen, with x to the right and y down, if it is a direction.
    pub fn direction(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            _ => None,
        }
    }

    fn default_controls(self) -> (Code, PadButton) {
        match self {
            Self::Up => (Code::KeyW, PadButton::UP),
            Self::Down => (Code::KeyS, PadButton::DOWN),
            Self::Left => (Code::KeyA, PadButton::LEFT),
            Self::Right => (Code::KeyD, PadButton::RIGHT),
            Self::Act => (Code::Space, PadButton::A),
            Self::Target => (Code::KeyE, PadButton::RIGHT_BUMPER),
            Self::Party => (Code::KeyP, PadButton::Y),
            Self::Book => (Code::KeyB, PadButton::X),
            Self::Map => (Code::KeyM, PadButton::SELECT),
            Self::Pause => (Code::Escape, PadButton::B),
        }
    }
}

/// Further controls for some actions. Each works unless the player has bound it to something else.
const SPARES: [(Control, Action); 8] = [
    (Control::Key(Code::ArrowUp), Action::Up),
    (Control::Key(Code::ArrowDown), Action::Down),
    (Control::Key(Code::ArrowLeft), Action::Left),
    (Control::Key(Code::ArrowRight), Action::Right),
    (Control::Key(Code::Enter), Action::Act),
    (Control::Pad(PadButton::START), Action::Pause),
    (Control::Pad(PadButton::unmapped(0)), Action::Act),
    (Control::Pad(PadButton::unmapped(1)), Action::Pause),
];

/// Each action has one key and one button. Both lists are in the order of [`Action::ALL`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    keys: [Code; Action::ALL.len()],
    buttons: [PadButton; Action::ALL.len()],
}

impl Default for Bindings {
    fn default() -> Self {
        let defaults = Action::ALL.map(Action::default_controls);
        Self { keys: defaults.map(|(key, _)| key), buttons: defaults.map(|(_, button)| button) }
    }
}

/// Writes the keys' codes and then the buttons' numbers, with spaces between, as [`Bindings::read`] takes them.
impl fmt::Display for Bindings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.keys.iter().map(Code::to_string);
        let buttons = self.buttons.iter().map(|PadButton(number)| number.to_string());
        formatter.write_str(&keys.chain(buttons).collect::<Vec<_>>().join(" "))
    }
}

impl Bindings {
    pub fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split(' ').collect();
        let (keys, buttons) = words.split_at_checked(Action::ALL.len())?;
        let keys: Vec<Code> = keys.iter().map(|code| code.parse().unwrap_or(Code::Unidentified)).collect();
        let buttons: Option<Vec<PadButton>> = buttons.iter().map(|number| number.parse().ok().map(PadButton)).collect();
        Some(Self { keys: keys.try_into().ok()?, buttons: buttons?.try_into().ok()? })
    }

    pub fn action(&self, control: Control) -> Option<Action> {
        let place = match control {
            Control::Key(code) => self.keys.iter().position(|&key| key == code),
            Control::Pad(pressed) => self.buttons.iter().position(|&button| button == pressed),
        };
        let spare = || SPARES.into_iter().find(|(spare, _)| *spare == control).map(|(_, action)| action);
        place.map(|place| Action::ALL[place]).or_else(spare)
    }

    /// Gives the action's button on a pad, and its key on any other device.
    pub fn control(&self, action: Action, device: Device) -> Control {
        match device {
            Device::Pad => Control::Pad(self.buttons[action as usize]),
            Device::Keyboard | Device::Pointer => Control::Key(self.keys[action as usize]),
        }
    }

    /// Binds a control to an action. Whatever had that control gets this action's old one, so none is left without.
    pub fn bind(&mut self, action: Action, control: Control) {
        match control {
            Control::Key(code) => swap_in(&mut self.keys, action as usize, code),
            Control::Pad(button) => swap_in(&mut self.buttons, action as usize, button),
        }
    }
}

fn swap_in<T: PartialEq>(bound: &mut [T], place: usize, control: T) {
    match bound.iter().position(|other| *other == control) {
        Some(other) => bound.swap(place, other),
        None => bound[place] = control,
    }
}
