//! The player's own settings, which the browser keeps.

use menagerie_game::timing::Aids;

use crate::input::layout::key_name;
use crate::input::pads::UNMAPPED;
use crate::storage;

/// A press can wait this long for the frame that hears of it.
const GRACE_MS: i64 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Volume,
    Music,
    Latency,
    Assist,
}

/// Its key in storage, its default, and its least and most.
const DIALS: [(&str, i32, i32, i32); 4] =
    [("volume", 80, 0, 100), ("music", 60, 0, 100), ("latency", 0, -200, 300), ("assist", 0, 0, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Act,
    Target,
    Party,
    Book,
    Map,
    Pause,
}

/// Its name, its key by place on the keyboard, and its button in a gamepad's standard layout.
pub const ACTIONS: [(Action, &str, &str, &str); 10] = [
    (Action::Up, "Up", "KeyW", "12"),
    (Action::Down, "Down", "KeyS", "13"),
    (Action::Left, "Left", "KeyA", "14"),
    (Action::Right, "Right", "KeyD", "15"),
    (Action::Act, "Press, or choose", "Space", "0"),
    (Action::Target, "Next target", "KeyE", "5"),
    (Action::Party, "Party", "KeyP", "3"),
    (Action::Book, "Book", "KeyB", "2"),
    (Action::Map, "Map", "KeyM", "8"),
    (Action::Pause, "Pause, or back", "Escape", "1"),
];

/// These work too, unless they are bound to something else.
const SPARES: [(Action, &str); 8] = [
    (Action::Up, "ArrowUp"),
    (Action::Down, "ArrowDown"),
    (Action::Left, "ArrowLeft"),
    (Action::Right, "ArrowRight"),
    (Action::Act, "Enter"),
    (Action::Pause, "9"),
    // The first two buttons of a pad whose layout is unknown.
    (Action::Act, "100"),
    (Action::Pause, "101"),
];

const BUTTONS: [&str; 16] = [
    "A",
    "B",
    "X",
    "Y",
    "LB",
    "RB",
    "LT",
    "RT",
    "Select",
    "Start",
    "L3",
    "R3",
    "Pad up",
    "Pad down",
    "Pad left",
    "Pad right",
];

pub struct Settings {
    dials: [i32; 4],
    /// The keys and then the buttons, each in the order of `ACTIONS`. A button is its number.
    bound: Vec<String>,
}

fn default_bindings() -> Vec<String> {
    ACTIONS.iter().map(|it| it.2).chain(ACTIONS.iter().map(|it| it.3)).map(str::to_owned).collect()
}

impl Settings {
    pub fn stored() -> Self {
        let dials = DIALS.map(|(key, usual, least, most)| {
            storage::setting(key).and_then(|it| it.parse().ok()).unwrap_or(usual).clamp(least, most)
        });
        let bound = storage::setting("bindings").map(|it| it.split(' ').map(str::to_owned).collect::<Vec<_>>());
        Self { dials, bound: bound.filter(|it| it.len() == 2 * ACTIONS.len()).unwrap_or_else(default_bindings) }
    }

    pub fn get(&self, dial: Dial) -> i32 {
        self.dials[dial as usize]
    }

    /// If it cannot be kept, it still holds for this visit.
    pub fn set(&mut self, dial: Dial, value: i32) {
        let (key, _, least, most) = DIALS[dial as usize];
        self.dials[dial as usize] = value.clamp(least, most);
        storage::set_setting(key, Some(&self.get(dial).to_string()));
    }

    pub fn aids(&self) -> Aids {
        Aids { latency_ms: self.get(Dial::Latency).into(), grace_ms: GRACE_MS, is_assisted: self.get(Dial::Assist) > 0 }
    }

    /// `code` is a key's, or a button's number.
    pub fn action(&self, code: &str) -> Option<Action> {
        let bound = self.bound.iter().position(|it| it == code).map(|it| ACTIONS[it % ACTIONS.len()].0);
        bound.or(SPARES.into_iter().find(|it| it.1 == code).map(|it| it.0))
    }

    /// Whatever had that key gets this action's old one, so that nothing is left without.
    pub fn bind(&mut self, action: Action, code: &str) {
        let place = action as usize + if code.parse::<usize>().is_ok() { ACTIONS.len() } else { 0 };
        match self.bound.iter().position(|it| it == code) {
            Some(other) => self.bound.swap(place, other),
            None => self.bound[place] = code.to_owned(),
        }
        storage::set_setting("bindings", Some(&self.bound.join(" ")));
    }

    pub fn reset_bindings(&mut self) {
        self.bound = default_bindings();
        storage::set_setting("bindings", None);
    }

    pub fn label(&self, action: Action, on_pad: bool) -> String {
        let code = &self.bound[action as usize + if on_pad { ACTIONS.len() } else { 0 }];
        match code.parse::<usize>() {
            Ok(number) if number < BUTTONS.len() => BUTTONS[number].to_owned(),
            Ok(number) => format!("Button {}", number % UNMAPPED + 1),
            Err(_) => key_name(code),
        }
    }

    /// The keys that walk, as in "W A S D".
    pub fn way_labels(&self) -> String {
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|way| self.label(way, false)).join(" ")
    }
}
