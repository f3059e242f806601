//! Saving the game in hand.

use menagerie_game::Playable;
use menagerie_game::descent::game::Game;
use menagerie_game::store::Kept;
use menagerie_scene::kept::save_family;
use menagerie_scene::theatre::{Note, Tone};

use super::{Page, Play};
use crate::storage::{self, store};
use crate::{address, dom};

pub const NOT_SAVED: &str = "The browser's storage is full or blocked, so this game is not being saved. You can play on, and export it under Pause.";
const WARNED_OF_CLEARING: &str = "warned-of-clearing";

#[derive(Default)]
pub struct Saves {
    /// The game's hash when it was last saved.
    kept: Option<u64>,
    /// When a save was last tried, on the page's clock.
    pub kept_ms: f64,
    pub has_failed: bool,
    /// A link has started the game and nobody has played it yet, so there is nothing to save.
    pub is_untouched: bool,
    /// The key of this game's save, once another tab has played on from it and the player has been told.
    pub overtaken: Option<String>,
}

impl Saves {
    pub fn forget_game(&mut self) {
        *self = Self { kept_ms: self.kept_ms, ..Self::default() };
    }
}

impl Play {
    pub(super) fn save_text(&self) -> Option<String> {
        let saved_at = storage::now_ms() / 1000;
        let game = self.game.as_ref().map(|game| game.save_text(saved_at));
        game.or_else(|| Some(self.delving.as_ref()?.run().save_text(saved_at)))
            .or_else(|| Some(self.gambit.as_ref()?.run().save_text(saved_at)))
    }

    fn hash(&self) -> Option<u64> {
        let game = self.game.as_ref().map(Game::hash);
        game.or_else(|| Some(self.delving.as_ref()?.run().hash())).or_else(|| Some(self.gambit.as_ref()?.run().hash()))
    }

    /// The game that a link has just started is saved from the player's first press.
    pub fn save_once_touched(&mut self) {
        self.saves.is_untouched = true;
    }

    pub(super) fn autosave(&mut self) {
        self.saves.kept_ms = dom::now_ms();
        if self.slot.is_none() || self.saves.is_untouched {
            return;
        }
        let hash = self.hash();
        if hash == self.saves.kept {
            return;
        }
        self.check_for_other_tab();
        let (family, text) = (save_family(self.mode()), self.save_text());
        let Some((slot, text)) = self.slot.as_mut().zip(text) else { return };
        let has_failed = store().keep(slot, &family, text, storage::now_ms()) == Kept::Not;
        if let Some(entry) = slot.held().filter(|_| self.link.is_whole_game()) {
            address::remember_save(entry.key());
        }
        if has_failed && !self.saves.has_failed {
            self.notes.push(Note::Toast(NOT_SAVED.to_owned(), Tone::Bad));
        }
        self.saves.has_failed = has_failed;
        self.saves.kept = hash.filter(|_| !has_failed);
    }

    /// Stops the game if another tab has played on from its save, so that the player can choose which to go on with.
    pub(super) fn check_for_other_tab(&mut self) {
        let newer = self.slot.as_ref().and_then(|slot| store().overtaking(slot));
        if let Some(newer) = newer.filter(|newer| self.saves.overtaken.as_deref() != Some(newer.key())) {
            self.saves.overtaken = Some(newer.key().to_owned());
            self.pages.push(Page::Overtaken);
            self.is_stale = true;
        }
    }

    /// Says it aloud once in a browser's life. The pause menu and the list of saves say it always.
    pub fn warn_of_clearing(&mut self) {
        self.is_stale = true;
        if self.has_begun() && storage::setting(WARNED_OF_CLEARING).is_none() {
            storage::set_setting(WARNED_OF_CLEARING, Some("true"));
            let words = "This browser may clear its saved games. To be safe, export yours under Pause.";
            self.notes.push(Note::Toast(words.to_owned(), Tone::Plain));
        }
    }
}
