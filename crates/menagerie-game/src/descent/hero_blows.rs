//! Fills in the damage formula for a blow between a hero and a monster.

use monster_definition::{Affinity, Attack, DamageType, Factor, MonsterDefinition, Stats};

use super::{Hero, Perk, Skill, Technique};
use crate::damage::{Blow, affinity, armour, tier};

impl Hero {
    /// Returns a skill's affinity in this hero's hands. Gear can change that of Strike.
    pub fn affinity_of(&self, technique: &Technique) -> Affinity {
        let imbued = self.perks.iter().find_map(|perk| if let Perk::Imbue(kind) = perk { Some(*kind) } else { None });
        imbued.filter(|_| technique.id == Skill::Strike).unwrap_or(technique.affinity)
    }
}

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
    pub fn by_hero(hero: &Hero, technique: &Technique, monster: &MonsterDefinition) -> Self {
        Self {
            affinity: affinity(monster, hero.affinity_of(technique).as_str()),
            ..Self::neutral(hero, technique.damage_type, &monster.stats)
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
