//! The ways into a game, and out of it: a link, the title screen, a lobby, a save.

use std::rc::Rc;

use menagerie_game::store::Slot;
use menagerie_stage::{Cast, Governor, Theatre};

use super::controls::Controls;
use super::saving::Saving;
use super::{Entrance, MenuPage, Play};
use crate::game::{Game, Terms};
use crate::link::{Link, LinkError, Start, ViewSettings};
use crate::open::Reading;
use crate::{Catalog, History, Host, NewGame, RoomVisit};

impl Play {
    /// Starts the game that a link asks for. `save` is the key of the game that this history entry has started before,
    /// which goes on instead.
    pub fn of_link(
        catalog: Rc<Catalog>,
        game: usize,
        mut link: Link,
        guest: Option<Rc<Reading>>,
        save: Option<String>,
        host: &mut Host,
    ) -> Result<Self, LinkError> {
        // A pack has no title screen, so its link is also the way to go on with it.
        let goes_on = link.play.as_ref().is_some_and(|start| start.pack.is_some() && start.seed.is_none());
        if let Some(start) = &mut link.play {
            start.seed.get_or_insert_with(|| host.platform.random_seed());
        }
        host.fault_link.note(&link.to_string());
        let mut play = Self::new(catalog, game, link, host);
        play.guest = guest;
        if let Some(address) = play.link.room() {
            let pack = play.catalog.pack.as_ref();
            let visit = RoomVisit {
                address,
                link: &play.link,
                guest: play.guest.as_deref(),
                pack,
                platform: host.platform.clone(),
            };
            let started = play.rulebook(game).visit(visit)?;
            // The host has the game, so this browser's save of it is only written over.
            let save = play.save_of_room(address, host);
            let earlier =
                save.and_then(|key| play.saves.find(&key)).map(|listed| Slot::holding(listed.save.entry.clone()));
            play.begin(game, started, Saving::into_slot(earlier.unwrap_or_default()), host);
            return Ok(play);
        }
        let last_played = play.saves.games.to_continue(Some(game)).filter(|_| goes_on);
        let save = save.or(last_played.map(|last| last.entry.key().to_owned()));
        let save = save.filter(|key| play.link.is_whole_game() && play.saves.has_readable(key, game));
        if let Some(key) = save {
            play.resume_save(&key, host);
            return Ok(play);
        }
        let guest = play.guest.as_ref().map(|guest| &guest.definition);
        let started = play.rulebook(game).start(&play.link, guest, host.platform.now_ms())?;
        let is_urgent_replay =
            started.is_urgent() && play.link.play.as_ref().is_some_and(|start| start.replay.is_some());
        let saving = if play.link.is_whole_game() { Saving::once_touched() } else { Saving::never() };
        play.begin(game, started, saving, host);
        if is_urgent_replay {
            play.pages.push(MenuPage::Pause);
        }
        Ok(play)
    }

    /// Opens the menu that was chosen on the title screen.
    pub fn entered(entrance: Entrance, settings: ViewSettings, host: &mut Host) -> Self {
        let link = Link { settings, ..Link::default() };
        let game = match entrance {
            Entrance::Lobby(game) | Entrance::Continue(game) => game,
            Entrance::Book => 0,
        };
        let mut play = Self::new(host.games.clone(), game, link, host);
        match entrance {
            Entrance::Lobby(_) => play.open(MenuPage::Lobby, host),
            Entrance::Continue(_) => play.continue_last(host),
            Entrance::Book => play.open(MenuPage::Book, host),
        }
        play.recast(host);
        play
    }

    /// Has a panic reported as a link that replays this game.
    pub fn follow_for_faults(&self, host: &Host) {
        let Some(game) = &self.game else { return };
        let id = self.catalog.entries()[self.chosen_game].id.to_owned();
        let record = game.record();
        let start = self.link.play.clone().unwrap_or(Start { seed: record.seed, ..Start::default() });
        let start = Start { game: id, replay: None, watch: None, room: None, ..start };
        host.fault_link.follow_game(Link { play: Some(start), ..self.link.clone() }, record.journal);
    }

