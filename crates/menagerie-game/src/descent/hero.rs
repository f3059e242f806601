//! A Descent hero's attributes, and the formulas for levels, tiers and XP.

use std::collections::BTreeMap;
use std::ops::{Add, Index, IndexMut};
use std::sync::Arc;

use monster_definition::{DamageType, Factor, Id, Status};
use serde::{Deserialize, Serialize};

use super::{Perk, Skill, Technique};

pub use crate::{HIGHEST_LEVEL, LARGEST_PARTY};
pub const HIGHEST_TIER: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attribute {
    /// The most health.
    Hp,
    /// The most mana, which skills cost.
    Mp,
    /// The power of physical skills.
    Str,
    /// The power of magic skills.
    Int,
    /// The armour against physical blows.
    Def,
    /// The armour against magic blows.
    Res,
    /// Speed, which breaks ties in the order of play.
    Spd,
}

impl Attribute {
    pub const ALL: [Self; 7] = [Self::Hp, Self::Mp, Self::Str, Self::Int, Self::Def, Self::Res, Self::Spd];

    pub fn id(self) -> &'static str {
        ["hp", "mp", "str", "int", "def", "res", "spd"][self as usize]
    }

    /// Returns how much of the attribute one point buys.
    pub fn for_a_point(self) -> u32 {
        match self {
            Self::Hp => 10,
            Self::Mp => 5,
            _ => 1,
        }
    }
}

/// A number for each [`Attribute`]. In a file it is an object that leaves out those which are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Attribute, u32>", into = "BTreeMap<Attribute, u32>")]
pub struct Attributes([u32; 7]);

impl Attributes {
    /// What every hero has before any points or gear.
    pub const LEVEL_ONE: Self = Self([100, 50, 10, 10, 5, 5, 10]);

    pub fn from_fn(value: impl FnMut(Attribute) -> u32) -> Self {
        Self(Attribute::ALL.map(value))
    }

    /// Returns each attribute that is not 0, with its value.
    pub fn stated(self) -> impl Iterator<Item = (Attribute, u32)> {
        Attribute::ALL.into_iter().zip(self.0).filter(|&(_, value)| value > 0)
    }

    /// Returns STR for physical damage, and INT for magic.
    pub fn power(self, kind: DamageType) -> u32 {
        self[if kind == DamageType::Physical { Attribute::Str } else { Attribute::Int }]
    }

    /// Returns DEF against physical damage, and RES against magic.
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
        Self::from_fn(|attribute| self[attribute].saturating_add(other[attribute]))
    }
}

impl From<BTreeMap<Attribute, u32>> for Attributes {
    fn from(stated: BTreeMap<Attribute, u32>) -> Self {
        Self::from_fn(|attribute| stated.get(&attribute).copied().unwrap_or(0))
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
    /// The multiplier on STR and INT in every skill.
    pub scaling: Factor,
    pub attributes: Attributes,
    /// The health that is left, up to the HP attribute.
    pub health: u32,
    /// The mana that is left, up to the MP attribute.
    pub mana: u32,
    pub skills: Vec<Arc<Technique>>,
    /// The rules that its gear changes.
    pub perks: Vec<Perk>,
    /// The statuses that its skills and gear can name, beside the bundled ones.
    pub own_statuses: Arc<[Status]>,
    /// The multipliers on the damage that the hero takes, by affinity.
    pub affinities: BTreeMap<Id, Factor>,
}

impl Hero {
    /// Returns a hero at full health and mana, with no skill but Strike.
    pub fn new(tier: u32, attributes: Attributes) -> Self {
        Self {
            tier,
            scaling: skill_scaling(tier),
            attributes,
            health: attributes[Attribute::Hp],
            mana: attributes[Attribute::Mp],
            skills: vec![Arc::new(Technique::strike())],
            perks: Vec::new(),
            own_statuses: Arc::default(),
            affinities: BTreeMap::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Returns what a skill does, if the hero knows it.
    pub fn technique(&self, skill: Skill) -> Option<&Arc<Technique>> {
        self.skills.iter().find(|technique| technique.id == skill)
    }

    /// Returns the mana that a skill costs this hero.
    pub fn cost(&self, technique: &Technique) -> u32 {
        let savings = self.perks.iter().map(|perk| if let Perk::Thrift(mana) = perk { *mana } else { 0 });
        savings.fold(technique.mp, u32::saturating_sub)
    }

    /// Says whether the hero knows a skill, and has the mana for it.
    pub fn can_use(&self, skill: Skill) -> bool {
        self.technique(skill).is_some_and(|technique| self.mana >= self.cost(technique))
    }

    /// Returns a status as this hero gives it: stronger by its tier, and longer by its gear.
    pub fn status(&self, id: &Id) -> Option<Status> {
        let status = Status::find(id, &self.own_statuses)?;
        let longer: u32 = self.perks.iter().map(|perk| if let Perk::Lasting(turns) = perk { *turns } else { 0 }).sum();
        Some(Status {
            turns: if status.stuns { status.turns } else { status.turns + longer },
            damage: status.damage * self.tier,
            heal: status.heal * self.tier,
            shield: status.shield * self.tier,
            ..status.clone()
        })
    }

    /// Gives back health and mana, up to the most that the hero can have.
    pub fn restore(&mut self, health: u32, mana: u32) {
        self.health = self.health.saturating_add(health).min(self.attributes[Attribute::Hp]);
        self.mana = self.mana.saturating_add(mana).min(self.attributes[Attribute::Mp]);
    }
}

/// Returns the total XP at which a level is reached.
pub fn xp_for_level(level: u32) -> u32 {
    level.saturating_sub(1).saturating_pow(2).saturating_mul(100)
}

/// Returns the level of a hero who has this much XP in all.
pub fn level_at(xp: u32) -> u32 {
    ((xp / 100).isqrt() + 1).min(HIGHEST_LEVEL)
}

pub fn hero_tier(level: u32) -> u32 {
    (1 + level / 4).min(HIGHEST_TIER)
}

/// Returns the XP that each hero gains for a kill.
pub fn kill_xp(monster_tier: u32) -> u32 {
    10 * monster_tier.pow(2)
}

/// Returns the multiplier on a hero's skills: 1 at tier 1, 1.2 at tier 2, and 0.3 more at each tier after that.
pub fn skill_scaling(tier: u32) -> Factor {
    Factor::from_thousandths(if tier <= 1 { 1000 } else { 1200 + 300 * (tier.min(HIGHEST_TIER) as i32 - 2) })
}
