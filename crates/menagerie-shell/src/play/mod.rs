//! The mode in which a game is played. It wraps any [`Game`] in a lobby, menus, saves, the Book and bindings.

mod casting;
mod controls;
mod frame;
mod menu;
mod news;
mod pages;
mod room;
mod save_list;
mod saving;
mod starting;

use std::rc::Rc;

use menagerie_game::Book;
use menagerie_stage::music::{self, Tension};
use menagerie_stage::{Governor, Note, Theatre, Tone, Viewport};
pub use menu::{Entrance, Menu, MenuPage};
use monster_render::DrawList;
use monster_runtime::Kind;
pub use pages::{
    CallingCard, HeroLobby, Menus, PAST_RUNS_TITLE, RunEnding, RunRecap, dialog, found_page, found_section, icon_row,
    minutes, needle, portrait, row, sheet, timing_ring,
};
use serde_json::{Value, json};

use crate::game::{Game, Movement, Table, Wants};
use crate::input::Input;
use crate::link::{Link, ViewSettings};
use crate::open::Reading;
use crate::panel::Motion;
use crate::{Catalog, Dial, Host, Mode, Music, Panels, Rulebook, Sound};

/// The needle of every timing ring turns at this one speed, so that its pace can be learnt.
pub const NEEDLE_DEGREES_PER_MS: f32 = 0.24;

pub(crate) struct Play {
    catalog: Rc<Catalog>,
    /// The place in the catalog of the game that is being played, or whose lobby is open.
    chosen_game: usize,
    /// It is `None` until a game has begun.
    game: Option<Box<dyn Game>>,
    /// The link of this history entry.
    link: Link,
    /// The link's own monster, which may have a model.
    guest: Option<Rc<Reading>>,
    /// The menus that are open. The last is on top.
    pages: Vec<MenuPage>,
    choices: menu::Choices,
    controls: controls::Controls,
    saving: saving::Saving,
    saves: save_list::SaveList,
    theatre: Theatre,
    casting: casting::Casting,
    screen: frame::Screen,
    news: news::News,
    governor: Governor,
}

impl Play {
    fn page(&self) -> Option<MenuPage> {
        self.pages.last().copied()
    }

    /// Gives the game, if no menu covers it, its figures are built and it is not over.
    fn running(&self, now_ms: f64) -> Option<&dyn Game> {
        self.game.as_deref().filter(|game| self.pages.is_empty() && self.is_ready() && !game.is_over(now_ms))
    }

    /// Gives one game's rules. The game in play has its own, which know of any guest.
    fn rulebook(&self, game: usize) -> &dyn Rulebook {
        match &self.game {
            Some(in_play) if game == self.chosen_game => in_play.rules(),
            _ => self.catalog.rulebooks()[game].as_ref(),
        }
    }

    /// Gives every monster of every game, each once, in the order of the Book.
    fn monsters(&self) -> Vec<&Kind> {
        let mut monsters: Vec<&Kind> = Vec::new();
        for kind in (0..self.catalog.entries().len()).flat_map(|game| self.rulebook(game).monsters()) {
            if monsters.iter().all(|listed| listed.definition().id != kind.definition().id) {
                monsters.push(kind);
            }
        }
        monsters
    }

    /// Gives what this game and every saved one have taught.
    fn book(&self) -> Book {
        let mut book = self.saves.book.clone();
        if let Some(game) = &self.game {
            book.merge(game.book());
        }
        book
    }

    fn say(&mut self, words: impl Into<String>, tone: Tone) {
        self.theatre.notes.push(Note::Toast(words.into(), tone));
    }

    /// Lends the table to the game at `now_ms`, and then does what the game has asked for.
    fn with_game(&mut self, now_ms: f64, host: &mut Host, act: impl FnOnce(&mut dyn Game, &mut Table<'_>)) {
        let is_running = self.running(now_ms).is_some();
        let is_loading = !self.is_ready();
        let Some(game) = &mut self.game else { return };
        let mut table = Table {
            now_ms,
            theatre: &mut self.theatre,
            preferences: &host.preferences,
            is_running,
            is_loading,
            hands: &self.controls.hands,
            wants: Wants::default(),
        };
        act(game.as_mut(), &mut table);
        let wants = table.wants;
        if wants.close_menus {
            self.pages.clear();
        }
        if wants.chart {
            self.screen.outdate_chart();
        }
        if wants.cast || wants.close_menus {
            self.recast(host);
        }
        if wants.address {
            self.write_room_address(host);
        }
        if wants.save {
            self.autosave(host);
        }
        if wants.panels {
            host.changed();
        }
    }

    fn follow(&mut self, movement: Movement, host: &mut Host) {
        self.follow_at(host.platform.now_ms(), movement, host);
    }

    /// A release can end a timed hold, so it is given with its own time.
    fn follow_at(&mut self, at_ms: f64, movement: Movement, host: &mut Host) {
        self.with_game(at_ms, host, |game, table| game.follow(movement, table));
    }
}

impl Mode for Play {
    fn input(&mut self, input: Input, host: &mut Host) -> bool {
        self.take_input(input, host)
    }

    fn advance(&mut self, now_ms: f64, elapsed_ms: f64, host: &mut Host) {
        self.run_frame(now_ms, elapsed_ms, host);
    }

    fn draw(&mut self, list: &mut DrawList, host: &mut Host) -> Option<Viewport> {
        self.draw_frame(list, host)
    }

    fn sounds(&mut self, _: &Host, play: &mut dyn FnMut(Sound)) {
        self.news.take_sounds(play);
    }

    fn music(&self, host: &Host) -> Option<Music<'_>> {
        let share = host.preferences.get(Dial::Music) as f32 / 100.0;
        let loudness = share * music::LOUDEST * if self.pages.is_empty() { 1.0 } else { 0.5 };
        Some(match self.game.as_ref().map(|game| game.place()) {
            Some(place) => Music { look: place.look, tension: place.tension, loudness },
            None => Music { look: self.rulebook(self.chosen_game).lobby_look(), tension: Tension::Calm, loudness },
        })
    }

    fn panels(&mut self, host: &mut Host) -> Panels {
        self.build_panels(host)
    }

    fn motion(&self, host: &Host, motion: &mut Motion) {
        self.place_moving_parts(host, motion);
    }

    fn suspend(&mut self, host: &mut Host) {
        if self.running(host.platform.now_ms()).is_some_and(|game| game.has_clock()) {
            self.pages.push(MenuPage::Pause);
        }
        self.let_go(host);
        self.autosave(host);
        host.changed();
    }

    fn has_unsaved_work(&self) -> bool {
        self.is_progress_at_risk()
    }

    fn state(&self) -> Value {
        let Some(game) = &self.game else { return Value::Null };
        let mut state = game.state(&self.theatre);
        state["mode"] = json!(self.catalog.entries()[self.chosen_game].id);
        state["page"] = json!(self.page().map(MenuPage::name));
        state["hash"] = json!(format!("{:016x}", game.hash()));
        state
    }

    fn settings(&self) -> Option<&ViewSettings> {
        Some(&self.link.settings)
    }

    fn is_ready(&self) -> bool {
        self.is_cast()
    }

    fn is_moving(&self) -> bool {
        true
    }
}
