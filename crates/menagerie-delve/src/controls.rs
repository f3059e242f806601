//! Delve's keys and buttons, and what a second press of each would risk.

use glam::{IVec2, Vec2};
use menagerie_game::delve::{FoeId, WAYS};
use menagerie_shell::game::Risk;
use menagerie_shell::input::{Action, Code, Control, Offer, PadButton};
use menagerie_shell::panel::Message;
use menagerie_shell::play::Menu;

use crate::{Delving, Order, panels};

/// A stick walks once it is pushed past this share of its travel.
const PUSHED: f32 = 0.6;
/// The keys of the diagonals, in the order of the last four of [`WAYS`].
pub const DIAGONAL_KEYS: [Code; 4] = [Code::KeyQ, Code::KeyE, Code::KeyZ, Code::KeyC];
/// The number pad's keys, in the order of [`WAYS`].
const NUMBER_PAD: [Code; 8] = [
    Code::Numpad8,
    Code::Numpad2,
    Code::Numpad4,
    Code::Numpad6,
    Code::Numpad7,
    Code::Numpad9,
    Code::Numpad1,
    Code::Numpad3,
];

/// Says what one of Delve's own keys or buttons means.
pub fn shortcut(control: Control) -> Option<Message> {
    if let Some(way) = own_step(control) {
        return Some(Order::Hold(way).into());
    }
    Some(match control {
        Control::Key(Code::KeyF) => Order::Attack.into(),
        Control::Key(Code::KeyT) => Order::NextTarget.into(),
        Control::Key(Code::KeyO) | Control::Pad(PadButton::RIGHT_TRIGGER) => Order::ToggleWorking.into(),
        Control::Key(Code::KeyX) | Control::Pad(PadButton::LEFT_BUMPER) => Order::Explore.into(),
        Control::Key(Code::Period) | Control::Pad(PadButton::LEFT_TRIGGER) => Order::ToStair.into(),
        Control::Key(Code::KeyI) => Menu::Open(panels::PACK).into(),
        Control::Key(Code::KeyL) => Menu::Open(panels::LOG).into(),
        Control::Key(Code::KeyH) => Menu::Open(panels::HELP).into(),
        _ => return None,
    })
}

/// Says what a bound action means. The next target's key is also a diagonal by default, and the diagonal wins.
pub fn action(action: Action, control: Control) -> Option<Message> {
    match action {
        Action::Act => Some(Order::Use.into()),
        Action::Target => shortcut(control).or_else(|| Some(Order::NextTarget.into())),
        _ => Some(Order::Hold(action.direction()?.as_ivec2()).into()),
    }
}

/// Gives the step that a stick is pushed toward, out of eight.
pub fn stick_step(stick: Vec2) -> Option<IVec2> {
    if stick.length() > PUSHED { Some((stick.normalize() * 1.3).round().as_ivec2()) } else { None }
}

fn own_step(control: Control) -> Option<IVec2> {
    let diagonals = DIAGONAL_KEYS.into_iter().zip(WAYS.into_iter().skip(4));
    let mut steps = NUMBER_PAD.into_iter().zip(WAYS).chain(diagonals);
    steps.find(|&(code, _)| control == Control::Key(code)).map(|(_, way)| way)
}

/// Blows repeat on one foe, and walks repeat while nothing new is in sight.
pub fn risk(delving: &Delving, order: Order) -> Risk {
    let run = delving.run();
    if delving.is_replay() {
        return Risk::Navigates;
    }
    let attack = |foe: Option<FoeId>| Offer::repeating(format!("attack {foe:?}"));
    Risk::Offer(match order {
        Order::NextTarget | Order::ToggleWorking | Order::Halt => return Risk::Navigates,
        Order::Attack => attack(delving.target()),
        Order::Use if delving.here().is_none() => attack(delving.target()),
        Order::Press(tile) if run.sees(tile) && run.floor().foe_at(tile).is_some() => attack(run.floor().foe_at(tile)),
        Order::Hold(_) | Order::Press(_) => Offer::repeating(if run.hero().pinned > 0 { "pull free" } else { "walk" }),
        Order::Explore | Order::ToStair => Offer::repeating(format!("travel past {}", run.foes_in_sight().count())),
        Order::Use | Order::Do(_) | Order::LetGo(_) => return Risk::Once,
    })
}
