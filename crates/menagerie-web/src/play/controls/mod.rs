//! Keys, pointers and gamepads, as a game's commands. A press keeps the time of its own event.

mod listen;
mod pad;

use glam::Vec2;
pub use listen::install;
use menagerie_game::descent::game::Command;
pub use pad::poll_title;

use menagerie_scene::delve::Order;

use super::settings::{Action, Dial};
use super::{Intent, Page, Play};
use crate::ui::kit;

/// Presses that a calibration takes, and the time between its marks.
pub const CALIBRATION: (usize, f64) = (7, 1400.0);
/// A pointer that is held is followed once the ground under it has moved this many metres.
const FOLLOWS: f32 = 0.5;

pub enum Input {
    /// A key's code or a button's number, whether it is down, and when.
    Button(String, bool, f64),
    /// From 0 to 1 across and down the stage; a time if it has just come down. `None` is a release.
    Pointer(Option<Vec2>, Option<f64>),
    /// A pointer that is not pressed is at such a place, or has left the stage.
    Hover(Option<Vec2>),
    Do(Intent),
    Imported(String, Result<Vec<u8>, String>),
    /// The window has lost the keyboard.
    Blur,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Pointer,
    Pad,
}

impl Default for Device {
    fn default() -> Self {
        if crate::dom::media("(pointer: coarse)") { Self::Pointer } else { Self::Keyboard }
    }
}

#[derive(Default)]
pub struct Controls {
    /// The last one used.
    pub device: Device,
    pub rebinding: Option<Action>,
    /// Presses on the stage do nothing before this.
    pub deaf_until_ms: f64,
    /// Up, down, left and right.
    held: [bool; 4],
    pad: pad::Pad,
    pointer: Option<Vec2>,
    /// What the game was last told.
    steered: Option<Vec2>,
    pointed: Option<Vec2>,
}

const WAYS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];

impl Controls {
    /// A saved party may be on the move.
    pub fn forget_steering(&mut self) {
        (self.steered, self.pointer) = (None, None);
    }

    /// The game has stopped steering the party.
    pub fn note_halt(&mut self) {
        (self.steered, self.pointer) = (Some(Vec2::ZERO), None);
    }
}

impl Play {
    /// Keys and pointers that are down count as up.
    pub(super) fn let_go(&mut self) {
        (self.controls.held, self.controls.pointer) = ([false; 4], None);
        self.order(Order::Halt);
    }

    /// Anything but an intent, which may need the rest of the app.
    pub(super) fn take(&mut self, input: Input) {
        match input {
            Input::Button(code, is_down, at_ms) => self.button(&code, is_down, at_ms),
            Input::Hover(place) => self.delve_pointer(place, false),
            Input::Pointer(place, Some(_)) if self.delving().is_some() => {
                self.controls.device = Device::Pointer;
                self.delve_pointer(place, true);
            }
            Input::Pointer(place, Some(at_ms)) => {
                (self.controls.device, self.controls.pointed) = (Device::Pointer, None);
                self.controls.pointer = place.filter(|_| !self.press(at_ms));
                self.is_stale = true;
                self.steer();
            }
            Input::Pointer(place, None) => self.controls.pointer = self.controls.pointer.and(place),
            Input::Imported(name, bytes) => {
                self.import(&name, bytes);
                self.is_stale = true;
            }
            Input::Blur => self.let_go(),
            Input::Do(intent) => self.intend(intent),
        }
    }

