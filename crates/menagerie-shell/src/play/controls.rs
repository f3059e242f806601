//! Turns keys, pointers and gamepads into the messages of a game or its menus. Each press is judged before it acts.

use std::rc::Rc;

use glam::Vec2;
use menagerie_stage::Tone;

use super::{Menu, MenuPage, Play};
use crate::game::{Movement, Risk};
use crate::input::{
    Action, Code, Control, Device, FocusedField, Hand, Hands, Input, Keystroke, Offer, PadEvent, PanelEvent, Press,
    PressSource, StageEvent, Stakes, flick,
};
use crate::panel::{Element, Message, Node};
use crate::platform::{Focus, Media};
use crate::{Dial, Host, Mode};

/// A calibration takes this many presses.
pub(super) const CALIBRATION_PRESSES: usize = 7;
/// The calibration's needle reaches its mark this often.
const CALIBRATION_PERIOD_MS: f64 = 1400.0;
/// It goes on for this long past its mark before it starts again.
const CALIBRATION_OVERRUN_MS: f64 = 300.0;

pub(super) struct Controls {
    /// The device that was used last.
    pub device: Device,
    /// The action that the next key or button will be bound to.
    pub rebinding: Option<Action>,
    /// The buttons of the panels, as they were last built.
    buttons: Vec<Rc<Element>>,
    pub hands: Hands,
    has_met_unmapped_pad: bool,
}

impl Controls {
    pub fn new(host: &Host) -> Self {
        Self {
            device: if host.platform.matches(Media::CoarsePointer) { Device::Pointer } else { Device::Keyboard },
            rebinding: None,
            buttons: Vec::new(),
            hands: Hands::default(),
            has_met_unmapped_pad: false,
        }
    }
}

/// Gives how far the calibration's needle is past its mark. It is negative before the mark.
pub(super) fn calibration_needle_ms(now_ms: f64) -> f64 {
    let lead_ms = CALIBRATION_PERIOD_MS - CALIBRATION_OVERRUN_MS;
    (now_ms + lead_ms) % CALIBRATION_PERIOD_MS - lead_ms
}

impl Play {
    pub(super) fn take_input(&mut self, input: Input, host: &mut Host) -> bool {
        self.controls.hands.latest = match input {
            Input::Pad(PadEvent::Down { pad, .. } | PadEvent::Up { pad, .. } | PadEvent::Stick { pad, .. }) => {
                Hand::Pad(pad)
            }
            _ => Hand::Keyboard,
        };
        match input {
            Input::KeyDown { key, .. } if key.focus == FocusedField::Line && key.code != Code::Escape => {}
            Input::KeyDown { key, press, misnamed } => return self.key_down(&key, press, misnamed, host),
            Input::KeyUp(key) => {
                self.release(Control::Key(key.code), key.at_ms, host);
                return self.uses_key(key.code, host);
            }
            Input::Pad(PadEvent::Down { button, press, .. }) => self.press_control(Control::Pad(button), press, host),
            Input::Pad(PadEvent::Up { button, at_ms, .. }) => self.release(Control::Pad(button), at_ms, host),
            Input::Pad(PadEvent::Stick { pad, from, to }) => self.move_stick(pad, from, to, host),
            Input::Pad(PadEvent::Unplugged { pad }) => self.follow(Movement::Unplugged(Hand::Pad(pad)), host),
            Input::Stage(event, press) => self.point(event, press, host),
            Input::Panel { element, event: PanelEvent::Click(press) } => self.click(&element, press, host),
            Input::Panel { event: PanelEvent::Files(mut files), .. } if !files.is_empty() => {
                self.import_save(files.remove(0), host);
            }
            Input::Panel { ref element, event: PanelEvent::Typed(ref text) | PanelEvent::Changed(ref text) }
                if let Some(field) = &element.message =>
            {
                self.with_game(host.platform.now_ms(), host, |game, table| game.fill(field, text, table));
            }
            Input::Panel { .. } => {}
            Input::Resized => {
                self.screen.forget_area();
                host.changed();
                if host.viewport(self.link.settings.dpr, 1.0).is_none() {
                    self.suspend(host);
                }
            }
            Input::Measured(area) => self.take_area(area, host.platform.now_ms()),
            Input::Blur => self.let_go(host),
            Input::PersistenceRefused => self.warn_of_clearing(host),
        }
        false
    }

