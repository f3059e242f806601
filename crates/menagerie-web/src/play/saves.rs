//! Saved games, in the browser's storage and in files.

use menagerie_game::delve::{self, Run};
use menagerie_game::descent::Book;
use menagerie_game::descent::game::{Game, Resumed, Save};
use menagerie_game::gambit;
use menagerie_game::shelf::{Kept, Shelf, Store, mode_of};
use menagerie_scene::theatre::{Note, Tone};
use menagerie_scene::{Choice, Mode};

use super::{Page, Play};
use crate::storage::{self, Local};

#[derive(Clone)]
pub enum Saved {
    Descent(Box<Save>),
    Delve(Box<delve::Save>),
    Gambit(Box<gambit::Save>),
}

pub struct Slot {
    pub mode: Mode,
    pub key: String,
    pub text: String,
    /// Or why it cannot be played.
    pub save: Result<Saved, String>,
}

impl Saved {
    pub fn saved_at(&self) -> u64 {
        match self {
            Self::Descent(it) => it.saved_at,
            Self::Delve(it) => it.saved_at,
            Self::Gambit(it) => it.saved_at,
        }
    }

    fn book(&self) -> &Book {
        match self {
            Self::Descent(it) => &it.progress.book,
            Self::Delve(it) => it.run.book(),
            Self::Gambit(it) => it.run.book(),
        }
    }
}

impl Slot {
    pub fn has_ended(&self) -> bool {
        match &self.save {
            Ok(Saved::Delve(it)) => it.run.ending().is_some(),
            Ok(Saved::Gambit(it)) => it.run.is_over(),
            _ => false,
        }
    }

    pub fn shelf(&self) -> Shelf {
        Shelf::holding(self.mode.word(), self.key.clone(), self.text.clone())
    }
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
    Mode::ALL.iter().any(|(_, mode)| !Shelf::all(mode, &Local).is_empty())
}

fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

impl Play {
    fn read_save(&self, mode: Mode, name: &str, bytes: &[u8]) -> Result<Saved, String> {
        let read = match mode {
            Mode::Gambit => gambit::Save::read(name, bytes, &self.gambit_rules).map(|it| Saved::Gambit(it.into())),
            Mode::Delve => delve::Save::read(name, bytes, &self.rules).map(|it| Saved::Delve(it.into())),
            Mode::Descent => Save::read(name, bytes, &self.campaign).map(|it| Saved::Descent(it.into())),
        };
        read.map_err(|it| it.to_string())
    }

    pub(super) fn read_saves(&mut self) {
        let stored =
            Mode::ALL.iter().flat_map(|&(mode, word)| Shelf::all(word, &Local).into_iter().map(move |it| (mode, it)));
        let slots = stored.map(|(mode, (key, text))| Slot {
            save: self.read_save(mode, "the save", text.as_bytes()),
            mode,
            key,
            text,
        });
        let slots: Vec<Slot> = slots.collect();
        self.saves.slots.clear();
        for slot in slots {
            let age = |it: &Slot| it.save.as_ref().map_or(u64::MAX, Saved::saved_at);
            self.saves.slots.insert(self.saves.slots.partition_point(|it| age(it) > age(&slot)), slot);
        }
    }

    /// What this game and every saved one have taught.
    pub(super) fn book(&self) -> Book {
        let (mut book, saved) = (Book::default(), self.saves.slots.iter().filter_map(|it| it.save.as_ref().ok()));
        let own = self.game.iter().map(|it| &it.progress().book).chain(self.delving.iter().map(|it| it.run().book()));
        own.chain(self.gambit.iter().map(|it| it.run().book()))
            .chain(saved.map(Saved::book))
            .for_each(|it| book.merge(it));
        book
    }

    /// With its mode.
    pub(super) fn save_text(&self) -> Option<(&'static str, String)> {
        let run = || Some((Run::MODE, self.delving.as_ref()?.run().save(now_ms() / 1000)));
        self.game
            .as_ref()
            .map(|it| (Game::MODE, it.save(now_ms() / 1000)))
            .or_else(run)
            .or_else(|| Some((gambit::Run::MODE, self.gambit.as_ref()?.run().save(now_ms() / 1000))))
    }

    pub(super) fn autosave(&mut self) {
        self.saves.kept_ms = crate::dom::now_ms();
        let hash = self.game.as_ref().map(Game::hash).or_else(|| Some(self.delving.as_ref()?.run().hash()));
        let hash = hash
            .or_else(|| Some(self.gambit.as_ref()?.run().hash()))
            .filter(|&it| self.shelf.is_some() && self.saves.kept != Some(it));
        let (Some((_, text)), Some(shelf)) = (hash.and_then(|_| self.save_text()), &mut self.shelf) else { return };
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

    /// With no key, the newest, and one that has ended only if there is no other.
    /// One that cannot be read is explained and left alone.
    pub(super) fn resume(&mut self, key: Option<&str>) {
        self.autosave();
        self.read_saves();
        let slot =
            self.saves.slots.iter().filter(|it| key.is_none_or(|key| it.key == key)).min_by_key(|it| it.has_ended());
        match slot.and_then(|it| Some((it.save.clone().ok()?, it.shelf()))) {
            Some((save, shelf)) => self.play_on(save, shelf),
            None => self.pages = vec![Page::Lobby, Page::Saves],
        }
    }

    /// It becomes a save of its own.
    pub(super) fn import(&mut self, name: &str, bytes: Result<Vec<u8>, String>) {
        let said = bytes.as_ref().ok().and_then(|it| mode_of(name, it));
        let mode = Mode::ALL.iter().find(|it| Some(it.1) == said.as_deref()).map(|it| it.0).unwrap_or_default();
        match bytes.map_err(|cause| format!("{name}: {cause}")).and_then(|it| self.read_save(mode, name, &it)) {
            Ok(save) => {
                self.autosave();
                self.play_on(save, Shelf::new(mode.word()));
                self.autosave();
            }
            Err(error) => self.saves.trouble = Some(format!("Nothing was imported. {error}")),
        }
    }

    fn play_on(&mut self, save: Saved, shelf: Shelf) {
        (self.saves.kept, self.saves.trouble) = (None, None);
        let (game, how) = match save {
            Saved::Descent(save) => save.resume(self.campaign.clone()),
            Saved::Gambit(save) => return self.begin_gambit(save.run, Some(shelf)),
            Saved::Delve(save) => return self.begin_run(save.run, Some(shelf)),
        };
        self.begin(game, Some(shelf));
        self.hold_battle();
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
