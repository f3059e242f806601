//! Saved games, in the browser's storage and in files.

use menagerie_game::descent::Book;
use menagerie_game::descent::game::{Game, Resumed, Save};
use menagerie_game::shelf::{Kept, Shelf, Store};
use menagerie_scene::descent::{Note, Tone};

use super::{Page, Play};
use crate::storage::{self, Local};

pub struct Slot {
    pub key: String,
    pub text: String,
    /// Or why it cannot be played.
    pub save: Result<Save, String>,
}

#[derive(Default)]
pub struct Saves {
    /// Newest first, after any that cannot be read.
    pub slots: Vec<Slot>,
    /// The game's hash when it was last saved.
    kept: Option<u64>,
    pub kept_ms: f64,
    /// What the player must know of the last save or import.
    pub trouble: Option<String>,
}

pub fn has_saves() -> bool {
    !Shelf::all(Game::MODE, &Local).is_empty()
}

fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

impl Play {
    pub(super) fn read_saves(&mut self) {
        let slots = Shelf::all(Game::MODE, &Local).into_iter().map(|(key, text)| Slot {
            save: Save::read("the save", text.as_bytes(), &self.campaign).map_err(|it| it.to_string()),
            key,
            text,
        });
        self.saves.slots.clear();
        for slot in slots {
            let age = |it: &Slot| it.save.as_ref().map_or(u64::MAX, |it| it.saved_at);
            self.saves.slots.insert(self.saves.slots.partition_point(|it| age(it) > age(&slot)), slot);
        }
    }

    /// What this game and every saved one have taught.
    pub(super) fn book(&self) -> Book {
        let mut book = self.game.as_ref().map(|it| it.progress().book.clone()).unwrap_or_default();
        self.saves.slots.iter().filter_map(|it| it.save.as_ref().ok()).for_each(|it| book.merge(&it.progress.book));
        book
    }

    pub(super) fn save_text(&self) -> Option<String> {
        Some(self.game.as_ref()?.save(now_ms() / 1000))
    }

    pub(super) fn autosave(&mut self) {
        self.saves.kept_ms = crate::dom::now_ms();
        let hash = self.game.as_ref().map(Game::hash).filter(|&it| self.shelf.is_some() && self.saves.kept != Some(it));
        let (Some(text), Some(shelf)) = (hash.and_then(|_| self.save_text()), &mut self.shelf) else { return };
        let kept = shelf.keep(text, now_ms(), &mut Local);
        let full = "The browser's storage is full or blocked, so this game is not being saved. You can play on, and export it under Pause.";
        let trouble = (kept == Kept::Not).then(|| full.to_owned());
        let apart = "Another tab has played on from this save. This game is now saved apart, so both are kept.";
        let news = (kept == Kept::Apart)
            .then(|| apart.to_owned())
            .or(trouble.clone().filter(|_| self.saves.trouble != trouble));
        self.notes.extend(news.map(|it| Note::Toast(it, Tone::Bad)));
        (self.saves.kept, self.saves.trouble) = (hash.filter(|_| kept != Kept::Not), trouble);
    }

    /// With no key, the newest. One that cannot be read is explained and left alone.
    pub(super) fn resume(&mut self, key: Option<&str>) {
        self.autosave();
        self.read_saves();
        let slot = self.saves.slots.iter().find(|it| key.is_none_or(|key| it.key == key));
        match slot
            .and_then(|it| Some((it.save.clone().ok()?, Shelf::holding(Game::MODE, it.key.clone(), it.text.clone()))))
        {
            Some((save, shelf)) => self.play_on(save, shelf),
            None => self.pages = vec![Page::Lobby, Page::Saves],
        }
    }

    /// It becomes a save of its own.
    pub(super) fn import(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        let bytes = bytes.map_err(|cause| format!("{name}: {cause}"));
        match bytes.and_then(|it| Save::read(name, &it, &self.campaign).map_err(|it| it.to_string())) {
            Ok(save) => {
                self.autosave();
                self.play_on(save, Shelf::new(Game::MODE));
                self.autosave();
            }
            Err(error) => self.saves.trouble = Some(format!("Nothing was imported. {error}")),
        }
    }

    fn play_on(&mut self, save: Save, shelf: Shelf) {
        let (game, how) = save.resume(self.campaign.clone());
        // A ring may be closing, so the player says when.
        let is_fighting = game.battle().is_some();
        (self.saves.kept, self.saves.trouble) = (None, None);
        self.begin(game, Some(shelf));
        self.pages.extend(is_fighting.then_some(Page::Pause));
        let moved = "This save is from another release, or was changed. All that it earned is here; you wake at its last shrine.";
        self.notes.extend((how == Resumed::AtShrine).then(|| Note::Toast(moved.to_owned(), Tone::Plain)));
    }

    pub(super) fn delete(&mut self, key: &str) {
        storage::remove(key);
        self.read_saves();
    }
}

impl Store for Local {
    fn keys(&self) -> Vec<String> {
        storage::keys()
    }

    fn read(&self, key: &str) -> Option<String> {
        storage::read(key)
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        storage::write(key, text)
    }
}
