//! A hero's numbers, and what a level is.

use std::collections::BTreeMap;
use std::ops::{Add, Index, IndexMut};

use monster_definition::{DamageType, Factor, Id};
use serde::{Deserialize, Serialize};

use crate::Skill;

pub use crate::{HIGHEST_LEVEL, LARGEST_PARTY};
pub const HIGHEST_TIER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attribute {
    Hp,
    Mp,
    Str,
    Int,
    Def,
    Res,
    Spd,
}

impl Attribute {
    pub const ALL: [Self; 7] = [Self::Hp, Self::Mp, Self::Str, Self::Int, Self::Def, Self::Res, Self::Spd];

    pub fn id(self) -> &'static str {
        ["hp", "mp", "str", "int", "def", "res", "spd"][self as usize]
    }

    /// How much of it one point buys.
    pub fn for_a_point(self) -> u32 {
        match self {
            Self::Hp => 10,
            Self::Mp => 5,
            _ => 1,
        }
    }
}

/// In a file, an object that leaves out those which are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Attribute, u32>", into = "BTreeMap<Attribute, u32>")]
pub struct Attributes([u32; 7]);

impl Attributes {
    pub const LEVEL_ONE: Self = Self([100, 50, 10, 10, 5, 5, 10]);

    pub fn from_fn(value: impl FnMut(Attribute) -> u32) -> Self {
        Self(Attribute::ALL.map(value))
    }

    /// Those that are not 0.
    pub fn stated(self) -> impl Iterator<Item = (Attribute, u32)> {
        Attribute::ALL.into_iter().zip(self.0).filter(|&(_, value)| value > 0)
    }

    pub fn power(self, kind: DamageType) -> u32 {
        self[if kind == DamageType::Physical { Attribute::Str } else { Attribute::Int }]
    }

    pub fn armour(self, against: DamageType) -> u32 {
        self[if against == DamageType::Physical { Attribute::Def } else { Attribute::Res }]
    }
}

impl Index<Attribute> for Attributes {
    type Output = u32;

    fn index(&self, attribute: Attribute) -> &u32 {
        &self.0[attribute as usize]
    }
}

impl IndexMut<Attribute> for Attributes {
    fn index_mut(&mut self, attribute: Attribute) -> &mut u32 {
        &mut self.0[attribute as usize]
    }
}

impl Add for Attributes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_fn(|it| self[it].saturating_add(other[it]))
    }
}

impl From<BTreeMap<Attribute, u32>> for Attributes {
    fn from(stated: BTreeMap<Attribute, u32>) -> Self {
        Self::from_fn(|it| stated.get(&it).copied().unwrap_or(0))
    }
}

impl From<Attributes> for BTreeMap<Attribute, u32> {
    fn from(attributes: Attributes) -> Self {
        attributes.stated().collect()
    }
}

/// A hero as a battle sees one, with points and gear already added up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub tier: u32,
    /// Multiplies STR and INT in every skill.
    pub scaling: Factor,
    pub attributes: Attributes,
    pub health: u32,
    pub mana: u32,
    pub skills: Vec<Skill>,
    /// Multipliers on the damage taken.
    pub affinities: BTreeMap<Id, Factor>,
}

impl Hero {
    /// Rested, with no skill but Strike.
    pub fn new(tier: u32, attributes: Attributes) -> Self {
        Self {
            tier,
            scaling: skill_scaling(tier),
            attributes,
            health: attributes[Attribute::Hp],
            mana: attributes[Attribute::Mp],
            skills: vec![Skill::Strike],
            affinities: BTreeMap::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn can_use(&self, skill: Skill) -> bool {
        self.skills.contains(&skill) && self.mana >= skill.mp()
    }

    /// Up to the most that the hero can have.
    pub fn restore(&mut self, health: u32, mana: u32) {
        self.health = self.health.saturating_add(health).min(self.attributes[Attribute::Hp]);
        self.mana = self.mana.saturating_add(mana).min(self.attributes[Attribute::Mp]);
    }
}

/// In total.
pub fn xp_for_level(level: u32) -> u32 {
    level.saturating_sub(1).saturating_pow(2).saturating_mul(100)
}

pub fn level_at(xp: u32) -> u32 {
    ((xp / 100).isqrt() + 1).min(HIGHEST_LEVEL)
}

pub fn hero_tier(level: u32) -> u32 {
    (1 + level / 4).min(HIGHEST_TIER)
}

/// For each hero.
pub fn kill_xp(monster_tier: u32) -> u32 {
    10 * monster_tier.pow(2)
}

pub fn skill_scaling(tier: u32) -> Factor {
    Factor::from_thousandths(if tier <= 1 { 1000 } else { 1200 + 300 * (tier.min(HIGHEST_TIER) as i32 - 2) })
}
