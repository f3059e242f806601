//! One tab of the page, which a test works as a user would.

use std::rc::Rc;

use futures::stream::{LocalBoxStream, SelectAll};
use futures::{FutureExt, StreamExt};
use glam::Vec2;
use menagerie_shell::input::{Code, Event, Keystroke, PadButton, PadReading, PanelEvent};
use menagerie_shell::open::{self, ChosenFile};
use menagerie_shell::panel::{Element, Motion, Node};
use menagerie_shell::{GameEntry, History, LoadStatus, Platform, Reply, Runner};
use menagerie_viewer::ViewerMode;
use monster_render::DrawList;

use crate::platform::HistoryEntry;
use crate::{SharedStorage, StandIn};

const FRAME_MS: f64 = 16.0;
/// A player who looks before each press leaves this long between two.
const THINKING_MS: f64 = 720.0;

pub struct Tab {
    pub runner: Runner,
    pub browser: Rc<StandIn>,
    /// What the last frame drew.
    pub list: DrawList,
    games: Vec<GameEntry>,
    tasks: SelectAll<LocalBoxStream<'static, Reply>>,
    root: Node,
    motion: Motion,
}

impl Tab {
    /// Opens a link in a browser that has stored nothing.
    pub fn open(games: &[GameEntry], link: &str) -> Self {
        Self::open_in(SharedStorage::default(), games, link)
    }

    /// Opens a link in a browser that has this storage, as another tab does.
    pub fn open_in(storage: SharedStorage, games: &[GameEntry], link: &str) -> Self {
        Self::start(StandIn::new(storage, vec![HistoryEntry { link: link.to_owned(), save: None }]), games)
    }

    /// Loses all that is in memory, and keeps the storage and the history.
    pub fn reload(&mut self) {
        self.send(Event::Hidden);
        let browser = StandIn::new(self.browser.storage.clone(), self.browser.history.take());
        browser.hosted.swap(&self.browser.hosted);
        browser.fallback_page.swap(&self.browser.fallback_page);
        *self = Self::start(browser, &self.games);
    }

    /// Goes back to the last entry of the history.
    pub fn back(&mut self) {
        self.browser.history.borrow_mut().pop();
        self.runner.follow(self.browser.address(), History::Keep);
        self.wait(FRAME_MS);
    }

    /// Follows a link as a script would, and gives the page's message if it fails.
    pub fn navigate(&mut self, link: &str) -> Result<(), String> {
        self.runner.follow(link.to_owned(), History::Replace);
        self.wait(FRAME_MS);
        match self.runner.load_status() {
            (_, LoadStatus::Failed(message)) => Err(message.clone()),
            _ => Ok(()),
        }
    }

    pub fn address(&self) -> String {
        self.browser.address()
    }

    /// Gives what `menagerie.game()` would.
    pub fn game(&self) -> serde_json::Value {
        self.runner.game_state()
    }

    /// Gives the whole tree of panels.
    pub fn page(&self) -> &Node {
        &self.root
    }

    /// Gives the first element with this class, which prints as an outline. It is nothing if there is none.
    pub fn panel(&self, class: &str) -> Node {
        let has_class =
            |element: &Element| element.attribute("class").is_some_and(|all| all.split(' ').any(|own| own == class));
        self.root.find(&has_class).map_or(Node::Nothing, Node::Element)
    }

    /// Gives all the text in the first element with this class.
    pub fn text(&self, class: &str) -> String {
        match self.panel(class) {
            Node::Element(element) => element.text(),
            _ => String::new(),
        }
    }

    /// Finds an enabled button by its label, or else by how its text starts.
    pub fn button(&self, name: &str) -> Option<Rc<Element>> {
        let is_named = |button: &Element| button.attribute("aria-label") == Some(name) || button.text() == name;
        let named = self.root.find(&|element| element.is_button() && is_named(element));
        named.or_else(|| self.root.find(&|element| element.is_button() && element.text().starts_with(name)))
    }

    /// Takes time to look, and then clicks a button.
    pub fn click(&mut self, name: &str) {
        self.wait(THINKING_MS);
        self.click_at_once(name);
    }

    /// Clicks a button with no time to look, on the same spot as the last click.
    pub fn click_at_once(&mut self, name: &str) {
        let element = self.button(name).unwrap_or_else(|| panic!("there is no button {name:?} in\n{}", self.root));
        let at_ms = self.browser.now_ms();
        self.send(Event::PointerDown { spot: Vec2::ZERO, at_ms });
        self.send(Event::PointerUp { at_ms });
        self.send(Event::Click { element, at_ms, by_pointer: true });
        self.wait(FRAME_MS);
    }