    fn new(catalog: Rc<Catalog>, game: usize, link: Link, host: &Host) -> Self {
        let mut play = Self {
            catalog,
            chosen_game: game,
            game: None,
            link,
            guest: None,
            pages: Vec::new(),
            choices: Default::default(),
            controls: Controls::new(host),
            saving: Saving::never(),
            saves: Default::default(),
            theatre: Theatre::default(),
            casting: Default::default(),
            screen: Default::default(),
            news: Default::default(),
            governor: Governor::default(),
        };
        play.choices.figures = play.lineup().chosen;
        play.read_saves(host);
        play
    }

    fn begin(&mut self, game: usize, started: Box<dyn Game>, saving: Saving, host: &mut Host) {
        self.chosen_game = game;
        if let Some(Terms { calling, difficulty }) = started.terms() {
            self.choices.calling = calling;
            self.choices.difficulty = difficulty;
        }
        self.game = Some(started);
        self.saving = saving;
        self.pages.clear();
        self.theatre.reset();
        self.screen.outdate_chart();
        self.recast(host);
        self.with_game(host.platform.now_ms(), host, |game, table| game.advance(table));
        self.follow_for_faults(host);
        host.changed();
    }

    /// Begins a whole game that was chosen in a menu. The title's address stays, and a reload then offers to continue.
    /// The address of another game is replaced, so that a reload goes on with this one.
    pub(super) fn begin_whole_game(&mut self, game: usize, started: Box<dyn Game>, slot: Slot, host: &mut Host) {
        if self.guest.take().is_some() {
            // The guest may have been built in the place of a bundled monster.
            self.theatre.cast = Cast::default();
        }
        if let Some(Start { pack, .. }) = self.link.play.take() {
            let id = self.catalog.entries()[game].id.to_owned();
            let mut start = Start { game: id, seed: started.record().seed, pack, ..Start::default() };
            let mut settings = self.link.settings.clone();
            if let Some(terms) = started.terms() {
                Terms { calling: start.calling, difficulty: settings.difficulty } = terms;
            }
            self.link = Link { play: Some(start), settings, ..Link::default() };
            host.replace_address(&self.link.to_string());
        }
        self.begin(game, started, Saving::into_slot(slot), host);
        self.remember_save(host);
    }

    /// The Book goes on from the runs that have ended, which then go to the bin.
    pub(super) fn new_game(&mut self, seed: Option<u32>, is_shared: bool, host: &mut Host) {
        let seed = seed.unwrap_or_else(|| host.platform.random_seed());
        self.autosave(host);
        if let Some(start) = self.link.play.as_ref().filter(|_| !self.link.is_whole_game()) {
            let again = Start { seed: Some(seed), replay: None, watch: None, ..start.clone() };
            return host.follow(&Link { play: Some(again), ..self.link.clone() }, History::Replace);
        }
        self.read_saves(host);
        let super::menu::Choices { figures, difficulty, calling, .. } = &self.choices;
        let new = NewGame {
            seed,
            book: self.book(),
            chosen: figures,
            difficulty: *difficulty,
            calling: calling.as_deref(),
            saves: self.saved_texts(),
            is_shared,
            now_ms: host.platform.now_ms(),
        };
        let Some(started) = self.rulebook(self.chosen_game).new_game(new) else { return };
        self.begin_whole_game(self.chosen_game, started, Slot::default(), host);
        self.autosave(host);
        if !self.saving.has_failed {
            self.retire_ended_runs(host);
        }
    }

    /// Gives the texts of the chosen game's saves, the oldest first.
    pub(super) fn saved_texts(&self) -> Vec<&str> {
        let own = self.saves.games.0.iter().rev().filter(|save| save.game == self.chosen_game);
        own.map(|save| save.entry.text()).collect()
    }

    /// Goes back to the viewer that the game came from, or else to the title.
    pub(super) fn leave(&self, host: &mut Host) {
        let link = if self.link.origin.is_some() {
            let usual = ViewSettings::default();
            let settings =
                ViewSettings { party: usual.party, level: usual.level, difficulty: None, ..self.link.settings.clone() };
            Link { play: None, settings, ..self.link.clone() }
        } else {
            Link { settings: self.link.settings.for_gpu_alone(), ..Link::default() }
        };
        host.follow(&link, if self.link.play.is_some() { History::Push } else { History::Replace });
    }
}
