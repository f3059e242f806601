//! Keys, pointers and gamepads, as a game's commands. A press keeps the time of its own event.

mod listen;
mod offers;

use glam::Vec2;
pub use listen::install;
use menagerie_game::descent::game::Command;
use menagerie_scene::delve::Order;
use menagerie_scene::input::Press;
use menagerie_scene::theatre::{Note, Tone};

use super::settings::{Action, Dial};
use super::{Intent, Page, Play};
use crate::input::pads::{self, PadEvent, UNMAPPED, WAYS};
use crate::input::presses;
use crate::ui::kit::{self, Button};

/// Presses that a calibration takes, and the time between its marks.
pub const CALIBRATION: (usize, f64) = (7, 1400.0);
/// A pointer that is held is followed once the ground under it has moved this many metres.
const FOLLOWS: f32 = 0.5;

/// All that can reach a game from outside. Whatever acts comes with its [`Press`], which is judged first.
pub enum Input {
    /// By a key's code, or a gamepad button's number.
    Down(String, Press),
    Up(String),
    /// A gamepad's stick has moved, from the first to the second.
    Stick(Vec2, Vec2),
    /// A pointer has come down on the stage, from 0 to 1 across and down.
    Touch(Vec2, Press),
    /// It has moved while down, or has come up.
    Drag(Option<Vec2>),
    /// A pointer that is not pressed is at such a place, or has left the stage.
    Hover(Option<Vec2>),
    Click(Button, Press),
    /// A key was pressed for what the page had wrongly called it.
    Misnamed,
    Imported(String, Result<Vec<u8>, String>),
    /// The window has lost the keyboard.
    Blur,
}

