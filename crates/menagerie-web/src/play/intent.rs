//! What a button of the game does.

use menagerie_game::descent::battle::FoeId;
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::store::{Deleted, Slot};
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
    /// The last save of this game, or of any.
    Continue(Option<menagerie_scene::Mode>),
    /// By key.
    Resume(String),
    /// By key; with none, the game itself.
    Export(Option<String>),
    Delete(String),
    Restore(Deleted),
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
                let save = match &key {
                    Some(key) => {
                        play.list.find(key).map(|listed| (listed.game.mode, listed.game.entry.text().to_owned()))
                    }
                    None => play.save_text().map(|text| (play.mode(), text)),
                };
                if let Some((mode, text)) = save {
                    export::save_text(self.ui, &text, &format!("{}-save.json", mode.word()), None);
                }
            }
            intent => play.intend(intent),
        }
        play.is_stale = true;
    }
}

impl Play {
    pub(super) fn intend(&mut self, intent: Intent) {
        let pending_delete = self.choices.pending_delete.take();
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
                match page {
                    Page::Saves => self.read_saves_and_bin(),
                    Page::Lobby | Page::Delve | Page::Gambit | Page::Book => self.read_saves(),
                    _ => {}
                }
                self.turn_to_target();
                self.charted_ms = f64::NEG_INFINITY;
                self.choices.calibration.clear();
                self.pages.push(page);
            }
            Intent::Close if self.pages.len() > 1 || self.has_begun() => {
                self.pages.pop();
                self.list.message = None;
                self.autosave();
                self.check_for_other_tab();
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
                    self.begin(game, Some(Slot::default()));
                }
            }
            Intent::Continue(mode) => self.continue_last(mode),
            Intent::Resume(key) => _ = self.resume(&key),
            Intent::Delete(key) if pending_delete.as_ref() == Some(&key) => self.delete(&key),
            Intent::Delete(key) => self.choices.pending_delete = Some(key),
            Intent::Restore(deleted) => self.restore(&deleted),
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
