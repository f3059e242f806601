//! Reads the gamepads. Their buttons send no events, so they must be asked in each frame.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec2;
use menagerie_shell::input::PadReading;
use wasm_bindgen::JsCast;
use web_sys::{Event, Gamepad, GamepadButton, GamepadMappingType};

use crate::dom;
use crate::mailbox::{Mail, Mailbox};

pub struct Pads {
    /// False from finding no pad until the browser tells of one. Asking is slow, so it is not done meanwhile.
    may_be_connected: Rc<Cell<bool>>,
}

impl Pads {
    pub fn listen(mailbox: Mailbox) -> Self {
        let may_be_connected = Rc::new(Cell::new(true));
        let pads = Self { may_be_connected: may_be_connected.clone() };
        dom::listen(&dom::window(), "gamepadconnected", move |_: Event| {
            may_be_connected.set(true);
            mailbox.post(Mail::WakeUp);
        });
        pads
    }

    pub fn may_be_connected(&self) -> bool {
        self.may_be_connected.get()
    }

    /// Gives each pad's state by the browser's own index, or `None` if there is known to be no pad.
    pub fn read(&self) -> Option<Vec<Option<PadReading>>> {
        if !self.may_be_connected.take() {
            return None;
        }
        let listed = dom::window().navigator().get_gamepads().ok()?;
        let readings: Vec<_> =
            listed.iter().map(|entry| entry.is_object().then(|| reading(entry.unchecked_ref()))).collect();
        self.may_be_connected.set(readings.iter().any(Option::is_some));
        Some(readings)
    }
}

fn reading(pad: &Gamepad) -> PadReading {
    let mut buttons = 0;
    for (number, button) in pad.buttons().iter().take(32).enumerate() {
        buttons |= u32::from(button.unchecked_ref::<GamepadButton>().pressed()) << number;
    }
    PadReading {
        buttons,
        stick: Vec2::from([0, 1].map(|axis| pad.axes().get(axis).as_f64().unwrap_or(0.0) as f32)),
        is_unmapped: pad.mapping() == GamepadMappingType::None,
        timestamp: pad.timestamp(),
    }
}
