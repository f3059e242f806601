//! Keeps what each device is holding, so that several people can play on one screen.

use glam::Vec2;

use super::Action;

/// What one person plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    /// The keyboard, with any mouse or finger.
    #[default]
    Keyboard,
    /// The gamepad of this index, which is the browser's own.
    Pad(usize),
}

/// Every direction has its axes right and down.
#[derive(Default)]
pub struct Hands {
    /// The hand behind the latest input.
    pub latest: Hand,
    /// The directions whose keys or buttons are down.
    held: Vec<(Hand, Action)>,
    /// Each pad's stick, by its index.
    sticks: Vec<Vec2>,
}

impl Hands {
    /// Gives the sum of every direction that is held, and every stick.
    pub fn steering(&self) -> Vec2 {
        self.held.iter().filter_map(|(_, action)| action.direction()).sum::<Vec2>() + self.stick()
    }

    pub fn steering_of(&self, hand: Hand) -> Vec2 {
        let held = self.held.iter().filter(|(holder, _)| *holder == hand).filter_map(|(_, action)| action.direction());
        let stick = if let Hand::Pad(pad) = hand { self.sticks.get(pad).copied() } else { None };
        held.sum::<Vec2>() + stick.unwrap_or_default()
    }

    /// Gives the sticks, taken together.
    pub(crate) fn stick(&self) -> Vec2 {
        self.sticks.iter().sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub(crate) fn move_stick(&mut self, pad: usize, to: Vec2) {
        self.sticks.resize(self.sticks.len().max(pad + 1), Vec2::ZERO);
        self.sticks[pad] = to;
    }

    /// Notes that the latest hand has pressed the control of an action.
    pub(crate) fn hold(&mut self, action: Action) {
        if action.direction().is_some() && !self.held.contains(&(self.latest, action)) {
            self.held.push((self.latest, action));
        }
    }

    pub(crate) fn release(&mut self, action: Action) {
        self.held.retain(|&held| held != (self.latest, action));
    }

    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }
}
