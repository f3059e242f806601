//! Finds the press behind each event, for the rule of [`Attention`].

use glam::Vec2;

use super::{Attention, Control, Keystroke, Press, PressSource};

/// A click with no pointer belongs to a key that went down within this long.
const KEY_CLICKS_WITHIN_MS: f64 = 1000.0;

#[derive(Default)]
pub(crate) struct Presses {
    last_pointer: Option<Press>,
    last_key: Option<Press>,
}

impl Presses {
    /// Gives the press of a key that has gone down. A key that is held is one press.
    pub fn key_down(&mut self, key: &Keystroke, attention: &mut Attention) -> Press {
        match self.last_key {
            Some(held) if key.is_repeat => held,
            _ => *self.last_key.insert(attention.press(PressSource::Control(Control::Key(key.code)), key.at_ms)),
        }
    }

    pub fn pointer_down(&mut self, spot: Vec2, at_ms: f64, attention: &mut Attention) {
        self.last_pointer = Some(attention.press(PressSource::Pointer(spot), at_ms));
    }

    pub fn pointer_up(&self, at_ms: f64, attention: &mut Attention) {
        if let Some(press) = self.last_pointer {
            attention.release(press, at_ms);
        }
    }

    pub fn last_pointer(&self, now_ms: f64, attention: &mut Attention) -> Press {
        self.last_pointer.unwrap_or_else(|| attention.press(PressSource::Other, now_ms))
    }

    pub fn behind_click(&mut self, at_ms: f64, by_pointer: bool, attention: &mut Attention) -> Press {
        if by_pointer {
            return self.last_pointer(at_ms, attention);
        }
        let key = self.last_key.take().filter(|press| at_ms - press.at_ms < KEY_CLICKS_WITHIN_MS);
        key.unwrap_or_else(|| attention.press(PressSource::Other, at_ms))
    }
}
