//! Names the hexes, the things that a foe can do to the hero's dice in Gambit. The first nine interfere with the dice,
//! and the last five steal from the turn.

use serde::{Deserialize, Serialize};

use super::FoeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hex {
    /// After the first reroll, the highest die becomes 1.
    Snipe,
    /// Each reroll also takes one held die.
    Chaos,
    /// Rerolled dice land one lower.
    Gravity,
    /// After the first reroll, every die turns over.
    FlipAll,
    /// One die adds no pips, and costs health to score.
    Curse,
    /// Only even pips count, or only odd ones.
    EvenOdd,
    /// One die rolls only 1 or 2.
    Rig,
    /// One die keeps its first roll.
    LockDie,
    /// Two dice lose their elements.
    StripElement,
    /// The hero has one reroll fewer.
    TakeReroll,
    /// A held die cannot be let go.
    LockHold,
    /// Holding one die through a reroll costs health.
    BurnDie,
    /// The hero is a die short, until the thief is stunned or dead.
    TakeDie,
    /// The first reroll takes every die, held or not.
    ForceReroll,
}

/// A hex that has landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub hex: Hex,
    /// The foe that laid it.
    pub by: FoeId,
    /// This is only for `even-odd`. It is true if only odd pips count, and false if only even ones do.
    pub is_odd: bool,
    /// How many of the hero's turns it has left.
    pub turns: u32,
}

impl Hex {
    pub const NAMED: [(Self, &str); 14] = [
        (Self::Snipe, "snipe"),
        (Self::Chaos, "chaos"),
        (Self::Gravity, "gravity"),
        (Self::FlipAll, "flip-all"),
        (Self::Curse, "curse"),
        (Self::EvenOdd, "even-odd"),
        (Self::Rig, "rig"),
        (Self::LockDie, "lock-die"),
        (Self::StripElement, "strip-element"),
        (Self::TakeReroll, "take-reroll"),
        (Self::LockHold, "lock-hold"),
        (Self::BurnDie, "burn-die"),
        (Self::TakeDie, "take-die"),
        (Self::ForceReroll, "force-reroll"),
    ];
    /// Scoring with a cursed die costs this much health.
    pub const CURSE_COST: u32 = 4;
    /// Each reroll through which a burning die is held costs this much health.
    pub const BURN_COST: u32 = 3;

    pub fn id(self) -> &'static str {
        let (_, id) = Self::NAMED[self as usize];
        id
    }

    pub fn is_steal(self) -> bool {
        self >= Self::TakeReroll
    }

    /// Returns for how many of the hero's turns the hex holds.
    pub fn turns(self) -> u32 {
        match self {
            Self::Curse | Self::Rig => 2,
            // This one ends only when the thief is stunned or dead.
            Self::TakeDie => u32::MAX,
            _ => 1,
        }
    }
}

impl Effect {
    pub fn new(hex: Hex, by: FoeId, is_odd: bool) -> Self {
        Self { hex, by, is_odd, turns: hex.turns() }
    }
}
