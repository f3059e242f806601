//! What a game's panels can ask of the shell: the names of keys, and the menus that differ little from game to game.

use menagerie_game::Book;

use super::{dialog, sheet};
use crate::game::Terms;
use crate::input::{Action, Code, Control, Device, Hand, KeyboardLayout, PadButton};
use crate::link::{Link, Start, ViewSettings};
use crate::panel::{Message, Node, button, element, group, link, text};
use crate::platform::Media;
use crate::play::saving::NOT_SAVED;
use crate::play::{Menu, MenuPage, Play};
use crate::{Fact, Host};

/// No day before the one of this number had a daily run.
const FIRST_DAILY_SEED: u32 = 20_800;

pub struct Menus<'a> {
    pub(in crate::play) play: &'a Play,
    pub(in crate::play) host: &'a Host,
}

/// How a run ended, for [`Menus::run_summary`].
pub struct RunEnding {
    pub title: &'static str,
    /// What happened at the end.
    pub account: Node,
    pub facts: Vec<Fact>,
    /// The buttons for pages to look back on.
    pub review: Vec<Node>,
}

impl Menus<'_> {
    /// Gives the device that the player used last.
    pub fn device(&self) -> Device {
        self.play.controls.device
    }

    /// Says whether the main pointer is a finger.
    pub fn is_touch_screen(&self) -> bool {
        self.host.platform.matches(Media::CoarsePointer)
    }

    pub fn keyboard(&self) -> &KeyboardLayout {
        &self.host.keyboard
    }

    /// Gives what this game and every saved one have taught.
    pub fn book(&self) -> Book {
        self.play.book()
    }

    /// Gives the places in the lobby's lineup of the figures that are chosen.
    pub fn chosen_figures(&self) -> &[usize] {
        &self.play.choices.figures
    }

    /// Gives the number of the difficulty that has been chosen in the lobby, if any.
    pub fn chosen_difficulty(&self) -> Option<usize> {
        self.play.choices.difficulty
    }

    /// Gives the ID of the hero that has been chosen in the lobby, if any.
    pub fn chosen_calling(&self) -> Option<&str> {
        self.play.choices.calling.as_deref()
    }

    /// Gives the texts of this game's saves, the oldest first.
    pub fn saved_texts(&self) -> Vec<&str> {
        self.play.saved_texts()
    }

    /// Gives the seed that everyone has today. It is the number of the day since 1970, in UTC.
    pub fn daily_seed(&self) -> u32 {
        (self.host.platform.date_ms() / 86_400_000) as u32
    }

    /// Says whether a seed has been that of some day.
    pub(super) fn is_daily(&self, seed: u32) -> bool {
        (FIRST_DAILY_SEED..=self.daily_seed()).contains(&seed)
    }

    /// Gives the link that starts this game in some way, with any pack that is open. A difficulty of 0 is the usual one.
    pub fn link_to(&self, start: Start, difficulty: usize) -> Link {
        let game = self.play.catalog.entries()[self.play.chosen_game].id.to_owned();
        let pack = self.play.link.play.as_ref().and_then(|own| own.pack.clone());
        let settings =
            ViewSettings { difficulty: Some(difficulty).filter(|&steps| steps > 0), ..ViewSettings::default() };
        Link { play: Some(Start { game, pack, ..start }), settings, ..Link::default() }
    }

    /// Names the key that is bound to an action.
    pub fn key_for(&self, action: Action) -> String {
        self.host.preferences.bindings().control(action, Device::Keyboard).name(self.keyboard())
    }

    /// Names the keys that walk, as in "W A S D".
    pub fn direction_keys(&self) -> String {
        [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| self.key_for(action)).join(" ")
    }

    /// Names an action's key or button for one player of a shared screen.
    pub fn hint_of(&self, hand: Hand, action: Action) -> String {
        let device = if hand == Hand::Keyboard { Device::Keyboard } else { Device::Pad };
        self.host.preferences.bindings().control(action, device).name(self.keyboard())
    }

    /// Tells the player how to make a timed press, as in "Press Space" or "Tap".
    pub fn how_to_press(&self) -> String {
        match self.device() {
            Device::Pointer if self.is_touch_screen() => "Tap".to_owned(),
            Device::Pointer => "Click".to_owned(),
            _ => format!("Press {}", self.hint_for(Action::Act)),
        }
    }

    /// Names an action's key or button on the device in use. The name is empty for a pointer.
    pub fn hint_for(&self, action: Action) -> String {
        match self.device() {
            Device::Pointer => String::new(),
            device => self.host.preferences.bindings().control(action, device).name(self.keyboard()),
        }
    }

    /// Names a game's own key, or its button on a pad, for the device in use.
    pub fn own_hint(&self, key: Code, pad_button: Option<PadButton>) -> String {
        match self.device() {
            Device::Keyboard => Control::Key(key).name(self.keyboard()),
            Device::Pad => pad_button.map(PadButton::name).unwrap_or_default(),
            Device::Pointer => String::new(),
        }
    }

    /// Gives the button that is bound to an action on a pad.
    pub fn pad_button_for(&self, action: Action) -> Option<PadButton> {
        match self.host.preferences.bindings().control(action, Device::Pad) {
            Control::Pad(button) => Some(button),
            Control::Key(_) => None,
        }
    }

    /// Makes a button with the name of its key beside it. The style sheet writes that, so that it is no part of the text.
    pub fn hinted_button(&self, label: &str, message: impl Into<Message>, hint: String) -> Node {
        button("", label, message).with("aria-label", label).child(element("kbd").with("data-key", hint))
    }

    /// Makes the HUD's button for a page that an action opens too.
    pub fn page_button(&self, label: &str, page: MenuPage, action: Action) -> Node {
        self.hinted_button(label, Menu::Open(page), self.hint_for(action))
    }

    pub fn leave_button(&self) -> Node {
        let label = if self.play.link.origin.is_some() { "Back to the viewer" } else { "Quit to the title" };
        button("", label, Menu::Leave)
    }

    /// Gives the link that opens a room for this game.
    pub fn new_room_link(&self) -> Link {
        self.play.new_room_link()
    }

    /// Gives the whole address by which others join the game's room.
    pub fn invitation(&self) -> String {
        self.play.invitation(self.host)
    }

    /// Builds the pause menu, with a button for one of the game's own pages.
    pub fn pause(&self, own_label: &str, own_page: MenuPage) -> Node {
        self.pause_with("Paused", vec![button("", own_label, Menu::Open(own_page))])
    }

    pub fn pause_with(&self, title: &str, own_buttons: Vec<Node>) -> Node {
        let mut buttons = vec![button("primary", "Resume", Menu::Close)];
        buttons.extend(own_buttons);
        buttons.extend([
            button("", "Book", Menu::Open(MenuPage::Book)),
            button("", "Settings", Menu::Open(MenuPage::Settings)),
        ]);
        if self.play.game.as_ref().is_some_and(|game| game.can_be_saved() && !game.record().is_single_fight) {
            buttons.push(button("", "Export this game", Menu::ExportGame));
        }
        buttons.push(self.leave_button());
        dialog("notice", title, vec![text("h2", "", title), group("column", buttons), self.saving_note()])
    }

    fn saving_note(&self) -> Node {
        let saving = &self.play.saving;
        if self.play.game.as_ref().is_some_and(|game| !game.can_be_saved()) {
            Node::Nothing
        } else if !saving.is_ever_saved() {
            text("p", "muted", "A single fight or a replay is not saved.")
        } else if saving.has_failed {
            text("p", "trouble", NOT_SAVED)
        } else if self.host.may_be_cleared {
            text("p", "muted caution", format!("The game saves itself. {} Export it to be safe.", Host::MAY_BE_CLEARED))
        } else {
            text("p", "muted", "The game saves itself.")
        }
    }

    /// Builds the page that lies over the map, with its key. Each sign has a CSS class and a label.
    pub fn map_key(&self, place: &str, signs: &[(&str, &str)]) -> Node {
        sheet("atlas", place, vec![group("key", signs.iter().map(|(class, label)| text("span", class, *label)))])
    }

    /// Builds the summary at the end of a run.
    pub fn run_summary(&self, RunEnding { title, account, facts, review }: RunEnding) -> Node {
        let Some(record) = self.play.game.as_ref().map(|game| game.record()) else { return Node::Nothing };
        let same_seed = Menu::NewGame(record.seed);
        let seed = record.seed.map(|seed| seed.to_string()).unwrap_or_default();
        let seed = if record.is_single_fight {
            Node::from(seed)
        } else {
            let Terms { calling, difficulty } =
                self.play.game.as_ref().and_then(|game| game.terms()).unwrap_or_default();
            let start = self.link_to(Start { seed: record.seed, calling, ..Start::default() }, difficulty.unwrap_or(0));
            link(start.to_string(), same_seed.clone()).child(seed)
        };
        let daily = if record.seed.is_some_and(|seed| self.is_daily(seed)) { ", a daily run" } else { "" };
        let facts = element("dl")
            .holding(facts.into_iter().flat_map(|Fact { name, value }| [text("dt", "", name), text("dd", "", value)]))
            .holding([text("dt", "", "Seed"), element("dd").child(seed).child(daily)]);
        let again = if record.is_single_fight { "Fight again" } else { "New run" };
        let buttons = [
            button("primary", again, Menu::NewGame(None)).with("data-first", ""),
            button("", "Same seed again", same_seed),
        ];
        dialog(
            "notice summary",
            title,
            vec![
                text("h2", "", title),
                account,
                facts,
                group("column", buttons).holding(review).child(self.leave_button()),
            ],
        )
    }
}
