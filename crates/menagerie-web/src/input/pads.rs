//! Gamepads, whose buttons send no events and must be asked each frame. Every pad that is connected works.

use std::cell::{Cell, RefCell};

use glam::Vec2;
use menagerie_scene::input::{Control, Press, press_time};
use wasm_bindgen::JsCast;
use web_sys::{Event, Gamepad, GamepadButton, GamepadMappingType};

use super::presses;
use crate::{dom, frame};

/// A button's code is its number in the standard layout. On a pad of any other, it is this much more than its number.
pub const UNMAPPED: usize = 100;
/// Of a stick's travel: it counts as still within the first, and as a step in a menu past the second.
const DEAD_ZONE: f32 = 0.3;
const FLICK: f32 = 0.7;
pub const WAYS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];

/// What has changed on any pad since the last poll.
pub enum PadEvent {
    Down {
        code: usize,
        press: Press,
    },
    Up {
        code: usize,
    },
    /// The sticks, taken together, have moved.
    Stick {
        from: Vec2,
        to: Vec2,
    },
}

#[derive(Clone, Copy, Default)]
struct Pad {
    /// A bit for each that is down.
    buttons: u32,
    first_code: usize,
    /// An axis of an unknown layout may be a pedal or a throttle, which rests at one end.
    has_rested: bool,
}

thread_local! {
    /// Asking is slow, so after finding none it waits to hear of one.
    static MAY_BE_CONNECTED: Cell<bool> = const { Cell::new(true) };
    /// By the browser's own index.
    static PADS: RefCell<Vec<Pad>> = const { RefCell::new(Vec::new()) };
    static STICK: Cell<Vec2> = const { Cell::new(Vec2::ZERO) };
    static POLLED_MS: Cell<f64> = const { Cell::new(0.0) };
}

pub fn install() {
    dom::listen(&dom::window(), "gamepadconnected", |_: Event| {
        MAY_BE_CONNECTED.set(true);
        frame::request();
    });
}

pub fn may_be_connected() -> bool {
    MAY_BE_CONNECTED.get()
}

/// Right and down.
pub fn stick() -> Vec2 {
    STICK.get()
}

/// The way that a stick has just been flicked, as a step in a menu.
pub fn flick(from: Vec2, to: Vec2) -> Option<Vec2> {
    WAYS.into_iter().find(|&way| to.dot(way) > FLICK && from.dot(way) <= FLICK)
}

pub fn poll(now_ms: f64) -> Vec<PadEvent> {
    let (mut events, last_poll_ms) = (Vec::new(), POLLED_MS.replace(now_ms));
    if !MAY_BE_CONNECTED.take() {
        return events;
    }
    let Ok(listed) = dom::window().navigator().get_gamepads() else { return events };
    let mut stick = Vec2::ZERO;
    PADS.with_borrow_mut(|pads| {
        pads.resize(pads.len().max(listed.length() as usize), Pad::default());
        for (index, pad) in (0..).zip(pads) {
            let was = *pad;
            let gamepad =
                Some(listed.get(index)).filter(|entry| entry.is_object()).map(JsCast::unchecked_into::<Gamepad>);
            match &gamepad {
                Some(gamepad) => stick += pad.read(gamepad),
                None => *pad = Pad::default(),
            }
            MAY_BE_CONNECTED.set(MAY_BE_CONNECTED.get() || gamepad.is_some());
            for number in (0..32).filter(|number| (pad.buttons ^ was.buttons) >> number & 1 == 1) {
                events.push(match gamepad.as_ref().filter(|_| pad.buttons >> number & 1 == 1) {
                    Some(gamepad) => {
                        let (code, at_ms) =
                            (pad.first_code + number, press_time(gamepad.timestamp(), last_poll_ms, now_ms));
                        PadEvent::Down { code, press: presses::note(Control::Key(code.to_string()), at_ms) }
                    }
                    None => PadEvent::Up { code: was.first_code + number },
                });
            }
        }
    });
    let (from, to) = (STICK.get(), stick.clamp(Vec2::NEG_ONE, Vec2::ONE));
    if from != to {
        STICK.set(to);
        events.push(PadEvent::Stick { from, to });
    }
    events
}

impl Pad {
    /// Gives its stick.
    fn read(&mut self, gamepad: &Gamepad) -> Vec2 {
        let is_unmapped = gamepad.mapping() == GamepadMappingType::None;
        let is_down = |button| u32::from(JsCast::unchecked_into::<GamepadButton>(button).pressed());
        self.buttons =
            gamepad.buttons().iter().take(32).enumerate().map(|(number, button)| is_down(button) << number).sum();
        self.first_code = if is_unmapped { UNMAPPED } else { 0 };
        let stick = Vec2::from([0, 1].map(|axis| gamepad.axes().get(axis).as_f64().unwrap_or(0.0) as f32));
        let is_still = stick.length() <= DEAD_ZONE;
        self.has_rested |= is_still || !is_unmapped;
        if is_still || !self.has_rested { Vec2::ZERO } else { stick }
    }
}
