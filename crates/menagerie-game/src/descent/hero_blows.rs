//! Fills in the damage formula for a blow between a hero and a monster.

use monster_definition::{Attack, DamageType, Factor, MonsterDefinition, Stats};

use super::Hero;
use crate::Skill;
use crate::damage::{Blow, affinity, armour, tier};

impl Blow {
    /// Returns a monster's attack on a hero. `stats` are the monster's, and `roll` is one of its
    /// [`rolls`](crate::damage::rolls).
    pub fn by_monster(stats: &Stats, attack: &Attack, roll: u32, hero: &Hero) -> Self {
        Self {
            power: roll,
            scaling: attack.scaling_factor,
            tiers_above: tier(stats).saturating_sub(hero.tier),
            armour: hero.attributes.armour(attack.damage_type),
            affinity: attack.affinity.as_ref().and_then(|id| hero.affinities.get(id)).copied().unwrap_or_default(),
        }
    }

    /// Returns a hero's skill on a monster.
    pub fn by_hero(hero: &Hero, skill: Skill, monster: &MonsterDefinition) -> Self {
        Self {
            affinity: affinity(monster, skill.affinity()),
            ..Self::neutral(hero, skill.damage_type(), &monster.stats)
        }
    }

    /// Returns a hero's blow on a monster with these stats, as if the monster had no weakness or resistance to it.
    pub fn neutral(hero: &Hero, damage_type: DamageType, stats: &Stats) -> Self {
        Self {
            power: hero.attributes.power(damage_type),
            scaling: hero.scaling,
            tiers_above: 0,
            armour: armour(stats, damage_type),
            affinity: Factor::ONE,
        }
    }
}
