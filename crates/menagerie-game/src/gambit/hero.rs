//! Gambit's hero: health, gold, what rewards have added, and the consumables that are carried.

use serde::{Deserialize, Serialize};

use super::{ForgedSide, Scoring};
use crate::ShortId;

/// The hero can carry this many consumables.
pub const BELT: usize = 4;
/// Rewards can raise the chance of an element to this percentage.
pub const MOST_CHANCE: u32 = 25;

/// A consumable, which is used while rolling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Charm {
    /// Clears every hex on the dice, and wards off the next.
    Purify,
    /// Turns one die over.
    Flip,
    /// Turns one die to a chosen face.
    Set,
    /// Rolls one more die for this turn.
    AddDie,
    /// Gives one more reroll in this turn.
    Reroll,
    /// Gives block for this turn.
    Shield,
    /// Gives back health.
    Salve,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub health: u32,
    pub max_health: u32,
    pub gold: u32,
    /// The percentage of rolls that have an element.
    pub chance: u32,
    pub scoring: Scoring,
    pub charms: Vec<Charm>,
    /// The ID of the hero whose power it has, if any.
    pub calling: Option<ShortId>,
    /// Its relics, in the order of finding.
    #[serde(default)]
    pub relics: Vec<ShortId>,
    /// The sides of its dice that have a forged face.
    #[serde(default)]
    pub bag: Vec<ForgedSide>,
}

impl Charm {
    pub const ALL: [Self; 7] =
        [Self::Purify, Self::Flip, Self::Set, Self::AddDie, Self::Reroll, Self::Shield, Self::Salve];
    /// A shield gives this much block, and a salve this much health.
    pub const STRENGTH: u32 = 25;

    pub fn needs_a_die(self) -> bool {
        matches!(self, Self::Flip | Self::Set)
    }
}

impl Hero {
    /// Gives back health, up to the most. Returns what was regained.
    pub(super) fn heal(&mut self, health: u32) -> u32 {
        let regained = health.min(self.max_health - self.health);
        self.health += regained;
        regained
    }
}
