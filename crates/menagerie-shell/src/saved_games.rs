//! The saved games in the store: which one Continue means, and which have the same seed.

use std::cmp::Ordering;

use menagerie_game::save_file::Glance;
use menagerie_game::store::{Entry, Storage, Store};

use crate::{Catalog, GameEntry};

/// Gives the family in the store that holds one game's saves.
pub(crate) fn save_family(catalog: &Catalog, game: &GameEntry) -> String {
    format!("{}.{}", catalog.saves_family(), game.id)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    /// The game's place in the catalog.
    pub game: usize,
    pub entry: Entry,
    /// It is `None` if the save is too damaged to tell anything of.
    pub glance: Option<Glance>,
}

impl SavedGame {
    /// Gives `None` for an entry that is the save of none of these games.
    pub fn new(entry: Entry, catalog: &Catalog) -> Option<Self> {
        let games = catalog.entries();
        let game = games.iter().position(|game| entry.is_of(&save_family(catalog, game)))?;
        Some(Self { game, glance: (games[game].glance)(entry.text()), entry })
    }

    pub fn has_ended(&self) -> bool {
        self.glance.is_some_and(|glance| glance.has_ended)
    }
}

/// Any damaged saves come first, and then the others from the newest to the oldest.
#[derive(Clone, Debug, Default)]
pub struct SavedGames(pub Vec<SavedGame>);

impl SavedGames {
    pub fn read(store: &Store<impl Storage>, catalog: &Catalog) -> Self {
        let entries = store.entries(&catalog.saves_family()).into_iter().rev();
        let mut saves: Vec<SavedGame> = entries.filter_map(|entry| SavedGame::new(entry, catalog)).collect();
        saves.sort_by_key(|save| std::cmp::Reverse(save.glance.map_or(u64::MAX, |glance| glance.saved_at)));
        Self(saves)
    }

    /// Gives the newest save of one game, or of any. A run that has ended cannot be continued.
    pub fn to_continue(&self, game: Option<usize>) -> Option<&SavedGame> {
        self.0.iter().find(|save| game.is_none_or(|game| save.game == game) && !save.has_ended())
    }

    /// Compares how far a save has got with the furthest other that has its seed, as after play in two tabs. It gives
    /// `None` if there is no such save that is still going.
    pub fn rank(&self, save: &SavedGame) -> Option<Ordering> {
        let own = save.glance.filter(|glance| !glance.has_ended)?;
        let others = self.0.iter().filter(|other| other.game == save.game && other.entry.key() != save.entry.key());
        let rivals = others.filter_map(|other| other.glance).filter(|other| other.seed == own.seed && !other.has_ended);
        Some(own.advance.cmp(&rivals.map(|rival| rival.advance).max()?))
    }
}
