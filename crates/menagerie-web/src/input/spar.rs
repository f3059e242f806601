//! The hero's controls. Keys go by their place on the keyboard, so any layout works.

use std::cell::Cell;

use glam::Vec2;
use menagerie_game::ring::Input;
use web_sys::{Event, KeyboardEvent};

use crate::command::{Command, send};
use crate::dom::{self, listen};

const WAYS: [(&str, Vec2); 4] = [("KeyW", Vec2::Y), ("KeyS", Vec2::NEG_Y), ("KeyA", Vec2::NEG_X), ("KeyD", Vec2::X)];
/// In the order in which they are named.
pub const WAY_KEYS: [&str; 4] = ["KeyW", "KeyA", "KeyS", "KeyD"];
const BUTTONS: [(&str, Input); 2] = [("KeyJ", Input::Strike), ("KeyK", Input::Dodge)];

thread_local! {
    static HELD: Cell<[bool; 4]> = const { Cell::new([false; 4]) };
    static THUMB: Cell<Vec2> = const { Cell::new(Vec2::ZERO) };
}

pub fn install() {
    // A key that is let go in another window sends nothing here.
    listen(&dom::window(), "blur", |_: Event| {
        if HELD.take() != [false; 4] {
            act(None);
        }
    });
}

pub fn act(button: Option<Input>) {
    let keys: Vec2 = WAYS.iter().zip(HELD.get()).filter(|it| it.1).map(|((_, way), _)| *way).sum();
    send(Command::Spar { stick: keys + THUMB.get(), button });
}

/// The on-screen stick: right and up.
pub fn tilt(stick: Vec2) {
    if THUMB.replace(stick) != stick {
        act(None);
    }
}

/// Says whether the key is one of the hero's.
pub(super) fn key(event: &KeyboardEvent, is_down: bool) -> bool {
    let code = event.code();
    let way = WAYS.iter().position(|(name, _)| *name == code);
    let button = BUTTONS.iter().find(|(name, _)| *name == code).map(|(_, input)| *input);
    let mut held = HELD.get();
    way.into_iter().for_each(|way| held[way] = is_down);
    if HELD.replace(held) != held || (button.is_some() && is_down && !event.repeat()) {
        act(button);
    }
    way.is_some() || button.is_some()
}
