//! The saved games: which one Continue means, and which are copies of one game.

use menagerie_game::save_file::Glance;
use menagerie_game::store::{Entry, Storage, Store};
use menagerie_game::{Playable, delve, descent, gambit};

use crate::{Choice, Mode};

pub fn save_family(mode: Mode) -> String {
    format!("save.{}", mode.word())
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub mode: Mode,
    pub entry: Entry,
    /// `None` if it is too damaged to tell anything of.
    pub glance: Option<Glance>,
}

impl SavedGame {
    /// `None` for an entry that is no game's.
    pub fn new(entry: Entry) -> Option<Self> {
        let (mode, _) = *Mode::ALL.iter().find(|(mode, _)| entry.is_of(&save_family(*mode)))?;
        let glance = match mode {
            Mode::Descent => descent::game::Game::glance(entry.text()),
            Mode::Delve => delve::Run::glance(entry.text()),
            Mode::Gambit => gambit::Run::glance(entry.text()),
        };
        Some(Self { mode, glance, entry })
    }

    pub fn has_ended(&self) -> bool {
        self.glance.is_some_and(|glance| glance.has_ended)
    }
}

/// The last to be saved first, after any that are damaged.
#[derive(Clone, Debug, Default)]
pub struct SavedGames(pub Vec<SavedGame>);

impl SavedGames {
    pub fn read(store: &Store<impl Storage>) -> Self {
        let mut games: Vec<SavedGame> = store.entries("save").into_iter().filter_map(SavedGame::new).collect();
        games.reverse();
        games.sort_by_key(|game| std::cmp::Reverse(game.glance.map_or(u64::MAX, |glance| glance.saved_at)));
        Self(games)
    }

    /// Of one mode or of any: the last to be saved, and one that has ended only if there is no other.
    pub fn to_continue(&self, mode: Option<Mode>) -> Option<&SavedGame> {
        let of_mode = self.0.iter().filter(|game| mode.is_none_or(|mode| game.mode == mode));
        of_mode.min_by_key(|game| game.has_ended())
    }

    /// Whether another save of the same game is still going, as after it was played in two tabs.
    pub fn has_copy(&self, game: &SavedGame) -> bool {
        self.copies(game).next().is_some()
    }

    /// Whether such a copy has got further.
    pub fn is_behind(&self, game: &SavedGame) -> bool {
        self.copies(game).any(|copy| Some(copy.advance) > game.glance.map(|glance| glance.advance))
    }

    fn copies(&self, game: &SavedGame) -> impl Iterator<Item = Glance> {
        let seed = game.glance.filter(|glance| !glance.has_ended).map(|glance| glance.seed);
        let others = self.0.iter().filter(|other| other.mode == game.mode && other.entry.key() != game.entry.key());
        others.filter_map(|other| other.glance).filter(move |other| Some(other.seed) == seed && !other.has_ended)
    }
}
