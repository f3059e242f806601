//! What a press is worth: the defence ring and the strike sweep.

use monster_definition::{Attack, Qte};
use serde::{Deserialize, Serialize};

use crate::Ratio;

/// A ring is up for at least this long before its blow, and at most for the second.
pub const RING_LEAD_MS: [i64; 2] = [1000, 1300];
pub const SWEEP_MS: i64 = 1000;
/// A strike is at its best this near the middle of the sweep.
pub const SWEET_MS: i64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Perfect,
    Parry,
    Dodge,
    Hit,
}

/// The error of a press that makes a strike neither better nor worse.
pub const NEUTRAL_STRIKE_MS: i64 = (SWEET_MS + SWEEP_MS / 2) / 2;

/// What is done for a player's presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aids {
    /// How late this player's presses arrive. It is taken off each error.
    pub latency_ms: i64,
    /// A window stays open this much longer, for a press that has happened and not yet been heard of.
    pub grace_ms: i64,
    /// Presses are not needed: every strike is neutral, and half of every blow gets through.
    pub is_assisted: bool,
}

impl Aids {
    /// Neither delay is over a minute.
    pub(crate) fn is_possible(self) -> bool {
        [self.latency_ms, self.grace_ms].iter().all(|it| (-60_000..=60_000).contains(it))
    }

    pub(crate) fn waits_ms(self) -> i64 {
        self.grace_ms + self.latency_ms.max(0)
    }
}

/// The plus-or-minus tolerances of a defence, as they are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Windows {
    pub parry_ms: u32,
    pub dodge_ms: u32,
}

impl Windows {
    /// An author can only make them tighter than the default.
    pub fn of(attack: &Attack) -> Self {
        Self::clamped(attack.qte.unwrap_or_default())
    }

    pub fn clamped(authored: Qte) -> Self {
        let widest = Qte::default();
        Self {
            parry_ms: authored.parry_window_ms.min(widest.parry_window_ms),
            dodge_ms: authored.dodge_window_ms.min(widest.dodge_window_ms),
        }
    }

    /// The share of a blow that gets through. `error_ms` is the press's time less the contact's; `None` is no press.
    pub fn leak(self, error_ms: Option<i64>) -> Ratio {
        // In quarters of a millisecond, since the leak begins at a quarter of the parry window.
        let (from, to) = (u64::from(self.parry_ms), u64::from(self.dodge_ms) * 4);
        match error_ms.map(|error| error.unsigned_abs().saturating_mul(4)) {
            Some(error) if error <= from => Ratio::ZERO,
            Some(error) if error < to => Ratio::new(error - from, to - from),
            _ => Ratio::ONE,
        }
    }

    /// The error at which half gets through.
    pub fn neutral_ms(self) -> i64 {
        i64::from(self.parry_ms / 4 + self.dodge_ms) / 2
    }

    pub fn grade(self, error_ms: Option<i64>) -> Grade {
        match error_ms.map(i64::unsigned_abs) {
            Some(error) if error <= u64::from(self.parry_ms / 4) => Grade::Perfect,
            Some(error) if error <= self.parry_ms.into() => Grade::Parry,
            Some(error) if error <= self.dodge_ms.into() => Grade::Dodge,
            _ => Grade::Hit,
        }
    }
}

impl Grade {
    pub fn parries(self) -> bool {
        self <= Self::Parry
    }

    /// What it does to the attacker's posture.
    pub fn posture_damage(self) -> u32 {
        match self {
            Self::Perfect => 15,
            Self::Parry => 10,
            Self::Dodge | Self::Hit => 0,
        }
    }
}

/// How well a player times presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Accuracy {
    Passive,
    #[default]
    Average,
    Skilled,
    Perfect,
}

impl Accuracy {
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Passive, "passive"),
        (Self::Average, "average"),
        (Self::Skilled, "skilled"),
        (Self::Perfect, "perfect"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    /// The standard deviation of the error; `None` never presses.
    pub fn deviation_ms(self) -> Option<u32> {
        [None, Some(90), Some(40), Some(0)][self as usize]
    }
}

/// 1.5 at the middle of the sweep, down to 0.5 at either end or with no press. `error_ms` is from the middle.
pub fn strike(error_ms: Option<i64>) -> Ratio {
    let slope = (SWEEP_MS / 2 - SWEET_MS) as u64;
    let past = error_ms.map_or(slope, |error| error.unsigned_abs().saturating_sub(SWEET_MS as u64).min(slope));
    Ratio::new(3 * slope - 2 * past, 2 * slope)
}
