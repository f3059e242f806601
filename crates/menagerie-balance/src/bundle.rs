//! All that a monster is judged against.

use std::sync::Arc;

use menagerie_game::descent::Campaign;
use monster_definition::{Library, LoadError};

use crate::Table;

#[derive(Clone, Debug)]
pub struct Bundle {
    /// Replace it to judge by another.
    pub table: Table,
    /// The heroes, items and rooms.
    pub campaign: Arc<Campaign>,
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
        })
    }
}