    /// Takes time to look, and then presses a key of a QWERTY keyboard and lets it go.
    pub fn press(&mut self, code: Code) {
        self.wait(THINKING_MS);
        self.press_at_once(code);
    }

    /// Presses a key of a QWERTY keyboard with no time to look, and lets it go.
    pub fn press_at_once(&mut self, code: Code) {
        let name = code.to_string();
        let typed = match name.strip_prefix("Key").or(name.strip_prefix("Digit")) {
            Some(sign) => sign.to_lowercase(),
            None if code == Code::Space => " ".to_owned(),
            None => name,
        };
        self.strike_key(code, typed);
    }

    /// Takes time to look, and then presses a key that types `typed`, as one of another layout may.
    pub fn press_typing(&mut self, code: Code, typed: &str) {
        self.wait(THINKING_MS);
        self.strike_key(code, typed.to_owned());
    }

    fn strike_key(&mut self, code: Code, typed: String) {
        let key = Keystroke { code, typed, at_ms: self.browser.now_ms(), ..Keystroke::default() };
        self.send(Event::KeyDown(key.clone()));
        self.send(Event::KeyUp(key));
        self.wait(FRAME_MS);
    }

    /// Takes time to look, and then presses a button of a standard gamepad and lets it go.
    pub fn press_pad(&mut self, PadButton(number): PadButton) {
        self.wait(THINKING_MS);
        for buttons in [1 << number, 0] {
            let now_ms = self.browser.now_ms();
            let reading = PadReading { buttons, timestamp: now_ms, ..PadReading::default() };
            self.send(Event::Pads { readings: vec![Some(reading)], now_ms });
            self.wait(FRAME_MS);
        }
    }

    /// Gives an event to the first element that passes a test, such as a new value to a field.
    pub fn use_element(&mut self, test: &dyn Fn(&Element) -> bool, event: PanelEvent) {
        let element = self.root.find(test).unwrap_or_else(|| panic!("there is no such element in\n{}", self.root));
        self.send(Event::Panel { element, event });
        self.wait(FRAME_MS);
    }

    /// Drops one file on the page.
    pub fn drop_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.send(Event::Dropped(open::chosen(vec![Self::file(name, bytes)])));
        self.wait(FRAME_MS);
    }

    /// Makes a file as the user's disk would give it.
    pub fn file(name: &str, bytes: Vec<u8>) -> ChosenFile {
        ChosenFile { path: name.to_owned(), size: bytes.len() as u64, bytes: async { Ok(bytes) }.boxed_local() }
    }

    /// Reports an event to the runner, with no time passing.
    pub fn send(&mut self, event: Event) {
        self.runner.event(event);
        self.run_tasks();
        self.show_panels();
    }

    /// Lets time pass, in frames that are no further apart than a slow screen's.
    pub fn wait(&mut self, ms: f64) {
        let frames = (ms / 240.0).ceil().max(1.0);
        for _ in 0..frames as usize {
            self.frame(ms / frames);
        }
    }

    /// Runs one frame, this long after the last.
    pub fn frame(&mut self, elapsed_ms: f64) {
        self.browser.pass(elapsed_ms);
        self.run_tasks();
        self.runner.advance(self.browser.now_ms(), elapsed_ms);
        self.run_tasks();
        self.show_panels();
        self.runner.draw(&mut self.list);
        self.runner.sounds(&mut drop);
        self.show_panels();
        self.runner.motion(&mut self.motion);
    }

    fn start(browser: Rc<StandIn>, games: &[GameEntry]) -> Self {
        let storage = Box::new(browser.storage.clone());
        let mut runner = Runner::new(browser.clone(), storage, Box::new(ViewerMode::default()), games);
        runner.follow(browser.address(), History::Keep);
        let mut tab = Self {
            runner,
            browser,
            list: DrawList::default(),
            games: games.to_vec(),
            tasks: SelectAll::new(),
            root: Node::Nothing,
            motion: Motion::default(),
        };
        tab.wait(FRAME_MS);
        tab
    }

    fn show_panels(&mut self) {
        if let Some(page) = self.runner.page() {
            self.root = page.root;
        }
    }

    /// Runs every task until all of them are waiting for the clock.
    fn run_tasks(&mut self) {
        // A set of tasks gives up its turn now and then, so one empty poll does not show that all are waiting.
        let mut empty_polls = 0;
        while empty_polls < 8 {
            self.tasks.extend(self.browser.spawned.take());
            match self.tasks.next().now_or_never().flatten() {
                Some(reply) => {
                    self.runner.receive(reply);
                    empty_polls = 0;
                }
                None => empty_polls += 1,
            }
        }
    }
}