    /// Counts the keys and pointers that are down as up.
    pub(super) fn let_go(&mut self, host: &mut Host) {
        self.controls.hands.release_all();
        self.follow(Movement::Interrupted, host);
    }

    /// Tells the rule for presses which buttons a new tree of panels has.
    pub(super) fn offer_buttons(&mut self, panels: &Node, host: &mut Host) {
        self.controls.buttons.clear();
        panels.each_element(&mut |element| {
            if element.is_button() {
                self.controls.buttons.push(element.clone());
            }
        });
        let messages = self.controls.buttons.iter().filter_map(|button| button.message.as_ref());
        host.attention.show(messages.map(|message| self.offer(message)).collect(), host.platform.now_ms());
    }

    fn uses_key(&self, code: Code, host: &Host) -> bool {
        let control = Control::Key(code);
        let is_bound = host.preferences.bindings().action(control).is_some();
        let is_shortcut = self.game.as_ref().is_some_and(|game| game.shortcut(control).is_some());
        code != Code::Unidentified
            && (self.controls.rebinding.is_some() || is_bound || is_shortcut || digit(code).is_some())
    }

    fn key_down(&mut self, key: &Keystroke, press: Press, misnamed: Option<Code>, host: &mut Host) -> bool {
        let is_used = !key.is_shortcut() && self.uses_key(key.code, host);
        let is_bound = |code| host.preferences.bindings().action(Control::Key(code)).is_some();
        if self.controls.rebinding.is_none() && misnamed.is_some_and(is_bound) {
            // The key that the page had named for an action has turned out to be somewhere else.
            let keys = self.menus(host).direction_keys();
            self.say(format!("The keys now go by your keyboard's own names. Walk with {keys}."), Tone::Plain);
        } else if is_used && !key.is_repeat {
            self.press_control(Control::Key(key.code), press, host);
        }
        is_used
    }

    fn press_control(&mut self, control: Control, press: Press, host: &mut Host) {
        self.notice_press(if let Control::Pad(_) = control { Device::Pad } else { Device::Keyboard }, host);
        if matches!(control, Control::Pad(button) if button.is_unmapped()) && !self.controls.has_met_unmapped_pad {
            self.controls.has_met_unmapped_pad = true;
            let advice = "The browser does not know this pad's layout. Button 1 chooses and button 2 pauses; bind the rest in Settings.";
            self.say(advice, Tone::Plain);
        }
        if let Some(action) = self.controls.rebinding.take() {
            // Whoever presses Escape means to back out.
            if control != Control::Key(Code::Escape) || action == Action::Pause {
                host.preferences.bind(action, control);
            }
            return host.attention.navigate(press);
        }
        let action = host.preferences.bindings().action(control);
        if let Some(action) = action {
            self.controls.hands.hold(action);
        }
        if action == Some(Action::Act) && matches!(host.platform.focus(), Focus::OutsideMenus(_)) {
            return host.press_focused(press);
        }
        match (self.meaning_in_game(control, action, press.at_ms), action, control) {
            (Some(message), ..) => self.act(message, press, host),
            (None, Some(action), _) => self.use_action(action, press, host),
            (None, None, Control::Key(code)) if let Some(digit) = digit(code) => {
                if self.is_heeded(host) {
                    host.press_digit(&digit, press);
                }
            }
            (None, None, _) => {}
        }
    }

    /// Gives the message that a control stands for in the game. A binding comes before the game's own keys, and the
    /// keys for its pages work in menus too.
    fn meaning_in_game(&self, control: Control, action: Option<Action>, now_ms: f64) -> Option<Message> {
        let game = self.game.as_ref()?;
        let is_uncovered = self.pages.is_empty() && !game.is_over(now_ms);
        match action {
            Some(action) => game.action(action, control).filter(|_| is_uncovered),
            None => game.shortcut(control).filter(|message| is_uncovered || message.get::<Menu>().is_some()),
        }
    }

