//! The menus that every game shares, and what their buttons do.

use menagerie_game::store::Deleted;

use super::Play;
use crate::game::Movement;
use crate::input::Action;
use crate::panel::MessageKind;
use crate::{Dial, Host};

/// The ID of the file input for a saved game.
pub(super) const SAVE_PICKER: &str = "save-picker";

/// A way in from the title screen. A game is given by its place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entrance {
    Lobby(usize),
    Continue(usize),
    Book,
}

/// A menu that covers the game, and stops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuPage {
    Lobby,
    Saves,
    /// Another tab has played on from this game's save.
    Overtaken,
    /// The player is leaving a game that the browser would not save.
    Unsaved,
    /// The save that has been opened is of a room's game.
    Rejoin,
    Pause,
    Book,
    Map,
    Settings,
    Calibration,
    /// A page of the game's own, by its name.
    Own(&'static str),
}

impl MenuPage {
    /// Gives its name in `menagerie.game()`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lobby => "lobby",
            Self::Saves => "saves",
            Self::Overtaken => "overtaken",
            Self::Unsaved => "unsaved",
            Self::Rejoin => "rejoin",
            Self::Pause => "pause",
            Self::Book => "book",
            Self::Map => "map",
            Self::Settings => "settings",
            Self::Calibration => "calibration",
            Self::Own(name) => name,
        }
    }
}

/// What a button of the shared menus does. A game's own panels may send these too. Saves are named by their keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Menu {
    Open(MenuPage),
    Close,
    /// Chooses the figure at this place of the lobby's lineup, or leaves it out again.
    ToggleFigure(usize),
    /// Chooses the difficulty of this number, from 1, for the next new game.
    Difficulty(usize),
    /// Chooses the hero with this ID for the next new game.
    Calling(String),
    /// Begins a game with this seed, or with a fresh one.
    NewGame(Option<u32>),
    /// Begins a game that several people play on this screen.
    NewSharedGame,
    CopyInvitation,
    /// Goes on with this game's newest save.
    Continue,
    Resume(String),
    ExportSave(String),
    /// Exports the game that is being played.
    ExportGame,
    Delete(String),
    Restore(Deleted),
    /// Asks for a save file.
    PickSaveFile,
    /// Takes the file that was picked.
    Import,
    /// Turns the Book to the monster at this place.
    TurnTo(usize),
    Set(Dial, i32),
    ToggleReducedMotion,
    /// Waits for the key or button to bind to an action.
    Rebind(Action),
    ResetBindings,
    /// Leaves the game, after asking if it could not be saved.
    Leave,
    LeaveUnsaved,
}

impl MessageKind for Menu {}

/// What the player has chosen in the menus.
#[derive(Default)]
pub(super) struct Choices {
    /// The places in the lobby's lineup of the chosen figures, in the order of choosing.
    pub figures: Vec<usize>,
    /// The number of the difficulty that was chosen in the lobby. With none, it is the game's usual one.
    pub difficulty: Option<usize>,
    /// The ID of the hero that was chosen in the lobby. With none, it is the game's usual one.
    pub calling: Option<String>,
    /// The place of the monster that the Book is open at.
    pub book_page: usize,
    /// The key of a save whose Delete has been pressed once.
    pub pending_delete: Option<String>,
    /// The errors of the calibration's presses so far, in milliseconds, from the least to the greatest.
    pub calibration_errors: Vec<i64>,
}

impl Play {
    pub(super) fn use_menu(&mut self, choice: Menu, host: &mut Host) {
        let pending_delete = self.choices.pending_delete.take();
        self.controls.rebinding = None;
        match choice {
            Menu::Open(page) => self.open(page, host),
            Menu::Close => self.close(host),
            Menu::ToggleFigure(figure) => match self.choices.figures.iter().position(|&chosen| chosen == figure) {
                Some(place) => _ = self.choices.figures.remove(place),
                None => self.choices.figures.push(figure),
            },
            Menu::Difficulty(number) => self.choices.difficulty = Some(number),
            Menu::Calling(id) => self.choices.calling = Some(id),
            Menu::NewGame(seed) => self.new_game(seed, false, host),
            Menu::NewSharedGame => self.new_game(None, true, host),
            Menu::CopyInvitation => self.copy_invitation(host),
            Menu::Continue => self.continue_last(host),
            Menu::Resume(key) => self.resume_save(&key, host),
            Menu::ExportSave(key) => self.export_save(&key, host),
            Menu::ExportGame => self.export_game(host),
            Menu::Delete(key) if pending_delete.as_ref() == Some(&key) => self.delete_save(&key, host),
            Menu::Delete(key) => self.choices.pending_delete = Some(key),
            Menu::Restore(deleted) => self.restore_save(&deleted, host),
            Menu::PickSaveFile => host.platform.pick_files(SAVE_PICKER),
            // The file comes with its own event.
            Menu::Import => {}
            Menu::TurnTo(place) => self.choices.book_page = place,
            Menu::Set(dial, value) => host.preferences.set(dial, value),
            Menu::ToggleReducedMotion => host.preferences.toggle_reduced_motion(),
            Menu::Rebind(action) => self.controls.rebinding = Some(action),
            Menu::ResetBindings => host.preferences.reset_bindings(),
            Menu::Leave => {
                self.autosave(host);
                if self.is_progress_at_risk() {
                    self.pages.push(MenuPage::Unsaved);
                } else {
                    self.leave(host);
                }
            }
            Menu::LeaveUnsaved => self.leave(host),
        }
        self.recast(host);
        host.changed();
    }

    pub(super) fn open(&mut self, page: MenuPage, host: &mut Host) {
        self.follow(Movement::Interrupted, host);
        self.autosave(host);
        match page {
            MenuPage::Saves => self.read_saves_and_bin(host),
            MenuPage::Lobby => self.read_saves(host),
            MenuPage::Book => {
                self.read_saves(host);
                self.turn_to_subject();
            }
            MenuPage::Map => self.screen.outdate_chart(),
            MenuPage::Calibration => self.choices.calibration_errors.clear(),
            _ => {}
        }
        self.pages.push(page);
    }

    /// Closing the last menu before a game has begun goes back to the title.
    fn close(&mut self, host: &mut Host) {
        if self.pages.len() <= 1 && self.game.is_none() {
            return self.leave(host);
        }
        if self.pages.pop() == Some(MenuPage::Rejoin) {
            self.note_room_of_save(host);
        }
        self.saves.message = None;
        self.autosave(host);
        self.check_for_other_tab(host);
    }

    /// The Book opens at the foe that is aimed at, or was last met. With none, it opens at a page that is written.
    fn turn_to_subject(&mut self) {
        let book = self.book();
        let ids: Vec<_> = self.monsters().into_iter().map(|kind| &kind.definition().id).collect();
        let subject = self.game.as_ref().and_then(|game| game.subject());
        let subject_page = ids.iter().position(|&id| Some(id) == subject);
        let is_written = |&page: &usize| ids.get(page).is_some_and(|id| book.has_met(id));
        let written_page = [self.choices.book_page].into_iter().chain(0..ids.len()).find(is_written);
        self.choices.book_page = subject_page.or(written_page).unwrap_or(0);
    }
}
