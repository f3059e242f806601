//! The kinds of thing that can be found, and one such thing.

use monster_definition::Id;
use serde::{Deserialize, Serialize};

use super::Rules;
use crate::Dice;

/// Percentages of the weapons, suits and rings that drop. The rest are cursed.
const PLAIN: u32 = 25;
const EXCEPTIONAL: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Weapon,
    Launcher,
    Wand,
    Ammunition,
    Suit,
    Ring,
    Scroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Hand,
    Body,
    Finger,
}

/// What a ring or a scroll does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Power,
    Armor,
    Stealth,
    EnchantWeapon,
    EnchantArmor,
    EnchantRing,
    RemoveCurse,
    Identify,
    Mapping,
    Blast,
    Teleport,
}

/// How a weapon or a launcher is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Blade,
    Club,
    Bow,
    Crossbow,
    Pipe,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    pub id: Id,
    pub name: String,
    pub class: Class,
    /// What a weapon or a suit adds to its die; or the size of the dice of a shot, a wand or a blast.
    #[serde(default)]
    pub die: i32,
    /// How many such dice a wand or a blast rolls.
    #[serde(default)]
    pub dice: u32,
    /// Tiles.
    #[serde(default)]
    pub range: i32,
    /// A launcher's ammunition.
    pub fires: Option<Id>,
    /// Turns for which one that it wounds loses a point.
    #[serde(default)]
    pub venom: u32,
    pub effect: Option<Effect>,
    pub shape: Option<Shape>,
    /// The least and the most in one find; for a wand, its charges.
    pub count: Option<[u32; 2]>,
    /// Its share of the finds, from this floor on.
    pub weight: u32,
    #[serde(default)]
    pub from: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    /// How many; for a wand, its charges.
    pub count: u32,
    pub bonus: i32,
    pub is_cursed: bool,
    /// The player has learnt its bonus, and whether it is cursed.
    pub is_known: bool,
    /// Or wielded.
    pub is_worn: bool,
}

impl Class {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Weapon | Self::Launcher | Self::Wand => Some(Slot::Hand),
            Self::Suit => Some(Slot::Body),
            Self::Ring => Some(Slot::Finger),
            Self::Ammunition | Self::Scroll => None,
        }
    }

    pub fn stacks(self) -> bool {
        self.slot().is_none()
    }
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Hand, Self::Body, Self::Finger];
}

impl Effect {
    pub fn enchants(self) -> Option<Slot> {
        let scrolls = [Self::EnchantWeapon, Self::EnchantArmor, Self::EnchantRing];
        scrolls.into_iter().zip(Slot::ALL).find(|it| it.0 == self).map(|it| it.1)
    }
}

impl Ware {
    pub fn has_bonus(&self) -> bool {
        matches!(self.class, Class::Weapon | Class::Launcher | Class::Suit)
            || matches!(self.effect, Some(Effect::Power | Effect::Armor))
    }

    pub fn plain_bonus(&self) -> i32 {
        if self.class == Class::Ring && self.has_bonus() { 2 } else { 0 }
    }

    /// One that is known, and not cursed; or the most that are found together.
    pub fn with_bonus(&self, bonus: i32) -> Item {
        let count = self.count.map_or(1, |it| it[1]);
        Item { id: self.id.clone(), count, bonus, is_cursed: false, is_known: true, is_worn: false }
    }

    /// As it drops.
    pub fn roll(&self, dice: &mut Dice) -> Item {
        let [least, most] = self.count.unwrap_or([1, 1]);
        let item = Item { count: dice.roll(least..=most), ..self.with_bonus(0) };
        if self.class.stacks() || self.class == Class::Wand {
            return item;
        }
        let share = dice.roll(0..=99);
        let is_cursed = share >= PLAIN + EXCEPTIONAL;
        let [least, most] = match (self.class == Class::Ring, share < PLAIN, is_cursed) {
            _ if !self.has_bonus() => [0, 0],
            (_, true, _) => [self.plain_bonus(); 2],
            (false, false, false) => [1, 3],
            (false, false, true) => [-5, 5],

            (true, false, false) => [3, 3],
            (true, false, true) => [-3, 2],
        };
        Item { bonus: least + dice.roll(0..=(most - least) as u32) as i32, is_cursed, is_known: false, ..item }
    }
}

impl Item {
    /// As far as the player knows it: "cursed -2 mace", "unknown bow", "arrow (12)".
    pub fn name(&self, rules: &Rules) -> String {
        let ware = rules.ware(&self.id);
        let (name, curse) = (&ware.name, if self.is_cursed { "cursed " } else { "" });
        match self.count {
            _ if !self.is_known => format!("unknown {name}"),
            _ if ware.has_bonus() => format!("{curse}{:+} {name}", self.bonus),
            1 if ware.class != Class::Wand => format!("{curse}{name}"),
            count => format!("{name} ({count})"),
        }
    }
}
