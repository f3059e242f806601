//! All that a monster is judged against.

use std::sync::Arc;

use menagerie_game::delve::Rules;
use menagerie_game::descent::Campaign;
use menagerie_game::gambit;
use monster_definition::{Library, LoadError, MonsterId};

use crate::Table;

#[derive(Clone, Debug)]
pub struct Bundle {
    /// Replace it to judge by another.
    pub table: Table,
    /// The heroes, items and rooms.
    pub campaign: Arc<Campaign>,
    /// A monster on either roster counts as placed.
    pub delve: Option<Arc<Rules>>,
    pub gambit: Option<Arc<gambit::Rules>>,
}

impl Bundle {
    /// From the library of figures, and Descent's data files.
    pub fn load(library: Library, descent: Library) -> Result<Self, LoadError> {
        Self::new(Campaign::load(library, descent)?.into(), descent)
    }

    pub fn new(campaign: Arc<Campaign>, descent: Library) -> Result<Self, LoadError> {
        Ok(Self {
            table: Table::load(Table::PATH, descent.text(Table::PATH).unwrap_or_default().as_bytes())?,
            campaign,
            delve: None,
            gambit: None,
        })
    }

    pub fn with_gambit(self, rules: Arc<gambit::Rules>) -> Self {
        Self { gambit: Some(rules), ..self }
    }

    pub(crate) fn is_on_a_roster(&self, monster: &MonsterId) -> bool {
        self.delve.as_ref().is_some_and(|it| it.roster().find(monster).is_some())
            || self.gambit.as_ref().is_some_and(|it| it.roster().find(monster).is_some())
    }

    pub fn with_delve(self, rules: Arc<Rules>) -> Self {
        Self { delve: Some(rules), ..self }
    }
}
