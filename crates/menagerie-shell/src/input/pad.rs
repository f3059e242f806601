//! Gamepads. Their buttons send no events, so each frame's readings are compared with the last.

use glam::Vec2;

use super::{Action, Attention, Press, PressSource};

/// A browser may hear of a change this long before it shows it to the page.
const LAG_MS: f64 = 50.0;
/// A stick counts as still within this share of its travel.
const DEAD_ZONE: f32 = 0.3;
/// A stick takes a step in a menu when it passes this share of its travel.
const FLICK: f32 = 0.7;
/// The names of the buttons of the standard layout, by number.
#[rustfmt::skip]
const NAMES: [&str; 16] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3",
    "Pad up", "Pad down", "Pad left", "Pad right",
];

/// A button by its number in the standard layout. On a pad of any other layout, it is 100 more than its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadButton(pub usize);

impl PadButton {
    pub const A: Self = Self(0);
    pub const B: Self = Self(1);
    pub const X: Self = Self(2);
    pub const Y: Self = Self(3);
    pub const LEFT_BUMPER: Self = Self(4);
    pub const RIGHT_BUMPER: Self = Self(5);
    pub const LEFT_TRIGGER: Self = Self(6);
    pub const RIGHT_TRIGGER: Self = Self(7);
    pub const SELECT: Self = Self(8);
    pub const START: Self = Self(9);
    pub const UP: Self = Self(12);
    pub const DOWN: Self = Self(13);
    pub const LEFT: Self = Self(14);
    pub const RIGHT: Self = Self(15);
    const FIRST_UNMAPPED: usize = 100;

    /// Gives a button of a pad whose layout the browser does not know.
    pub const fn unmapped(number: usize) -> Self {
        Self(Self::FIRST_UNMAPPED + number)
    }

    pub fn is_unmapped(self) -> bool {
        self.0 >= Self::FIRST_UNMAPPED
    }

    pub fn name(self) -> String {
        match NAMES.get(self.0) {
            Some(name) => (*name).to_owned(),
            None => format!("Button {}", self.0 % Self::FIRST_UNMAPPED + 1),
        }
    }
}

/// One pad's state, as the browser gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PadReading {
    /// A bit for each button that is down.
    pub buttons: u32,
    /// Its first two axes, which are right and down.
    pub stick: Vec2,
    /// True if the browser does not know its layout.
    pub is_unmapped: bool,
    /// When it last changed. Browsers differ in the unit; see [`press_time`].
    pub timestamp: f64,
}

/// What has changed on a pad since the last frame. `pad` is the browser's own index for it.
#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Down { pad: usize, button: PadButton, press: Press },
    Up { pad: usize, button: PadButton, at_ms: f64 },
    Stick { pad: usize, from: Vec2, to: Vec2 },
    Unplugged { pad: usize },
}

#[derive(Default)]
pub(crate) struct Pads {
    /// Each pad's last state, by the browser's own index.
    known: Vec<KnownPad>,
    polled_ms: f64,
}

#[derive(Clone, Copy, Default)]
struct KnownPad {
    last: PadReading,
    is_connected: bool,
    /// Its stick as it was last reported, which is zero within the dead zone.
    stick: Vec2,
    /// An axis of an unknown layout may be a pedal or a throttle, which rests at one end. It counts once it has been still.
    has_rested: bool,
}

impl PadReading {
    fn button(&self, number: usize) -> PadButton {
        if self.is_unmapped { PadButton::unmapped(number) } else { PadButton(number) }
    }
}

impl Pads {
    /// Gives what has changed since the last readings. A pad that has gone lets go of all that it held.
    pub fn changes(
        &mut self,
        readings: &[Option<PadReading>],
        now_ms: f64,
        attention: &mut Attention,
    ) -> Vec<PadEvent> {
        let last_poll_ms = std::mem::replace(&mut self.polled_ms, now_ms);
        let mut events = Vec::new();
        self.known.resize(self.known.len().max(readings.len()), KnownPad::default());
        for (index, pad) in self.known.iter_mut().enumerate() {
            let connected = readings.get(index).copied().flatten();
            let reading = connected.unwrap_or_default();
            let last = std::mem::replace(&mut pad.last, reading);
            for number in (0..32).filter(|number| (reading.buttons ^ last.buttons) >> number & 1 == 1) {
                let at_ms = press_time(reading.timestamp, last_poll_ms, now_ms);
                if reading.buttons >> number & 1 == 1 {
                    let button = reading.button(number);
                    let press = attention.press(PressSource::Pad(index, button), at_ms);
                    events.push(PadEvent::Down { pad: index, button, press });
                } else {
                    events.push(PadEvent::Up { pad: index, button: last.button(number), at_ms });
                }
            }
            let is_still = reading.stick.length() <= DEAD_ZONE;
            pad.has_rested = connected.is_some() && (pad.has_rested || is_still || !reading.is_unmapped);
            let to = if pad.has_rested && !is_still { reading.stick } else { Vec2::ZERO };
            let from = std::mem::replace(&mut pad.stick, to);
            if from != to {
                events.push(PadEvent::Stick { pad: index, from, to });
            }
            if std::mem::replace(&mut pad.is_connected, connected.is_some()) && connected.is_none() {
                events.push(PadEvent::Unplugged { pad: index });
            }
        }
        events
    }
}

/// Gives the direction in which a stick has just been flicked, as a step in a menu.
pub fn flick(from: Vec2, to: Vec2) -> Option<Vec2> {
    let mut directions = Action::ALL.into_iter().filter_map(Action::direction);
    directions.find(|&direction| to.dot(direction) > FLICK && from.dot(direction) <= FLICK)
}

/// Gives the page's time of a change that was not there at the last poll, and is now.
///
/// `Gamepad.timestamp` should be in the page's milliseconds. WebKit gives seconds, and not always from the page's start.
/// So it is believed only in a unit that puts it between the two polls.
pub fn press_time(timestamp: f64, last_poll_ms: f64, now_ms: f64) -> f64 {
    let mut readings = [timestamp, timestamp * 1000.0].into_iter();
    let believed = readings.find(|at_ms| (last_poll_ms - LAG_MS..=now_ms + 1.0).contains(at_ms));
    believed.map_or(now_ms, |at_ms| at_ms.min(now_ms))
}
