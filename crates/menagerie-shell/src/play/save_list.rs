//! The saved games that the browser holds: reading, choosing, importing, deleting and restoring them.

use std::cmp::Ordering;

use menagerie_game::Book;
use menagerie_game::save_file::mode_of;
use menagerie_game::store::{Deleted, Deletion, Slot};

use super::{MenuPage, Play};
use crate::game::Game;
use crate::open::ChosenFile;
use crate::panel::PanelCommand;
use crate::{Host, SaveSummary, SavedGame, SavedGames};

/// What an error calls a save that is in the store.
const STORED_SAVE: &str = "the save";

pub(super) struct ListedSave {
    pub save: SavedGame,
    /// The error says why it cannot be played.
    pub summary: Result<SaveSummary, String>,
}

pub(super) struct DeletedSave {
    pub deleted: Deleted,
    pub listed: ListedSave,
}

/// The saves, as the store held them when a page that needs them was last opened.
#[derive(Default)]
pub(super) struct SaveList {
    pub games: SavedGames,
    /// A line for each save, in the order of `games`.
    pub listed: Vec<ListedSave>,
    pub deleted: Vec<DeletedSave>,
    /// What all of the saves have taught.
    pub book: Book,
    /// The key of a save that can only be deleted for good, since the bin has no room for it.
    pub unbinnable: Option<String>,
    /// What the player must know of their last choice.
    pub message: Option<String>,
}

impl SaveList {
    pub fn find(&self, key: &str) -> Option<&ListedSave> {
        self.listed.iter().find(|listed| listed.save.entry.key() == key)
    }

    /// Says whether there is a save of this game with this key that can be played.
    pub fn has_readable(&self, key: &str, game: usize) -> bool {
        self.find(key).is_some_and(|listed| listed.save.game == game && listed.summary.is_ok())
    }
}

impl Play {
    pub(super) fn read_saves(&mut self, host: &Host) {
        self.saves.games = SavedGames::read(&host.store, &self.catalog);
        self.saves.listed = self.saves.games.0.iter().map(|save| self.listed(save.clone())).collect();
        self.saves.book = Book::default();
        for summary in self.saves.listed.iter().flat_map(|listed| &listed.summary) {
            self.saves.book.merge(&summary.book);
        }
    }

    pub(super) fn read_saves_and_bin(&mut self, host: &Host) {
        self.read_saves(host);
        let read = |deleted: Deleted| {
            let save = SavedGame::new(deleted.entry.clone(), &self.catalog)?;
            Some(DeletedSave { listed: self.listed(save), deleted })
        };
        self.saves.deleted = host.store.deleted(&self.catalog.saves_family()).into_iter().filter_map(read).collect();
        if !self.saves.listed.is_empty() {
            host.platform.ask_to_persist();
        }
    }

    fn listed(&self, save: SavedGame) -> ListedSave {
        let summary = self.catalog.rulebooks()[save.game].summarize(STORED_SAVE, save.entry.text().as_bytes());
        ListedSave { summary: summary.map_err(|error| error.to_string()), save }
    }

    /// Goes on with the chosen game's newest save. If another with its seed has got further, the player chooses.
    pub(super) fn continue_last(&mut self, host: &mut Host) {
        self.read_saves(host);
        match self.saves.games.to_continue(Some(self.chosen_game)).cloned() {
            Some(save) if self.saves.games.rank(&save) == Some(Ordering::Less) => {
                self.show_saves(host);
                let message = "Two saves have this seed, as after play in two tabs. The one that was played last is not the one that has got furthest. Choose which to continue.";
                self.tell_of_saves(message, host);
            }
            Some(save) => self.resume_save(save.entry.key(), host),
            None => self.show_saves(host),
        }
    }

    /// Goes on with a save. One that cannot be read is explained in the list, and left alone.
    pub(super) fn resume_save(&mut self, key: &str, host: &mut Host) {
        self.autosave(host);
        self.read_saves(host);
        let Some(SavedGame { game, entry, .. }) = self.saves.find(key).map(|listed| listed.save.clone()) else {
            self.show_saves(host);
            return self.tell_of_saves("Another tab has deleted that save.", host);
        };
        match self.catalog.rulebooks()[game].resume(STORED_SAVE, entry.text().as_bytes(), host.platform.now_ms()) {
            Ok(resumed) => self.play_on(game, resumed, Slot::holding(entry), host),
            Err(_) => self.show_saves(host),
        }
    }

