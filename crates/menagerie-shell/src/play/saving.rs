//! The policy for saving the game in hand: when it is saved, and what happens if that fails or another tab has played on.

use menagerie_game::store::{Kept, Slot};
use menagerie_stage::Tone;

use super::{MenuPage, Play};
use crate::Host;
use crate::saved_games::save_family;

pub(super) const NOT_SAVED: &str = "The browser's storage is full or blocked, so this game is not being saved. You can play on, and export it under Pause.";
/// A game that has changed is saved at least this often.
const SAVE_EVERY_MS: f64 = 10_000.0;
/// The name of the preference that is set once the player has been told that the browser may clear its storage.
const WARNED_OF_CLEARING: &str = "warned-of-clearing";

#[derive(Default)]
pub(super) struct Saving {
    /// It is `None` for a single fight or a replay, which is never saved.
    slot: Option<Slot>,
    /// The game's hash when it was last saved.
    saved_hash: Option<u64>,
    /// The game's hash when it was last exported.
    exported_hash: Option<u64>,
    /// When a save was last tried, on the page's clock.
    tried_ms: f64,
    pub has_failed: bool,
    /// True while a link has started the game and nobody has played it, so that there is nothing to save.
    pub is_untouched: bool,
    /// The key of this game's save, once another tab has played on from it and the player has been told.
    pub overtaken: Option<String>,
}

impl Saving {
    pub fn never() -> Self {
        Self::default()
    }

    pub fn into_slot(slot: Slot) -> Self {
        Self { slot: Some(slot), ..Self::default() }
    }

    /// The game is saved from the player's first press.
    pub fn once_touched() -> Self {
        Self { is_untouched: true, ..Self::into_slot(Slot::default()) }
    }

    pub fn is_ever_saved(&self) -> bool {
        self.slot.is_some()
    }

    pub fn key(&self) -> Option<String> {
        Some(self.slot.as_ref()?.held()?.key().to_owned())
    }
}

impl Play {
    pub(super) fn autosave_if_due(&mut self, now_ms: f64, host: &mut Host) {
        if now_ms - self.saving.tried_ms > SAVE_EVERY_MS {
            self.autosave(host);
        }
    }

    /// Saves the game if it has changed.
    pub(super) fn autosave(&mut self, host: &mut Host) {
        self.saving.tried_ms = host.platform.now_ms();
        let Some(game) = self
            .game
            .as_ref()
            .filter(|game| game.can_be_saved() && self.saving.is_ever_saved() && !self.saving.is_untouched)
        else {
            return;
        };
        let hash = game.hash();
        if self.saving.saved_hash == Some(hash) {
            return;
        }
        let date_ms = host.platform.date_ms();
        let text = game.save(date_ms / 1000);
        self.check_for_other_tab(host);
        let earlier_key = self.saving.key();
        let family = save_family(&self.catalog, &self.catalog.entries()[self.chosen_game]);
        let Some(slot) = &mut self.saving.slot else { return };
        let has_failed = host.store.keep(slot, &family, text, date_ms) == Kept::Not;
        if self.saving.key() != earlier_key {
            self.remember_save(host);
            if self.link.room().is_some() {
                self.note_room_of_save(host);
            }
        }
        if has_failed && !self.saving.has_failed {
            self.say(NOT_SAVED, Tone::Bad);
        }
        self.saving.has_failed = has_failed;
        self.saving.saved_hash = if has_failed { None } else { Some(hash) };
    }

    /// Ties this history entry to the game's save.
    pub(super) fn remember_save(&self, host: &Host) {
        if let Some(key) = self.saving.key() {
            host.platform.remember_save(&key);
        }
    }

    /// Stops the game if another tab has played on from its save, so that the player can choose which to go on with.
    pub(super) fn check_for_other_tab(&mut self, host: &mut Host) {
        // A room has one game, however many tabs are in it.
        if self.link.room().is_some() {
            return;
        }
        let Some(newer) = self.saving.slot.as_ref().and_then(|slot| host.store.overtaking(slot)) else { return };
        if self.saving.overtaken.as_deref() != Some(newer.key()) {
            self.saving.overtaken = Some(newer.key().to_owned());
            self.read_saves(host);
            self.pages.push(MenuPage::Overtaken);
            host.changed();
        }
    }

    /// Says whether the game has got further than any save or export of it.
    pub(super) fn is_progress_at_risk(&self) -> bool {
        self.saving.has_failed && self.game.as_ref().map(|game| game.hash()) != self.saving.exported_hash
    }

    pub(super) fn export_game(&mut self, host: &mut Host) {
        let Some(game) = &self.game else { return };
        self.saving.exported_hash = Some(game.hash());
        let text = game.save(host.platform.date_ms() / 1000);
        host.download(&self.export_name(self.chosen_game), text.as_bytes(), None);
    }

    pub(super) fn export_name(&self, game: usize) -> String {
        format!("{}-save.json", self.catalog.entries()[game].id)
    }

    /// Says aloud, once in a browser's life, that it may clear its saves. The pause menu always says so.
    pub(super) fn warn_of_clearing(&mut self, host: &Host) {
        if self.game.is_some() && host.platform.setting(WARNED_OF_CLEARING).is_none() {
            host.platform.set_setting(WARNED_OF_CLEARING, Some("true"));
            self.say("This browser may clear its saved games. To be safe, export yours under Pause.", Tone::Plain);
        }
    }
}
