//! The player: health, gold, what rewards have added, and the consumables.

use serde::{Deserialize, Serialize};

use super::Scoring;

/// Consumables that can be carried.
pub const BELT: usize = 4;
/// The percentage of rolls that can come to have an element.
pub const MOST_CHANCE: u32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Charm {
    /// Clears every effect on the dice, and wards off the next.
    Purify,
    Flip,
    Set,
    AddDie,
    Reroll,
    Shield,
    Salve,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub health: u32,
    pub max_health: u32,
    pub gold: u32,
    /// The percentage of rolls that have an element.
    pub chance: u32,
    pub scoring: Scoring,
    pub charms: Vec<Charm>,
}

impl Charm {
    pub const ALL: [Self; 7] =
        [Self::Purify, Self::Flip, Self::Set, Self::AddDie, Self::Reroll, Self::Shield, Self::Salve];
    /// The block of a shield, and the health of a salve.
    pub const STRENGTH: u32 = 25;

    pub fn needs_a_die(self) -> bool {
        matches!(self, Self::Flip | Self::Set)
    }
}

impl Hero {
    /// Gives what it regained.
    pub(super) fn heal(&mut self, health: u32) -> u32 {
        let regained = health.min(self.max_health - self.health);
        self.health += regained;
        regained
    }
}
