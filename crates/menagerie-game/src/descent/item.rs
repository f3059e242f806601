//! Describes Descent's items: gear that is worn, remedies that are used up, and trinkets that are only carried.

use std::collections::BTreeMap;

use monster_definition::{Factor, Id};
use serde::{Deserialize, Serialize};

use super::{Attributes, Perk};

/// A place where a hero wears one piece of gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Weapon,
    Armour,
    Charm,
}

/// What using an item gives one hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remedy {
    pub hp: u32,
    pub mp: u32,
    /// If true, it works only on a fallen hero. If false, it works only on a living one.
    pub revives: bool,
    /// If true, it ends the hero's harmful statuses.
    pub cures: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    pub name: String,
    pub tier: u32,
    /// Where it is worn, if it is gear.
    pub slot: Option<Slot>,
    /// What it adds to its wearer's attributes.
    #[serde(default)]
    pub adds: Attributes,
    /// The multipliers on the damage that its wearer takes, by affinity.
    #[serde(default)]
    pub affinities: BTreeMap<Id, Factor>,
    /// The rule that it changes for its wearer.
    pub perk: Option<Perk>,
    pub remedy: Option<Remedy>,
    /// If true, it cannot be traded, so the linter does not limit how often it drops.
    #[serde(default)]
    pub soulbound: bool,
    /// True if a zone has brought it, so that it has no icon of its own.
    #[serde(skip)]
    pub is_from_zone: bool,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Weapon, Self::Armour, Self::Charm];

    pub fn name(self) -> &'static str {
        ["weapon", "armour", "charm"][self as usize]
    }
}
