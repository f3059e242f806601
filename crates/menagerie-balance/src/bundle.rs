//! Holds all that a monster is judged against: the reference table, and the games that it may appear in.

use std::sync::Arc;

use menagerie_game::descent::Campaign;
use menagerie_game::{delve, gambit};
use monster_definition::{Library, LoadError, MonsterId};

use crate::Table;

#[derive(Clone, Debug)]
pub struct Bundle {
    /// The reference heroes and bands. Replace it to judge by others.
    pub table: Table,
    /// Descent's heroes, items and zones.
    pub campaign: Arc<Campaign>,
    /// Delve's rules. A monster on its roster counts as placed, and is not flagged `never-spawned`.
    pub delve: Option<Arc<delve::Rules>>,
    /// Gambit's rules, whose roster counts in the same way.
    pub gambit: Option<Arc<gambit::Rules>>,
}

impl Bundle {
    /// Loads the campaign and the table. `library` has the monsters' files, and `descent` has Descent's data files.
    pub fn load(library: Library, descent: Library) -> Result<Self, LoadError> {
        Self::new(Campaign::load(library, descent)?.into(), descent)
    }

    /// Takes a campaign that is loaded already, and loads the table from Descent's data files.
    pub fn new(campaign: Arc<Campaign>, descent: Library) -> Result<Self, LoadError> {
        let table = Table::load(Table::PATH, descent.text(Table::PATH).unwrap_or_default().as_bytes())?;
        Ok(Self { table, campaign, delve: None, gambit: None })
    }

    pub fn with_delve(self, rules: Arc<delve::Rules>) -> Self {
        Self { delve: Some(rules), ..self }
    }

    pub fn with_gambit(self, rules: Arc<gambit::Rules>) -> Self {
        Self { gambit: Some(rules), ..self }
    }

    pub(crate) fn is_on_a_roster(&self, monster: &MonsterId) -> bool {
        self.delve.as_ref().is_some_and(|rules| rules.roster().find(monster).is_some())
            || self.gambit.as_ref().is_some_and(|rules| rules.roster().find(monster).is_some())
    }
}
