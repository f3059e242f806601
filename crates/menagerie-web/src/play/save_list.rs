//! The saved games that the browser holds: reading, choosing, importing, deleting and restoring them.

use menagerie_game::descent::game::{Resumed, Save};
use menagerie_game::save_file::mode_of;
use menagerie_game::store::{Deleted, Deletion, Slot};
use menagerie_game::{Book, delve, gambit, save_file};
use menagerie_scene::kept::{SavedGame, SavedGames};
use menagerie_scene::theatre::{Note, Tone};
use menagerie_scene::{Choice, Mode};

use super::{Page, Play};
use crate::storage::{self, store};

#[derive(Clone)]
pub enum Saved {
    Descent(Box<Save>),
    Delve(Box<save_file::Save<delve::Run>>),
    Gambit(Box<save_file::Save<gambit::Run>>),
}

impl Saved {
    fn book(&self) -> &Book {
        match self {
            Self::Descent(save) => &save.progress.book,
            Self::Delve(save) => save.run.book(),
            Self::Gambit(save) => save.run.book(),
        }
    }
}

pub struct ListedSave {
    pub game: SavedGame,
    /// Or why it cannot be played.
    pub save: Result<Saved, String>,
}

pub struct DeletedSave {
    pub deleted: Deleted,
    pub listed: ListedSave,
}

/// As the store stood when a page that needs it was last opened.
#[derive(Default)]
pub struct SaveList {
    pub games: SavedGames,
    /// In the same order.
    pub listed: Vec<ListedSave>,
    pub deleted: Vec<DeletedSave>,
    /// The key of a save that can only be deleted for good, for lack of room.
    pub unbinnable: Option<String>,
    /// What the player must know of the last choice.
    pub message: Option<String>,
}

impl SaveList {
    pub fn find(&self, key: &str) -> Option<&ListedSave> {
        self.listed.iter().find(|listed| listed.game.entry.key() == key)
    }
}

impl Play {
    fn read_save(&self, mode: Mode, name: &str, bytes: &[u8]) -> Result<Saved, String> {
        let read = match mode {
            Mode::Gambit => save_file::Save::<gambit::Run>::read(name, bytes, &self.gambit_rules)
                .map(|save| Saved::Gambit(save.into())),
            Mode::Delve => {
                save_file::Save::<delve::Run>::read(name, bytes, &self.rules).map(|save| Saved::Delve(save.into()))
            }
            Mode::Descent => Save::read(name, bytes, &self.campaign).map(|save| Saved::Descent(save.into())),
        };
        read.map_err(|error| error.to_string())
    }

    fn listed(&self, game: SavedGame) -> ListedSave {
        ListedSave { save: self.read_save(game.mode, "the save", game.entry.text().as_bytes()), game }
    }

    pub(super) fn read_saves(&mut self) {
        let games = SavedGames::read(&store());
        self.list.listed = games.0.iter().map(|game| self.listed(game.clone())).collect();
        self.list.games = games;
    }

    /// For the page that shows them all.
    pub(super) fn read_saves_and_bin(&mut self) {
        self.read_saves();
        let read = |deleted: Deleted| {
            Some(DeletedSave { listed: self.listed(SavedGame::new(deleted.entry.clone())?), deleted })
        };
        self.list.deleted = store().deleted("save").into_iter().filter_map(read).collect();
        if !self.list.listed.is_empty() {
            storage::ask_to_persist();
        }
    }

    /// What this game and every saved one have taught.
    pub(super) fn book(&self) -> Book {
        let mut book = Book::default();
        let own = [
            self.game.as_ref().map(|game| &game.progress().book),
            self.delving.as_ref().map(|delving| delving.run().book()),
            self.gambit.as_ref().map(|playing| playing.run().book()),
        ];
        let saved = self.list.listed.iter().filter_map(|listed| listed.save.as_ref().ok()).map(Saved::book);
        for known in own.into_iter().flatten().chain(saved) {
            book.merge(known);
        }
        book
    }