    fn play_on(&mut self, game: usize, resumed: Box<dyn Game>, slot: Slot, host: &mut Host) {
        let is_urgent = resumed.is_urgent();
        self.begin_whole_game(game, resumed, slot, host);
        if is_urgent {
            self.pages.push(MenuPage::Pause);
        }
        if self.saving.key().is_some_and(|key| self.room_of_save(&key, host).is_some()) {
            self.pages.push(MenuPage::Rejoin);
        }
    }

    fn show_saves(&mut self, host: &Host) {
        self.read_saves_and_bin(host);
        self.pages = vec![if self.game.is_some() { MenuPage::Pause } else { MenuPage::Lobby }, MenuPage::Saves];
    }

    /// Shows a message at the top of the list of saves, and scrolls to it.
    fn tell_of_saves(&mut self, message: impl Into<String>, host: &mut Host) {
        self.saves.message = Some(message.into());
        host.after_panels(PanelCommand::Reveal(".sheet [role=alert]".to_owned()));
    }

    pub(super) fn export_save(&self, key: &str, host: &mut Host) {
        if let Some(ListedSave { save, .. }) = self.saves.find(key) {
            host.download(&self.export_name(save.game), save.entry.text().as_bytes(), None);
        }
    }

    /// Reads a file that the player has picked, and plays on from it. It becomes a save of its own.
    pub(super) fn import_save(&mut self, ChosenFile { path, bytes, .. }: ChosenFile, host: &Host) {
        let import = host.spawn(bytes, move |play: &mut Self, host, bytes| {
            if let Err(cause) = play.import_bytes(&path, bytes, host) {
                play.tell_of_saves(format!("Nothing was imported. {cause}"), host);
            }
        });
        import.detach();
    }

    fn import_bytes(&mut self, name: &str, bytes: Result<Vec<u8>, String>, host: &mut Host) -> Result<(), String> {
        let bytes = bytes.map_err(|cause| format!("{name}: {cause}"))?;
        let game = mode_of(name, &bytes).and_then(|id| self.catalog.find(&id).ok()).unwrap_or(0);
        let resumed = self.catalog.rulebooks()[game].resume(name, &bytes, host.platform.now_ms());
        let resumed = resumed.map_err(|error| error.to_string())?;
        self.autosave(host);
        self.play_on(game, resumed, Slot::default(), host);
        self.autosave(host);
        Ok(())
    }

    pub(super) fn delete_save(&mut self, key: &str, host: &mut Host) {
        let Some(entry) = self.saves.find(key).map(|listed| listed.save.entry.clone()) else { return };
        let is_for_good = self.saves.unbinnable.take().as_deref() == Some(key);
        let deletion =
            if is_for_good { host.store.erase(&entry) } else { host.store.delete(&entry, host.platform.date_ms()) };
        match deletion {
            Deletion::Done => self.saves.message = None,
            Deletion::Changed => {
                self.tell_of_saves("Another tab has just played on from that save, so it was not deleted.", host);
            }
            Deletion::NoRoom => {
                self.saves.unbinnable = Some(key.to_owned());
                self.choices.pending_delete = Some(key.to_owned());
                let message = "The storage is too full for this deletion to be undone. Export the save first, if you may want it.";
                self.tell_of_saves(message, host);
            }
        }
        self.read_saves_and_bin(host);
    }

    pub(super) fn restore_save(&mut self, deleted: &Deleted, host: &mut Host) {
        if host.store.restore(deleted) {
            self.saves.message = None;
        } else {
            self.tell_of_saves("The storage is too full to restore it.", host);
        }
        self.read_saves_and_bin(host);
    }

    /// Moves the chosen game's runs that have ended to the bin, so that they do not pile up.
    pub(super) fn retire_ended_runs(&self, host: &mut Host) {
        for ListedSave { save, summary } in &self.saves.listed {
            if save.game == self.chosen_game && save.has_ended() && summary.is_ok() {
                host.store.delete(&save.entry, host.platform.date_ms());
            }
        }
    }
}