    /// Says whether the latest hand may work what is on screen.
    fn is_heeded(&self, host: &Host) -> bool {
        self.running(host.platform.now_ms()).is_none_or(|game| game.heeds(self.controls.hands.latest))
    }

    /// Does what an action does in every game.
    fn use_action(&mut self, action: Action, press: Press, host: &mut Host) {
        let page = match action {
            Action::Act | Action::Up | Action::Down | Action::Left | Action::Right if !self.is_heeded(host) => return,
            Action::Act if self.page() == Some(MenuPage::Calibration) => return self.calibrate(press, host),
            Action::Act => return host.press_focused(press),
            Action::Up | Action::Down | Action::Left | Action::Right => {
                host.attention.navigate(press);
                return host.platform.move_focus(action.direction().unwrap_or_default());
            }
            Action::Target => return,
            Action::Pause if self.page().is_some() => return self.act(Menu::Close.into(), press, host),
            Action::Pause => MenuPage::Pause,
            Action::Party if let Some(game) = &self.game => game.inventory(),
            Action::Party => return,
            Action::Book => MenuPage::Book,
            Action::Map => MenuPage::Map,
        };
        self.act(Menu::Open(page).into(), press, host);
    }

    /// Judges and carries out a message that comes from a key or the picture, and not from a button.
    fn act(&mut self, message: Message, press: Press, host: &mut Host) {
        let only_navigates = match message.get::<Menu>() {
            Some(&Menu::Open(page)) => return self.toggle_page(page, press, host),
            Some(choice) => *choice == Menu::Close,
            None => {
                self.game.as_ref().is_some_and(|game| matches!(game.risk(&message), Risk::Navigates | Risk::Selects))
            }
        };
        if only_navigates {
            host.attention.navigate(press);
        } else if !self.allows(press, &self.offer(&message), host) {
            return;
        }
        self.carry_out(&message, press, host);
    }

    /// A page's key opens it, closes it, or turns to it from another page of the game.
    fn toggle_page(&mut self, page: MenuPage, press: Press, host: &mut Host) {
        let choice = match self.page() {
            None => Menu::Open(page),
            Some(open) if open == page => Menu::Close,
            Some(MenuPage::Book | MenuPage::Map | MenuPage::Own(_)) if self.game.is_some() => {
                self.pages.pop();
                Menu::Open(page)
            }
            Some(_) => return,
        };
        host.attention.navigate(press);
        self.use_menu(choice, host);
    }

    fn click(&mut self, button: &Element, press: Press, host: &mut Host) {
        host.platform.wake_audio();
        let Some(message) = &button.message else { return };
        let offer = self.offer(message);
        // An earlier press may have taken the button away, or changed what it says.
        let is_same = |shown: &Rc<Element>| {
            shown.message == button.message && (offer.stakes != Stakes::Once || shown.words() == button.words())
        };
        if self.controls.buttons.iter().any(is_same) && self.allows(press, &offer, host) {
            self.carry_out(message, press, host);
        }
    }

    fn carry_out(&mut self, message: &Message, press: Press, host: &mut Host) {
        match message.get::<Menu>() {
            Some(choice) => self.use_menu(choice.clone(), host),
            None => {
                // Only a timed press is worth its own moment. Any other is shown from now.
                let is_timed = self.offer(message).stakes == Stakes::Timed;
                let now_ms = if is_timed { press.at_ms } else { host.platform.now_ms() };
                self.with_game(now_ms, host, |game, table| game.handle(message, table));
                host.changed();
            }
        }
    }

    fn allows(&mut self, press: Press, offer: &Offer, host: &mut Host) -> bool {
        let is_allowed = host.attention.allows(press, offer);
        if is_allowed {
            self.saving.is_untouched = false;
        } else if host.attention.is_stuck(press) {
            self.say("Things have changed under your presses. Stop for a moment, then choose.", Tone::Plain);
        }
        is_allowed
    }

