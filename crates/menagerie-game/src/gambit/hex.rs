//! What a foe can do to the dice: nine interferences and five steals.

use serde::{Deserialize, Serialize};

use super::FoeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hex {
    Snipe,
    Chaos,
    Gravity,
    FlipAll,
    Curse,
    EvenOdd,
    Rig,
    LockDie,
    StripElement,
    TakeReroll,
    LockHold,
    BurnDie,
    TakeDie,
    ForceReroll,
}

/// A hex that has landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub hex: Hex,
    pub by: FoeId,
    /// For `even-odd`: only odd pips count.
    pub is_odd: bool,
    /// The hero's turns that it has left.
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
    /// Health: for scoring with a cursed die, and for each reroll through which a burnt one is held.
    pub const CURSE_COST: u32 = 4;
    pub const BURN_COST: u32 = 3;

    pub fn id(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub fn is_steal(self) -> bool {
        self >= Self::TakeReroll
    }

    /// Of the hero's, for which it holds.
    pub fn turns(self) -> u32 {
        match self {
            Self::Curse | Self::Rig => 2,
            // Until the thief is stunned or dead.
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
