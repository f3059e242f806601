//! One exchange. Rolling it and enumerating it both end in [`Blow::settle`].

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Dice;

/// Of the hero's swings.
pub const EXCELLENT_PERCENT: u32 = 15;

/// Power or armour. Gear adds to the die, and enchantment to the bonus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub die: i32,
    pub bonus: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    /// `d[N]`: two dice of this size, averaged and rounded down.
    Averaged(i32),
    /// The sum of so many dice of a size.
    Plain(u32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DamageKind {
    Melee,
    Missile,
    Magic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Plain,
    Excellent,
    Chip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blow {
    pub kind: DamageKind,
    pub roll: Roll,
    pub bonus: i32,
    /// Only the hero's swings chip, or are excellent.
    pub is_heros_swing: bool,
    /// The most that it can deal.
    pub cap: u32,
}

/// One side of an exchange, as its dice fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rolled {
    pub roll: Roll,
    pub faces: Vec<i32>,
    pub bonus: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub kind: DamageKind,
    pub attack: Rolled,
    /// As much of it as meets this kind of damage.
    pub armor: Rolled,
    pub quality: Quality,
    pub damage: u32,
}

impl Roll {
    pub const NONE: Self = Self::Plain(0, 0);

    /// How many dice, and of what size. A size of 0 or less rolls none.
    pub fn dice(self) -> (u32, u32) {
        match self {
            Self::Averaged(..=0) | Self::Plain(_, ..=0) => (0, 0),
            Self::Averaged(sides) => (2, sides as u32),
            Self::Plain(count, sides) => (count, sides as u32),
        }
    }

    /// What it comes to, when its faces add up to `sum`.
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
    /// The roll and the bonus that armour takes off it.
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

    /// A monster's.
    pub fn melee(power: Rating) -> Self {
        Self::new(DamageKind::Melee, Roll::Averaged(power.die), power.bonus)
    }

    pub(super) fn roll_if(&self, is_excellent: bool) -> Roll {
        match self.roll {
            Roll::Averaged(sides) if is_excellent => Roll::Plain(3, sides),
            roll => roll,
        }
    }

    /// `margin` is the attack less the armour, and `health` is the target's.
    pub(super) fn settle(&self, margin: i32, is_excellent: bool, health: u32) -> (Quality, u32) {
        let (quality, damage) = match margin {
            _ if is_excellent => (Quality::Excellent, margin.max(1) as u32),
            ..1 if self.is_heros_swing => (Quality::Chip, u32::from(health > 1)),
            _ => (Quality::Plain, margin.max(0) as u32),
        };
        (quality, damage.min(self.cap))
    }

    /// On a target with this armour and health.
    pub fn land(&self, armor: Rating, health: u32, dice: &mut Dice) -> Exchange {
        let is_excellent = self.is_heros_swing && dice.percent(EXCELLENT_PERCENT);
        let (attack, (roll, bonus)) = (self.roll_if(is_excellent).throw(self.bonus, dice), self.kind.meets(armor));
        let armor = roll.throw(bonus, dice);
        let (quality, damage) = self.settle(attack.total() - armor.total(), is_excellent, health);
        Exchange { kind: self.kind, attack, armor, quality, damage }
    }
}

/// Such as `d[9]+1`, `2d4` or `2`.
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