    /// Anything that is not known to repeat acts once in a run of presses, under the words of its button.
    fn offer(&self, message: &Message) -> Offer {
        match message.get::<Menu>() {
            Some(Menu::Set(..) | Menu::ToggleReducedMotion) => return Offer::repeating("setting"),
            Some(Menu::ToggleFigure(_) | Menu::Difficulty(_) | Menu::TurnTo(_)) => {
                return Offer::repeating("selection");
            }
            Some(_) => {}
            None => match self.game.as_ref().map(|game| game.risk(message)) {
                Some(Risk::Offer(offer)) => return offer,
                Some(Risk::Selects) => return Offer::repeating("selection"),
                _ => {}
            },
        }
        let button = self.controls.buttons.iter().find(|button| button.message.as_ref() == Some(message));
        Offer::once(button.map(|button| button.words()).unwrap_or_default())
    }

    fn release(&mut self, control: Control, at_ms: f64, host: &mut Host) {
        let action = host.preferences.bindings().action(control);
        if let Some(action) = action {
            self.controls.hands.release(action);
        }
        self.follow_at(at_ms, Movement::Released(control, action), host);
    }

    fn move_stick(&mut self, pad: usize, from: Vec2, to: Vec2, host: &mut Host) {
        let together = self.controls.hands.stick();
        self.controls.hands.move_stick(pad, to);
        self.follow(Movement::Stick { from: together, to: self.controls.hands.stick() }, host);
        if let Some(direction) = flick(from, to).filter(|_| self.is_heeded(host)) {
            self.controls.device = Device::Pad;
            host.changed();
            let press = host.attention.press(PressSource::Other, host.platform.now_ms());
            host.attention.navigate(press);
            host.platform.move_focus(direction);
        }
    }

    fn point(&mut self, event: StageEvent, press: Option<Press>, host: &mut Host) {
        let size = host.platform.stage().size.max(Vec2::ONE);
        match (event, press) {
            (StageEvent::Down { spot, is_main: true, .. }, Some(press)) => self.touch(spot / size, press, host),
            (StageEvent::Move { spot, is_down: true, .. }, _) => self.follow(Movement::Drag(Some(spot / size)), host),
            (StageEvent::Move { spot, .. }, _) => self.follow(Movement::Hover(Some(spot / size)), host),
            (StageEvent::Up { at_ms, .. }, _) => self.follow_at(at_ms, Movement::Drag(None), host),
            (StageEvent::Leave, _) => self.follow(Movement::Hover(None), host),
            (StageEvent::Down { .. } | StageEvent::Wheel(_), _) => {}
        }
    }

    fn touch(&mut self, place: Vec2, press: Press, host: &mut Host) {
        self.notice_press(Device::Pointer, host);
        if self.page() == Some(MenuPage::Calibration) {
            self.calibrate(press, host);
        } else if let Some(message) = self.running(press.at_ms).and_then(|game| game.touch(place, &self.theatre)) {
            self.act(message, press, host);
        }
    }

    fn notice_press(&mut self, device: Device, host: &mut Host) {
        self.controls.device = device;
        self.follow(Movement::Stirred, host);
        host.platform.wake_audio();
        host.changed();
    }

    /// Takes one press of a calibration. After the last, the median of their errors becomes the latency.
    fn calibrate(&mut self, press: Press, host: &mut Host) {
        if !self.allows(press, &Offer::timed(), host) {
            return;
        }
        let half_ms = CALIBRATION_PERIOD_MS / 2.0;
        let error_ms = ((press.at_ms + half_ms).rem_euclid(CALIBRATION_PERIOD_MS) - half_ms) as i64;
        let errors = &mut self.choices.calibration_errors;
        errors.insert(errors.partition_point(|&earlier| earlier < error_ms), error_ms);
        if errors.len() == CALIBRATION_PRESSES {
            host.preferences.set(Dial::Latency, errors[CALIBRATION_PRESSES / 2] as i32);
            self.use_menu(Menu::Close, host);
        }
    }
}

fn digit(code: Code) -> Option<String> {
    code.to_string().strip_prefix("Digit").map(str::to_owned)
}
