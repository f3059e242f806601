//! Describes Delve's items. A ware is a kind of thing, such as a mace, and an item is one such thing with its own bonus
//! and curse.

use monster_definition::{Color, Id};
use serde::{Deserialize, Serialize};

use super::{Effect, Rules, is_default};
use crate::{Dice, ShortId};

/// This percentage of the weapons, suits and rings that drop are plain.
const PLAIN: u32 = 25;
/// This percentage have a better bonus. The rest are cursed.
const EXCEPTIONAL: u32 = 10;

/// The sorts of ware, in the order in which the pack lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Weapon,
    Launcher,
    Wand,
    Ammunition,
    Suit,
    Ring,
    Potion,
    Scroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Hand,
    Body,
    Finger,
}

/// What a ring's bonus is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Power,
    Armor,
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

/// A kind of item, as `content.json` gives it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    pub id: Id,
    pub name: String,
    pub class: Class,
    /// For a weapon or a suit, what it adds to the die of power or armour. For ammunition or a wand, the size of its
    /// dice.
    #[serde(default)]
    pub die: i32,
    /// How many such dice a wand rolls.
    #[serde(default)]
    pub dice: u32,
    /// How many tiles a launcher or a wand reaches. A scroll with a range works on each foe within it, and not on its reader.
    #[serde(default)]
    pub range: i32,
    /// The ID of a launcher's ammunition.
    pub fires: Option<Id>,
    /// For how many turns a foe that it wounds loses a point.
    #[serde(default)]
    pub venom: u32,
    /// What a ring's bonus is added to.
    pub raises: Option<Stat>,
    /// What a scroll does, what a potion does to whoever drinks it or is hit by it, or what a wand does to its target.
    #[serde(default)]
    pub does: Vec<Effect>,
    /// The traits that the hero has while wearing or wielding it.
    #[serde(default)]
    pub traits: Vec<ShortId>,
    /// The ID of a symbol in `web/icons.svg`. By default it is `item-` and the ware's ID.
    pub icon: Option<String>,
    /// The colour of its icon, and of its glow.
    pub color: Option<Color>,
    pub shape: Option<Shape>,
    /// The least and the most that are found together. For a wand, these are its charges.
    pub count: Option<[u32; 2]>,
    /// Its share of the finds, against the weights of the other wares. With 0, it is only made or won.
    pub weight: u32,
    /// The first floor on which it is found.
    #[serde(default)]
    pub from: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// The ID of its ware.
    pub id: Id,
    /// How many there are in this stack. For a wand, these are its charges.
    pub count: u32,
    pub bonus: i32,
    /// A cursed item cannot be taken off.
    pub is_cursed: bool,
    /// True once the player has learnt its bonus, and whether it is cursed.
    pub is_known: bool,
    /// True while it is worn or wielded.
    pub is_worn: bool,
    /// For a potion, the place of its look among the content's brews.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brew: usize,
}

impl Class {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Weapon | Self::Launcher | Self::Wand => Some(Slot::Hand),
            Self::Suit => Some(Slot::Body),
            Self::Ring => Some(Slot::Finger),
            Self::Ammunition | Self::Potion | Self::Scroll => None,
        }
    }

    pub fn stacks(self) -> bool {
        self.slot().is_none()
    }
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Hand, Self::Body, Self::Finger];

    /// Names what is worn there.
    pub fn holds(self) -> &'static str {
        ["weapon", "suit", "ring"][self as usize]
    }
}

impl Ware {
    pub fn has_bonus(&self) -> bool {
        matches!(self.class, Class::Weapon | Class::Launcher | Class::Suit) || self.raises.is_some()
    }

    /// Returns the slot whose item it enchants, if it is such a scroll.
    pub fn enchants(&self) -> Option<Slot> {
        self.does.iter().find_map(|effect| if let Effect::Enchant(slot) = effect { Some(*slot) } else { None })
    }

    pub fn icon(&self) -> String {
        self.icon.clone().unwrap_or_else(|| format!("item-{}", self.id))
    }

    /// Returns the bonus of an item of this ware that is neither exceptional nor cursed.
    pub fn plain_bonus(&self) -> i32 {
        if self.class == Class::Ring && self.has_bonus() { 2 } else { 0 }
    }

    /// Returns an item of this ware that is known and not cursed. A stack or a wand is as full as a find can be.
    pub fn with_bonus(&self, bonus: i32) -> Item {
        let count = self.count.map_or(1, |[_, most]| most);
        Item { id: self.id.clone(), count, bonus, is_cursed: false, is_known: true, is_worn: false, brew: 0 }
    }

    /// Rolls an item of this ware as it is found.
    pub fn roll(&self, dice: &mut Dice) -> Item {
        let [least, most] = self.count.unwrap_or([1, 1]);
        let item = Item { count: dice.roll(least..=most), ..self.with_bonus(0) };
        if self.class.stacks() || self.class == Class::Wand {
            return Item { is_known: self.class != Class::Potion, ..item };
        }
        let share = dice.roll(0..=99);
        let is_cursed = share >= PLAIN + EXCEPTIONAL;
        let is_ring = self.class == Class::Ring;
        let [least, most] = if !self.has_bonus() {
            [0, 0]
        } else if share < PLAIN {
            [self.plain_bonus(); 2]
        } else if is_cursed {
            if is_ring { [-3, 2] } else { [-5, 5] }
        } else if is_ring {
            [3, 3]
        } else {
            [1, 3]
        };
        Item { bonus: least + dice.roll(0..=(most - least) as u32) as i32, is_cursed, is_known: false, ..item }
    }
}

impl Item {
    /// Returns what it looks like, if it is a potion.
    pub fn brew<'a>(&self, rules: &'a Rules) -> &'a super::Brew {
        &rules.content.brews[self.brew % rules.content.brews.len()]
    }

    /// Names the item as far as the player knows it, such as "cursed -2 mace", "unknown bow" or "arrow (12)".
    pub fn name(&self, rules: &Rules) -> String {
        let ware = rules.ware(&self.id);
        let name = &ware.name;
        let curse = if self.is_cursed { "cursed " } else { "" };
        match self.count {
            1 if !self.is_known && ware.class == Class::Potion => format!("{} potion", self.brew(rules).name),
            count if !self.is_known && ware.class == Class::Potion => {
                format!("{} potion ({count})", self.brew(rules).name)
            }
            _ if !self.is_known => format!("unknown {name}"),
            _ if ware.has_bonus() => format!("{curse}{:+} {name}", self.bonus),
            1 if ware.class != Class::Wand => format!("{curse}{name}"),
            count => format!("{name} ({count})"),
        }
    }
}