    fn button(&mut self, code: &str, is_down: bool, at_ms: f64) {
        let action = self.settings.action(code);
        if let Some(held) = action.and_then(|it| self.controls.held.get_mut(it as usize)) {
            *held = is_down;
        }
        let delves = self.delve_button(code).or_else(|| self.gambit_button(code));
        if !is_down {
            if let Some(Intent::Order(Order::Hold(way))) = delves {
                self.order(Order::LetGo(way));
            }
            return;
        }
        self.controls.device = if code.parse::<usize>().is_ok() { Device::Pad } else { Device::Keyboard };
        self.is_stale = true;
        if let Some(action) = self.controls.rebinding.take() {
            // Whoever presses Escape means to back out.
            if code != "Escape" || action == Action::Pause {
                self.settings.bind(action, code);
            }
            return;
        }
        let (open, has_game) = (self.page(), self.has_begun());
        let (bag, own) = match (&self.delving, &self.gambit) {
            (Some(_), _) => (Page::Pack, super::delve::key(code)),
            (_, Some(_)) => (Page::Hands, super::gambit::key(code)),
            _ => (Page::Party, None),
        };
        let mut page = |page: Page| match open {
            None => Some(Intent::Open(page)),
            Some(open) if open == page => Some(Intent::Close),
            Some(Page::Party | Page::Pack | Page::Log | Page::Help | Page::Hands | Page::Book | Page::Map)
                if has_game && page != Page::Pause =>
            {
                self.pages.pop().map(|_| Intent::Open(page))
            }
            Some(_) => None,
        };
        let intent = match action {
            _ if delves.is_some() => delves,
            None if let Some(Intent::Open(own)) = own => page(own),
            Some(Action::Party) => page(bag),
            Some(Action::Book) => page(Page::Book),
            Some(Action::Map) => page(Page::Map),
            Some(Action::Pause) if open.is_none() && self.choices.is_bag_open => Some(Intent::Bag(false)),
            Some(Action::Pause) => page(Page::Pause).or(Some(Intent::Close)),
            Some(Action::Target) => self.next_target().map(Intent::Target),
            Some(Action::Act) if self.press(at_ms) => None,
            Some(Action::Act) => return kit::choose(None),
            Some(way) => return kit::move_focus(WAYS[way as usize]),
            None => return code.strip_prefix("Digit").into_iter().for_each(|it| kit::choose(Some(it))),
        };
        intent.into_iter().for_each(|it| self.intend(it));
    }

    fn next_target(&self) -> Option<menagerie_game::descent::battle::FoeId> {
        let (mut foes, now) = (self.game.as_ref()?.battle()?.standing_foes(), self.target()?);
        foes.clone().find(|it| it.0 > now.0).or_else(|| foes.next())
    }

    /// Says whether anything was being timed.
    fn press(&mut self, at_ms: f64) -> bool {
        if self.page() == Some(Page::Calibration) {
            let (errors, (presses, period_ms)) = (&mut self.choices.calibration, CALIBRATION);
            let error = ((at_ms + period_ms / 2.0).rem_euclid(period_ms) - period_ms / 2.0) as i64;
            errors.insert(errors.partition_point(|&it| it < error), error);
            if errors.len() == presses {
                let median = errors[presses / 2];
                self.intend(Intent::Set(Dial::Latency, median as i32));
                self.intend(Intent::Close);
            }
            return true;
        }
        let is_timing = self.running().and_then(|it| it.battle()).is_some_and(|it| it.choosing().is_none());
        if is_timing {
            self.run_to(at_ms);
            self.tell(Command::Press(self.pace.game_ms(at_ms)));
        }
        is_timing
    }

    /// The camera looks north while the party walks, so up on screen is north.
    pub(super) fn steer(&mut self) {
        if self.running().is_none_or(|it| it.battle().is_some()) {
            return;
        }
        let (controls, Some(game)) = (&mut self.controls, &mut self.game) else { return };
        let keys: Vec2 = WAYS.into_iter().zip(controls.held).filter(|it| it.1).map(|it| it.0).sum();
        let toward = keys + controls.pad.stick;
        let ground = controls.pointer.and_then(|it| self.theatre.ground_at(it));
        let ground = ground.filter(|it| controls.pointed.is_none_or(|last| last.distance(*it) > FOLLOWS));
        controls.pointed = ground.or(controls.pointed);
        let steering = (controls.steered.replace(toward) != Some(toward)).then_some(Command::Steer(toward));
        for command in steering.into_iter().chain(ground.map(Command::WalkTo)) {
            self.journal.tell(game, command);
        }
    }
}
