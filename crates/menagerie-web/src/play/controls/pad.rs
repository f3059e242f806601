//! Gamepads, whose buttons send no events and must be asked each frame.

use std::cell::Cell;

use glam::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{Event, Gamepad, GamepadButton};

use super::{Device, WAYS};
use crate::dom;
use crate::play::Play;
use crate::ui::kit;

/// Of a stick's travel: it counts as still within the first, and as a step in a menu past the second.
const DEAD_ZONE: f32 = 0.3;
const FLICK: f32 = 0.7;

thread_local! {
    /// Asking is slow, so after finding none it waits to hear of one.
    static MAY_BE_CONNECTED: Cell<bool> = const { Cell::new(true) };
}

pub fn install() {
    dom::listen(&dom::window(), "gamepadconnected", |_: Event| MAY_BE_CONNECTED.set(true));
}

#[derive(Clone, Copy)]
pub struct Pad {
    /// A bit for each that is down.
    buttons: u32,
    pub stick: Vec2,
    /// When any of it last changed.
    changed_ms: f64,
}

/// A button that is down as the game opens was pressed for the title screen.
impl Default for Pad {
    fn default() -> Self {
        Self::read().unwrap_or(Self { buttons: 0, stick: Vec2::ZERO, changed_ms: 0.0 })
    }
}

impl Pad {
    fn read() -> Option<Self> {
        if !MAY_BE_CONNECTED.take() {
            return None;
        }
        let pads = dom::window().navigator().get_gamepads().ok()?;
        let pad: Gamepad = pads.iter().find(|it| it.is_object())?.unchecked_into();
        MAY_BE_CONNECTED.set(true);
        let buttons = pad
            .buttons()
            .iter()
            .take(32)
            .enumerate()
            .map(|(number, it)| u32::from(it.unchecked_into::<GamepadButton>().pressed()) << number)
            .sum();
        let stick = Vec2::from([0, 1].map(|it| pad.axes().get(it).as_f64().unwrap_or(0.0) as f32));
        Some(Self {
            buttons,
            stick: if stick.length() > DEAD_ZONE { stick } else { Vec2::ZERO },
            changed_ms: pad.timestamp(),
        })
    }
}

/// The first button takes the title screen's first choice.
pub fn poll_title() {
    if Pad::read().is_some_and(|it| it.buttons & 1 == 1) {
        kit::choose(None);
    }
}

impl Play {
    pub(in crate::play) fn poll_pad(&mut self, now_ms: f64) {
        let was = std::mem::take(&mut self.controls.pad);
        let Pad { buttons, stick, changed_ms } = self.controls.pad;
        for number in (0..32).filter(|it| (buttons ^ was.buttons) >> it & 1 == 1) {
            self.button(
                &number.to_string(),
                buttons >> number & 1 == 1,
                if changed_ms > was.changed_ms { changed_ms.min(now_ms) } else { now_ms },
            );
        }
        if self.delving().is_some() {
            return self.delve_stick(was.stick, stick);
        }
        for way in WAYS.into_iter().filter(|it| stick.dot(*it) > FLICK && was.stick.dot(*it) <= FLICK) {
            (self.controls.device, self.is_stale) = (Device::Pad, true);
            kit::move_focus(way);
        }
    }
}
