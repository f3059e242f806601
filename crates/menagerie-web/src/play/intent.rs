//! What a button of the game does.

use menagerie_game::descent::battle::FoeId;
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::shelf::Shelf;
use menagerie_scene::delve::Order;
use menagerie_scene::{Choice, Link};

use super::settings::{Action, Dial};
use super::{Page, Play, fresh_seed};
use crate::app::App;
use crate::navigate::{self, History};
use crate::{dom, export};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Tell(Command),
    Order(Order),
    /// With this seed, or a fresh one.
    NewRun(menagerie_scene::Mode, Option<u32>),
    Gamble(menagerie_scene::gambit::Order),
    Open(Page),
    Close,
    /// Takes a calling into the new party, or leaves it out.
    Pick(usize),
    Begin,
    /// By key; with none, the newest save.
    Resume(Option<String>),
    /// By key; with none, the game itself.
    Export(Option<String>),
    Delete(String),
    Import,
    Target(FoeId),
    Bag(bool),
    Hero(usize),
    SpendAll,
    Entry(usize),
    Set(Dial, i32),
    ReduceMotion,
    Rebind(Action),
    ResetBindings,
    /// To the viewer that it came from, or else to the title.
    Leave,
}

impl App {
    pub fn intend(&mut self, intent: Intent) {
        let Some(play) = &mut self.play else { return };
        match intent {
            Intent::ReduceMotion => self.preferences.toggle_reduced_motion(false),
            Intent::Export(key) => {
                let stored = play
                    .saves
                    .slots
                    .iter()
                    .find(|it| Some(&it.key) == key.as_ref())
                    .map(|it| (it.mode.word(), it.text.clone()));
                if let Some((mode, text)) = stored.or_else(|| play.save_text()) {
                    export::save_text(self.ui, &text, &format!("{mode}-save.json"));
                }
            }
            intent => play.intend(intent),
        }
        play.is_stale = true;
    }
}

impl Play {
    pub(super) fn intend(&mut self, intent: Intent) {
        let doomed = self.choices.doomed.take();
        self.controls.rebinding = None;
        match intent {
            Intent::Tell(command) => {
                self.choices.is_bag_open = false;
                self.tell(command);
            }
            Intent::Order(order) => self.press_order(order),
            Intent::NewRun(mode, seed) => self.new_run(mode, seed),
            Intent::Gamble(order) => self.gamble(order),
            Intent::Open(page) => {
                self.order(Order::Halt);
                self.autosave();
                if matches!(page, Page::Lobby | Page::Delve | Page::Gambit | Page::Saves | Page::Book) {
                    self.read_saves();
                }
                self.turn_to_target();
                self.charted_ms = f64::NEG_INFINITY;
                self.choices.calibration.clear();
                self.pages.push(page);
            }
            Intent::Close if self.pages.len() > 1 || self.has_begun() => {
                self.pages.pop();
                self.autosave();
            }
            Intent::Close | Intent::Leave => self.leave(),
            Intent::Pick(calling) => match self.choices.callings.iter().position(|&it| it == calling) {
                Some(place) => drop(self.choices.callings.remove(place)),
                None => self.choices.callings.push(calling),
            },
            Intent::Begin => {
                let party: Vec<_> =
                    self.choices.callings.iter().map(|&it| self.campaign.content.heroes[it].id.clone()).collect();
                if let Some(game) = Game::new(self.campaign.clone(), &party, fresh_seed(), self.book()) {
                    self.begin(game, Some(Shelf::new(Game::MODE)));
                }
            }
            Intent::Resume(key) => self.resume(key.as_deref()),
            Intent::Delete(key) if doomed.as_ref() == Some(&key) => self.delete(&key),
            Intent::Delete(key) => self.choices.doomed = Some(key),
            Intent::Import => crate::ui::kit::pick_file(),
            Intent::Target(foe) => self.choices.target = Some(foe),
            Intent::Bag(is_open) => self.choices.is_bag_open = is_open,
            Intent::Hero(hero) => self.choices.hero = hero,
            Intent::SpendAll => self.spend_all(),
            Intent::Entry(entry) => self.choices.entry = entry,
            Intent::Set(dial, value) => {
                self.settings.set(dial, value);
                self.tell(Command::Aid(self.settings.aids()));
            }
            Intent::Rebind(action) => self.controls.rebinding = Some(action),
            Intent::ResetBindings => self.settings.reset_bindings(),
            Intent::Export(_) | Intent::ReduceMotion => {}
        }
        self.is_stale = true;
        self.recast();
    }

    fn spend_all(&mut self) {
        let Some(game) = &mut self.game else { return };
        for hero in 0..game.progress().party.len() {
            let next = |game: &Game| {
                Command::Spend(hero, game.progress().party[hero].sheet.suggestion(&self.campaign.content))
            };
            let mut command = next(game);
            while self.journal.tell(game, command) {
                command = next(game);
            }
        }
    }

    fn leave(&self) {
        let usual = Link::default().settings;
        let settings =
            menagerie_scene::Settings { party: usual.party, level: usual.level, ..self.link.settings.clone() };
        let link = match self.link.origin {
            Some(_) => Link { play: None, settings, ..self.link.clone() },
            None => Link {
                settings: menagerie_scene::Settings {
                    backend: settings.backend,
                    dpr: settings.dpr,
                    shadows: settings.shadows,
                    ..usual
                },
                ..Link::default()
            },
        };
        let history = if self.link.play.is_some() { History::Push } else { History::Replace };
        dom::after(0, move || navigate::go(link.to_string(), history));
    }
}