impl From<PadEvent> for Input {
    fn from(event: PadEvent) -> Self {
        match event {
            PadEvent::Down { code, press } => Self::Down(code.to_string(), press),
            PadEvent::Up { code } => Self::Up(code.to_string()),
            PadEvent::Stick { from, to } => Self::Stick(from, to),
        }
    }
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
    /// Those in the panels, as they were last made.
    buttons: Vec<Button>,
    has_met_unmapped_pad: bool,
    /// Up, down, left and right.
    held: [bool; 4],
    pointer: Option<Vec2>,
    /// What the game was last told.
    steered: Option<Vec2>,
    pointed: Option<Vec2>,
}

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

    /// Gives what is still to be done, since an intent may need the rest of the app.
    pub(super) fn take(&mut self, input: Input) -> Option<Intent> {
        match input {
            Input::Down(code, press) => return self.button_down(&code, press),
            Input::Click(button, press) => return self.judge_click(button, press),
            Input::Touch(place, press) => return self.touch(place, press),
            Input::Up(code) => self.button_up(&code),
            Input::Stick(from, to) => self.stick(from, to),
            Input::Drag(place) => self.controls.pointer = self.controls.pointer.and(place),
            Input::Hover(place) => self.delve_hover(place),
            Input::Misnamed => {
                let keys = self.settings.way_labels();
                self.say(format!("The keys now go by your keyboard's own names. Walk with {keys}."));
            }
            Input::Imported(name, bytes) => {
                self.import(&name, bytes);
                self.is_stale = true;
            }
            Input::Blur => self.let_go(),
        }
        None
    }

    fn say(&mut self, words: String) {
        self.notes.push(Note::Toast(words, Tone::Plain));
    }

    fn is_bound(&self, code: &str) -> bool {
        self.controls.rebinding.is_none() && self.settings.action(code).is_some()
    }

    fn touch(&mut self, place: Vec2, press: Press) -> Option<Intent> {
        self.controls.device = Device::Pointer;
        self.is_stale = true;
        if self.delving().is_some() {
            return self.judge(Intent::Order(self.delve_touch(place)), press);
        }
        self.controls.pointed = None;
        let walks = !self.time(press) && self.judge_walk(press);
        self.controls.pointer = Some(place).filter(|_| walks);
        self.steer();
        None
    }

    fn stick(&mut self, from: Vec2, to: Vec2) {
        if self.delving().is_some() {
            self.delve_stick(from, to);
        } else if let Some(way) = pads::flick(from, to) {
            self.controls.device = Device::Pad;
            self.is_stale = true;
            presses::navigate(presses::note(menagerie_scene::input::Control::Other, crate::dom::now_ms()));
            kit::move_focus(way);
        }
    }

    fn hold(&mut self, action: Option<Action>, is_down: bool) {
        if let Some(held) = action.and_then(|action| self.controls.held.get_mut(action as usize)) {
            *held = is_down;
        }
    }

    fn button_up(&mut self, code: &str) {
        self.hold(self.settings.action(code), false);
        if let Some(Intent::Order(Order::Hold(way))) = self.delve_button(code) {
            self.order(Order::LetGo(way));
        }
    }

    fn button_down(&mut self, code: &str, press: Press) -> Option<Intent> {
        let (action, pad_button) = (self.settings.action(code), code.parse::<usize>().ok());
        self.hold(action, true);
        self.controls.device = if pad_button.is_some() { Device::Pad } else { Device::Keyboard };
        self.is_stale = true;
        if pad_button >= Some(UNMAPPED) && !std::mem::replace(&mut self.controls.has_met_unmapped_pad, true) {
            self.say("The browser does not know this pad's layout. Button 1 chooses and button 2 pauses; bind the rest in Settings.".to_owned());
        }
        if let Some(action) = self.controls.rebinding.take() {
            // Whoever presses Escape means to back out.
            if code != "Escape" || action == Action::Pause {
                self.settings.bind(action, code);
            }
            presses::navigate(press);
            return None;
        }
        if action == Some(Action::Act) && kit::is_focus_outside_menus() {
            kit::choose(press, None);
            return None;
        }
        let intent = self.delve_button(code).or_else(|| self.gambit_button(code));
        let intent = intent.or_else(|| self.shared_button(code, action, press))?;
        self.judge(intent, press)
    }

    /// What a key or a button does in any game.
    fn shared_button(&mut self, code: &str, action: Option<Action>, press: Press) -> Option<Intent> {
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
        match action {
            None if let Some(Intent::Open(own)) = own => return page(own),
            Some(Action::Party) => return page(bag),
            Some(Action::Book) => return page(Page::Book),
            Some(Action::Map) => return page(Page::Map),
            Some(Action::Pause) if open.is_none() && self.choices.is_bag_open => return Some(Intent::Bag(false)),
            Some(Action::Pause) => return page(Page::Pause).or(Some(Intent::Close)),
            Some(Action::Target) => return self.next_target().map(Intent::Target),
            Some(Action::Act) if self.time(press) => {}
            Some(Action::Act) => kit::choose(press, None),
            Some(way) => {
                presses::navigate(press);
                kit::move_focus(WAYS[way as usize]);
            }
            None => code.strip_prefix("Digit").into_iter().for_each(|digit| kit::choose(press, Some(digit))),
        }
        None
    }

    fn next_target(&self) -> Option<menagerie_game::descent::battle::FoeId> {
        let (mut foes, now) = (self.game.as_ref()?.battle()?.standing_foes(), self.target()?);
        foes.clone().find(|it| it.0 > now.0).or_else(|| foes.next())
    }

    /// Gives the press to a calibration, a sweep or a ring. Says whether anything was being timed.
    fn time(&mut self, press: Press) -> bool {
        let is_calibrating = self.page() == Some(Page::Calibration);
        let is_fighting =
            self.running().and_then(|game| game.battle()).is_some_and(|battle| battle.choosing().is_none());
        if is_calibrating && self.judge_timing(press) {
            self.calibrate(press.at_ms);
        } else if is_fighting && self.judge_timing(press) {
            self.run_to(press.at_ms);
            self.tell(Command::Press(self.pace.game_ms(press.at_ms)));
        }
        is_calibrating || is_fighting
    }

    fn calibrate(&mut self, at_ms: f64) {
        let (errors, (presses, period_ms)) = (&mut self.choices.calibration, CALIBRATION);
        let error = ((at_ms + period_ms / 2.0).rem_euclid(period_ms) - period_ms / 2.0) as i64;
        errors.insert(errors.partition_point(|&earlier| earlier < error), error);
        if errors.len() == presses {
            let median = errors[presses / 2];
            self.intend(Intent::Set(Dial::Latency, median as i32));
            self.intend(Intent::Close);
        }
    }

    /// The camera looks north while the party walks, so up on screen is north.
    pub(super) fn steer(&mut self) {
        if self.running().is_none_or(|it| it.battle().is_some()) {
            return;
        }
        let (controls, Some(game)) = (&mut self.controls, &mut self.game) else { return };
        let keys: Vec2 = WAYS.into_iter().zip(controls.held).filter(|it| it.1).map(|it| it.0).sum();
        let toward = keys + pads::stick();
        let ground = controls.pointer.and_then(|it| self.theatre.ground_at(it));
        let ground = ground.filter(|it| controls.pointed.is_none_or(|last| last.distance(*it) > FOLLOWS));
        controls.pointed = ground.or(controls.pointed);
        let steering = (controls.steered.replace(toward) != Some(toward)).then_some(Command::Steer(toward));
        for command in steering.into_iter().chain(ground.map(Command::WalkTo)) {
            self.journal.tell(game, command);
        }
    }
}
