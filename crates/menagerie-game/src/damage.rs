//! Damage, in whole numbers. Armour subtracts; it is never a percentage.

use std::ops::RangeInclusive;

use monster_definition::{DamageType, Factor, MonsterDefinition, Stats};
use serde::{Deserialize, Serialize};

use crate::Ratio;

/// For a definition that states no damage.
const DEFAULT_ROLL: u32 = 10;
/// For each tier that a monster is above the hero.
pub const TIER_STEP: Ratio = Ratio::new(8, 5);

/// What a monster rolls, once for each attack.
pub fn rolls(stats: &Stats) -> RangeInclusive<u32> {
    let least = stats.damage_min.or(stats.damage_max).unwrap_or(DEFAULT_ROLL);
    least..=stats.damage_max.unwrap_or(least)
}

pub fn tier(stats: &Stats) -> u32 {
    stats.tier.unwrap_or(1)
}

pub fn armour(stats: &Stats, against: DamageType) -> u32 {
    match against {
        DamageType::Physical => stats.defense,
        DamageType::Magic => stats.resistance,
    }
    .unwrap_or(0)
}

pub fn affinity(monster: &MonsterDefinition, name: &str) -> Factor {
    monster.affinities.iter().find(|(id, _)| id.as_str() == name).map_or(Factor::ONE, |(_, factor)| *factor)
}

/// One blow, step by step, so that it can be written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    /// The roll, or the hero's attribute.
    pub power: u32,
    pub scaling: Factor,
    pub tiers_above: u32,
    pub armour: u32,
    pub affinity: Factor,
}

impl Blow {
    pub fn scaled(self) -> u32 {
        Ratio::from(self.scaling).floor_of(self.power)
    }

    /// After the tier multiplier, which is floored once however many tiers there are.
    pub fn raised(self) -> u32 {
        (0..self.tiers_above).fold(Ratio::ONE, |all, _| all * TIER_STEP).floor_of(self.scaled())
    }

    pub fn through_armour(self) -> u32 {
        self.raised().saturating_sub(self.armour)
    }

    /// What a monster loses, rounded down.
    pub fn on_monster(self, timing: Ratio) -> u32 {
        (Ratio::from(self.affinity) * timing).floor_of(self.through_armour())
    }

    /// What a hero loses, rounded up.
    pub fn on_hero(self, leak: Ratio) -> u32 {
        (Ratio::from(self.affinity) * leak).ceiling_of(self.through_armour())
    }
}