    /// Takes up the last game, of one mode or of any. If a copy of it has got further, the player chooses between them.
    pub(super) fn continue_last(&mut self, mode: Option<Mode>) {
        self.read_saves();
        match self.list.games.to_continue(mode).cloned() {
            Some(game) if self.list.games.is_behind(&game) => {
                self.show_saves(game.mode);
                let message = "This game has two saves, as after play in two tabs. The one that was played last is not the one that has got furthest. Choose which to continue.";
                self.list.message = Some(message.to_owned());
            }
            Some(game) => _ = self.resume(game.entry.key()),
            None => self.show_saves(mode.unwrap_or_default()),
        }
    }

    /// Says whether it was taken up. One that cannot be read is explained and left alone.
    pub fn resume(&mut self, key: &str) -> bool {
        self.autosave();
        self.read_saves();
        let Some(ListedSave { game, save }) = self.list.find(key) else {
            self.show_saves(self.mode());
            self.list.message = Some("Another tab has deleted that save.".to_owned());
            return false;
        };
        let is_readable = save.is_ok();
        match save.clone() {
            Ok(save) => self.play_on(save, Slot::holding(game.entry.clone())),
            Err(_) => self.show_saves(game.mode),
        }
        is_readable
    }

    fn show_saves(&mut self, mode: Mode) {
        self.read_saves_and_bin();
        let lobby = match mode {
            Mode::Descent => Page::Lobby,
            Mode::Delve => Page::Delve,
            Mode::Gambit => Page::Gambit,
        };
        self.pages = if self.has_begun() { vec![Page::Pause, Page::Saves] } else { vec![lobby, Page::Saves] };
    }

    /// It becomes a save of its own.
    pub(super) fn import(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        let said = bytes.as_ref().ok().and_then(|bytes| mode_of(name, bytes));
        let mode = Mode::ALL.iter().find(|(_, word)| Some(*word) == said.as_deref());
        let mode = mode.map(|(mode, _)| *mode).unwrap_or_default();
        match bytes.map_err(|cause| format!("{name}: {cause}")).and_then(|bytes| self.read_save(mode, name, &bytes)) {
            Ok(save) => {
                self.autosave();
                self.play_on(save, Slot::default());
                self.autosave();
            }
            Err(error) => self.list.message = Some(format!("Nothing was imported. {error}")),
        }
    }

    fn play_on(&mut self, save: Saved, slot: Slot) {
        match save {
            Saved::Gambit(save) => self.begin_gambit(save.run, Some(slot)),
            Saved::Delve(save) => self.begin_run(save.run, Some(slot)),
            Saved::Descent(save) => {
                let (game, how) = save.resume(self.campaign.clone());
                self.begin(game, Some(slot));
                self.hold_battle();
                if how == Resumed::AtShrine {
                    let moved = "This save is from another release, or was changed. All that it earned is here; you wake at its last shrine.";
                    self.notes.push(Note::Toast(moved.to_owned(), Tone::Plain));
                }
            }
        }
    }

    pub(super) fn delete(&mut self, key: &str) {
        let Some(entry) = self.list.find(key).map(|listed| listed.game.entry.clone()) else { return };
        let is_for_good = self.list.unbinnable.take().as_deref() == Some(key);
        let deletion = if is_for_good { store().erase(&entry) } else { store().delete(&entry, storage::now_ms()) };
        let message = match deletion {
            Deletion::Done => None,
            Deletion::Changed => Some("Another tab has just played on from that save, so it was not deleted."),
            Deletion::NoRoom => {
                self.list.unbinnable = Some(key.to_owned());
                self.choices.pending_delete = Some(key.to_owned());
                Some(
                    "The storage is too full for this deletion to be undone. Export the save first, if you may want it.",
                )
            }
        };
        self.list.message = message.map(str::to_owned);
        self.read_saves_and_bin();
    }

    pub(super) fn restore(&mut self, deleted: &Deleted) {
        let is_restored = store().restore(deleted);
        self.list.message = if is_restored { None } else { Some("The storage is too full to restore it.".to_owned()) };
        self.read_saves_and_bin();
    }

    /// Moves a mode's runs that have ended to the bin, so that they do not pile up.
    pub(super) fn retire_ended_runs(&mut self, mode: Mode) {
        for ListedSave { game, save } in &self.list.listed {
            if game.mode == mode && game.has_ended() && save.is_ok() {
                store().delete(&game.entry, storage::now_ms());
            }
        }
    }
}
