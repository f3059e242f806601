//! Gear, trinkets and remedies.

use std::collections::BTreeMap;

use monster_definition::{Factor, Id};
use serde::{Deserialize, Serialize};

use super::Attributes;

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
    /// It is for a fallen hero, and no other.
    pub revives: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    pub name: String,
    pub tier: u32,
    /// Where it is worn.
    pub slot: Option<Slot>,
    #[serde(default)]
    pub adds: Attributes,
    /// Multipliers on the damage that its wearer takes.
    #[serde(default)]
    pub affinities: BTreeMap<Id, Factor>,
    pub remedy: Option<Remedy>,
    /// It cannot be traded, and so is free of the drop cap.
    #[serde(default)]
    pub soulbound: bool,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Weapon, Self::Armour, Self::Charm];

    pub fn name(self) -> &'static str {
        ["weapon", "armour", "charm"][self as usize]
    }
}
