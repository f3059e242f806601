//! Rolls one exchange in Delve: an attack's dice against the target's armour. Rolling an exchange and counting all its
//! outcomes both end in [`Blow::settle`], so the game and its odds agree.

use std::fmt;

use monster_definition::Factor;
use monster_runtime::Statuses;
use serde::{Deserialize, Serialize};

use super::Nature;
use crate::{Dice, Ratio};

/// This percentage of the hero's swings are excellent hits.
pub const EXCELLENT_PERCENT: u32 = 15;

/// A fighter's power or armour. It is rolled as `d[die] + bonus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The size of the die, to which gear adds.
    pub die: i32,
    /// What is added to the roll. Enchantment raises it.
    pub bonus: i32,
}

/// The dice that one side of an exchange throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    /// Two dice of this size, averaged and rounded down. It is written `d[N]`.
    Averaged(i32),
    /// The sum of so many dice of a size.
    Plain(u32, i32),
}

/// The kind of a blow, which decides how much of the target's armour counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DamageKind {
    /// It meets the armour's die and its bonus.
    Melee,
    /// It meets only the armour's bonus.
    Missile,
    /// It ignores armour.
    Magic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Plain,
    /// A swing that rolls three whole dice, deals at least 1 and shatters a suit.
    Excellent,
    /// A swing that did not beat the armour. It deals 1, but never takes the last point.
    Chip,
}

/// An attack before its dice are thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub kind: DamageKind,
    pub roll: Roll,
    pub bonus: i32,
    /// True for the hero's own melee swings, which alone can chip or be excellent.
    pub is_heros_swing: bool,
    /// The most damage that it can deal.
    pub cap: u32,
}

/// One side of an exchange, as its dice fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub roll: Roll,
    pub faces: Vec<i32>,
    pub bonus: i32,
}

/// A blow as it landed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub kind: DamageKind,
    pub attack: Rolled,
    /// The roll of as much of the armour as meets this kind of damage.
    pub armor: Rolled,
    pub quality: Quality,
    pub damage: u32,
}

/// What statuses and traits make of a blow's damage once the dice have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sway {
    deals: Factor,
    takes: Factor,
    /// The damage that the target's shields can still absorb.
    pub shield: u32,
    /// True if the target is proof against this kind of blow.
    pub is_proof: bool,
}

impl Sway {
    pub fn new(attacker: &Statuses, target: &Statuses, is_proof: bool) -> Self {
        Self { deals: attacker.deals(), takes: target.takes(), shield: target.shield(), is_proof }
    }

    /// Returns the damage that reaches the target's shields.
    pub(super) fn scaled(self, damage: u32) -> u32 {
        if self.is_proof { 0 } else { Ratio::from(self.takes).floor_of(Ratio::from(self.deals).floor_of(damage)) }
    }

    /// Returns the health that the target loses.
    pub fn of(self, damage: u32) -> u32 {
        self.scaled(damage).saturating_sub(self.shield)
    }
}

impl Roll {
    pub const NONE: Self = Self::Plain(0, 0);

    /// Returns how many dice are thrown, and their size. A size of 0 or less throws none.
    pub fn dice(self) -> (u32, u32) {
        match self {
            Self::Averaged(..=0) | Self::Plain(_, ..=0) => (0, 0),
            Self::Averaged(sides) => (2, sides as u32),
            Self::Plain(count, sides) => (count, sides as u32),
        }
    }

    /// Returns what the roll comes to when its faces add up to `sum`.
    pub fn value(self, sum: i32) -> i32 {
        if matches!(self, Self::Averaged(_)) { sum / 2 } else { sum }
    }

    fn throw(self, bonus: i32, dice: &mut Dice) -> Rolled {
        let (count, sides) = self.dice();
        Rolled { roll: self, faces: (0..count).map(|_| dice.roll(1..=sides) as i32).collect(), bonus }
    }
}

impl Rolled {
    pub fn total(&self) -> i32 {
        self.roll.value(self.faces.iter().sum()) + self.bonus
    }
}

impl DamageKind {
    /// Returns the nature whose bearer takes nothing from a blow of this kind.
    pub fn stopped_by(self) -> Option<Nature> {
        match self {
            Self::Melee => None,
            Self::Missile => Some(Nature::Deflecting),
            Self::Magic => Some(Nature::Spellproof),
        }
    }

    /// Returns the roll and the bonus that this armour takes off a blow of this kind.
    pub fn meets(self, armor: Rating) -> (Roll, i32) {
        match self {
            Self::Melee => (Roll::Averaged(armor.die), armor.bonus),
            Self::Missile => (Roll::NONE, armor.bonus),
            Self::Magic => (Roll::NONE, 0),
        }
    }
}

impl Blow {
    pub const fn new(kind: DamageKind, roll: Roll, bonus: i32) -> Self {
        Self { kind, roll, bonus, is_heros_swing: false, cap: u32::MAX }
    }

    /// Returns a monster's melee blow.
    pub fn melee(power: Rating) -> Self {
        Self::new(DamageKind::Melee, Roll::Averaged(power.die), power.bonus)
    }

    /// Returns the dice of an excellent hit: three whole dice in place of two that are averaged.
    pub(super) fn excellent_roll(&self) -> Roll {
        match self.roll {
            Roll::Averaged(sides) => Roll::Plain(3, sides),
            roll => roll,
        }
    }

    /// Returns the quality and the damage of a blow whose attack beat the armour by `margin`, which may be negative.
    /// `health` is the target's.
    pub(super) fn settle(&self, margin: i32, is_excellent: bool, health: u32) -> (Quality, u32) {
        let (quality, damage) = if is_excellent {
            (Quality::Excellent, margin.max(1) as u32)
        } else if self.is_heros_swing && margin < 1 {
            (Quality::Chip, u32::from(health > 1))
        } else {
            (Quality::Plain, margin.max(0) as u32)
        };
        (quality, damage.min(self.cap))
    }

    /// Rolls the blow against a target with this armour and health.
    pub fn land(&self, armor: Rating, health: u32, dice: &mut Dice) -> Exchange {
        let is_excellent = self.is_heros_swing && dice.percent(EXCELLENT_PERCENT);
        let roll = if is_excellent { self.excellent_roll() } else { self.roll };
        let attack = roll.throw(self.bonus, dice);
        let (armor_roll, armor_bonus) = self.kind.meets(armor);
        let armor = armor_roll.throw(armor_bonus, dice);
        let (quality, damage) = self.settle(attack.total() - armor.total(), is_excellent, health);
        Exchange { kind: self.kind, attack, armor, quality, damage }
    }
}

/// Writes a roll with its bonus, such as `d[9]+1`, `2d4` or `2`.
fn write_roll(f: &mut fmt::Formatter<'_>, roll: Roll, bonus: i32) -> fmt::Result {
    match roll {
        Roll::Plain(0, _) => return write!(f, "{bonus}"),
        Roll::Plain(1, sides) => write!(f, "d{sides}")?,
        Roll::Plain(count, sides) => write!(f, "{count}d{sides}")?,
        Roll::Averaged(sides) => write!(f, "d[{sides}]")?,
    }
    if bonus == 0 { Ok(()) } else { write!(f, "{bonus:+}") }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_roll(f, Roll::Averaged(self.die), self.bonus)
    }
}

impl fmt::Display for Blow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_roll(f, self.roll, self.bonus)
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_roll(f, self.roll, self.bonus)
    }
}
