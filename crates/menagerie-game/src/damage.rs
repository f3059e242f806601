//! Works out the damage of one blow, in whole numbers. Armour subtracts; it is never a percentage.

use std::ops::RangeInclusive;

use monster_definition::{DamageType, Factor, MonsterDefinition, Stats};
use serde::{Deserialize, Serialize};

use crate::Ratio;

/// A monster that states no damage always rolls this.
const DEFAULT_ROLL: u32 = 10;
/// A monster's damage is multiplied by this for each tier that it is above the hero.
pub const TIER_STEP: Ratio = Ratio::new(8, 5);

/// Returns the range from which a monster rolls its power, once for each attack.
pub fn rolls(stats: &Stats) -> RangeInclusive<u32> {
    let least = stats.damage_min.or(stats.damage_max).unwrap_or(DEFAULT_ROLL);
    least..=stats.damage_max.unwrap_or(least)
}

/// Returns a monster's tier, which is 1 if it states none.
pub fn tier(stats: &Stats) -> u32 {
    stats.tier.unwrap_or(1)
}

/// Returns what a monster's `defense` or `resistance` takes off a blow of this type.
pub fn armour(stats: &Stats, against: DamageType) -> u32 {
    let stated = match against {
        DamageType::Physical => stats.defense,
        DamageType::Magic => stats.resistance,
    };
    stated.unwrap_or(0)
}

/// Returns the multiplier on the damage that a monster takes of an affinity, such as `holy`. It is 1 by default.
pub fn affinity(monster: &MonsterDefinition, name: &str) -> Factor {
    monster.affinities.iter().find(|(id, _)| id.as_str() == name).map_or(Factor::ONE, |(_, factor)| *factor)
}

/// The terms of one blow. Its methods give the damage after each step, so that a report can write the sum out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    /// The monster's roll, or the hero's STR or INT.
    pub power: u32,
    /// The attack's or the hero's multiplier on the power.
    pub scaling: Factor,
    /// How many tiers the attacker is above the target. Only a monster's blow has any.
    pub tiers_above: u32,
    /// What the target's armour takes off.
    pub armour: u32,
    /// The target's multiplier for this kind of damage.
    pub affinity: Factor,
}

impl Blow {
    /// Returns the power after scaling, rounded down.
    pub fn scaled(self) -> u32 {
        Ratio::from(self.scaling).floor_of(self.power)
    }

    /// Returns the scaled power after the tier multiplier. It is rounded down once, however many tiers there are.
    pub fn raised(self) -> u32 {
        (0..self.tiers_above).fold(Ratio::ONE, |all, _| all * TIER_STEP).floor_of(self.scaled())
    }

    /// Returns what is left after armour, which is never under 0.
    pub fn through_armour(self) -> u32 {
        self.raised().saturating_sub(self.armour)
    }

    /// Returns the health that a monster loses, rounded down. `timing` is the multiplier that the player's press
    /// earned.
    pub fn on_monster(self, timing: Ratio) -> u32 {
        (Ratio::from(self.affinity) * timing).floor_of(self.through_armour())
    }

    /// Returns the health that a hero loses, rounded up. `leak` is the share that the hero's defence let through.
    pub fn on_hero(self, leak: Ratio) -> u32 {
        (Ratio::from(self.affinity) * leak).ceiling_of(self.through_armour())
    }
}
