//! Turns the platform's events into a mode's input. Every press is noted here before anything acts on it.

use std::rc::Rc;

use super::{Front, Runner};
use crate::host::KEYBOARD_SETTING;
use crate::input::{Code, Event, Input, Keystroke, Offer, PanelEvent, Press, StageEvent};
use crate::panel::Element;
use crate::{ShellMessage, open, title};

impl Runner {
    /// Acts on an event. For a key, it returns true if the browser should not act on that key as well.
    pub fn event(&mut self, event: Event) -> bool {
        let is_handled = self.dispatch(event);
        self.carry_out_requests();
        is_handled
    }

    fn dispatch(&mut self, event: Event) -> bool {
        match event {
            Event::KeyDown(key) => {
                let misnamed = self.learn_key(&key);
                let press = self.presses.key_down(&key, &mut self.host.attention);
                return self.pass(Input::KeyDown { key, press, misnamed });
            }
            Event::KeyUp(key) => return self.pass(Input::KeyUp(key)),
            Event::KeyLabel { code, typed } => _ = self.learn_label(code, &typed),
            Event::PointerDown { spot, at_ms } => self.presses.pointer_down(spot, at_ms, &mut self.host.attention),
            Event::PointerUp { at_ms } => self.presses.pointer_up(at_ms, &mut self.host.attention),
            Event::Pads { readings, now_ms } => {
                for pad_event in self.pads.changes(&readings, now_ms, &mut self.host.attention) {
                    self.pass(Input::Pad(pad_event));
                    self.carry_out_requests();
                }
            }
            Event::Stage(event @ StageEvent::Down { .. }) => {
                let press = self.presses.last_pointer(self.host.platform.now_ms(), &mut self.host.attention);
                self.pass(Input::Stage(event, Some(press)));
            }
            Event::Stage(event) => _ = self.pass(Input::Stage(event, None)),
            Event::Click { element, at_ms, by_pointer } => {
                let press = self.presses.behind_click(at_ms, by_pointer, &mut self.host.attention);
                self.click(element, press);
            }
            Event::Panel { element, event } => self.pass_from_panel(element, event),
            Event::Dragging(is_dragging) => {
                self.is_dragging = is_dragging;
                self.host.changed();
            }
            Event::Dropped(chosen) => self.open_files(chosen),
            Event::Resized => {
                self.pass(Input::Resized);
                self.refit_title();
            }
            Event::Measured(area) => _ = self.pass(Input::Measured(area)),
            Event::Blur => _ = self.pass(Input::Blur),
            Event::Hidden => {
                let (mode, host) = self.front_and_host();
                mode.suspend(host);
            }
            Event::PersistenceRefused => {
                self.host.may_be_cleared = true;
                self.host.changed();
                self.pass(Input::PersistenceRefused);
            }
        }
        false
    }

    pub(super) fn click(&mut self, button: Rc<Element>, press: Press) {
        if button.is_enabled() {
            self.pass_from_panel(button, PanelEvent::Click(press));
        }
    }

    fn pass_from_panel(&mut self, element: Rc<Element>, event: PanelEvent) {
        let Some(message) = element.message.as_ref().and_then(|message| message.get::<ShellMessage>()) else {
            self.pass(Input::Panel { element, event });
            return;
        };
        self.host.changed();
        match (message.clone(), event) {
            (ShellMessage::Follow(link, history), _) => _ = self.start_following(link, history),
            (ShellMessage::OpenTab(link), _) => self.host.platform.open_tab(&link),
            (ShellMessage::Enter(entrance), PanelEvent::Click(press)) => {
                if self.host.attention.allows(press, &Offer::once("")) {
                    self.enter(entrance);
                }
            }
            (ShellMessage::PickFiles(picker), _) => self.host.platform.pick_files(picker),
            (ShellMessage::OpenFiles, PanelEvent::Files(files)) => self.open_files(open::chosen(files)),
            (ShellMessage::DismissAlert, _) => self.dismiss_alert(),
            (ShellMessage::DismissNotices, _) => self.host.notices.dismiss(),
            (ShellMessage::CancelLoad, _) => self.cancel_load(),
            (ShellMessage::Enter(_) | ShellMessage::OpenFiles, _) => {}
        }
    }

    /// Gives input to whatever is in front.
    fn pass(&mut self, input: Input) -> bool {
        let is_users = !matches!(input, Input::Resized | Input::Measured(_));
        match self.front {
            Front::Title if is_users => {
                title::input(&input, &mut self.host);
                false
            }
            Front::Blank if is_users => false,
            _ => {
                let (mode, host) = self.front_and_host();
                mode.input(input, host)
            }
        }
    }

    /// Learns the keyboard's layout from a key. If that shows the names to have been wrong, it gives the key that the
    /// typed letter had named.
    fn learn_key(&mut self, key: &Keystroke) -> Option<Code> {
        let named = self.host.keyboard.code_of(&key.typed);
        // Some layouts turn into QWERTY while a shortcut's modifier is held.
        let is_news = !key.is_shortcut() && self.learn_label(key.code, &key.typed);
        named.filter(|_| is_news)
    }

    fn learn_label(&mut self, code: Code, typed: &str) -> bool {
        let is_news = self.host.keyboard.learn(code, typed);
        if is_news {
            self.host.platform.set_setting(KEYBOARD_SETTING, Some(&self.host.keyboard.to_string()));
            self.host.changed();
        }
        is_news
    }
}
