//! Judges the timing of a press. A hero defends by pressing as the needle of a ring reaches the top, which marks a blow's
//! contact. A hero strikes by pressing as another needle sweeps past the middle of a bar.
//! A press's error is its time less that of the mark.

use monster_definition::{Attack, Qte};
use serde::{Deserialize, Serialize};

use crate::Ratio;

/// The least and the most time for which a ring is shown before its blow lands.
pub const RING_LEAD_MS: [i64; 2] = [1000, 1300];
/// How long the needle takes to cross the bar.
pub const SWEEP_MS: i64 = 1000;
/// A strike is at its best within this time of the middle of the sweep.
pub const SWEET_MS: i64 = 20;

/// How well a blow was defended, from best to worst. The damage that gets through does not follow from the grade, but from
/// [`Windows::leak`]: only a perfect parry stops all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Perfect,
    Parry,
    Dodge,
    /// The blow landed with no defence.
    Hit,
}

/// The error of a press that makes a strike neither better nor worse.
pub const NEUTRAL_STRIKE_MS: i64 = (SWEET_MS + SWEEP_MS / 2) / 2;

/// The allowances that are made for one player's presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aids {
    /// How late this player's presses arrive. It is taken off each error.
    pub latency_ms: i64,
    /// A window stays open this much longer, for a press that has happened but has not yet been delivered.
    pub grace_ms: i64,
    /// If true, presses are not needed: every strike is neutral, and half of every blow gets through.
    pub is_assisted: bool,
}

impl Aids {
    /// Says whether both delays are within a minute of 0.
    pub(crate) fn is_possible(self) -> bool {
        [self.latency_ms, self.grace_ms].iter().all(|delay_ms| (-60_000..=60_000).contains(delay_ms))
    }

    /// Returns how long after a window's end a press for it may still arrive.
    pub(crate) fn waits_ms(self) -> i64 {
        self.grace_ms + self.latency_ms.max(0)
    }
}

/// The largest errors, early or late, at which a press still parries or dodges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Windows {
    pub parry_ms: u32,
    pub dodge_ms: u32,
}

impl Windows {
    /// Returns the windows of an attack.
    pub fn of(attack: &Attack) -> Self {
        Self::clamped(attack.qte.unwrap_or_default())
    }

    /// Returns the windows that an attack's `qte`, or quick-time event, gives. An author can only make them tighter than the default.
    pub fn clamped(authored: Qte) -> Self {
        let widest = Qte::default();
        Self {
            parry_ms: authored.parry_window_ms.min(widest.parry_window_ms),
            dodge_ms: authored.dodge_window_ms.min(widest.dodge_window_ms),
        }
    }

    /// Returns the share of a blow that gets through. It rises in a straight line from 0, at a quarter of the parry
    /// window, to 1 at the dodge window. An `error_ms` of `None` means that there was no press.
    pub fn leak(self, error_ms: Option<i64>) -> Ratio {
        // These are in quarters of a millisecond, so that a quarter of the parry window is a whole number.
        let zero_until_quarters = u64::from(self.parry_ms);
        let whole_from_quarters = u64::from(self.dodge_ms) * 4;
        match error_ms.map(|error| error.unsigned_abs().saturating_mul(4)) {
            Some(error) if error <= zero_until_quarters => Ratio::ZERO,
            Some(error) if error < whole_from_quarters => {
                Ratio::new(error - zero_until_quarters, whole_from_quarters - zero_until_quarters)
            }
            _ => Ratio::ONE,
        }
    }

    /// Returns the error at which half of a blow gets through.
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

    /// Returns what the defence takes from the attacker's posture.
    pub fn posture_damage(self) -> u32 {
        match self {
            Self::Perfect => 15,
            Self::Parry => 10,
            Self::Dodge | Self::Hit => 0,
        }
    }
}

/// How well a simulated player times presses.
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
        let (_, name) = Self::NAMED[self as usize];
        name
    }

    /// Returns the standard deviation of the player's error, or `None` for a player who never presses.
    pub fn deviation_ms(self) -> Option<u32> {
        match self {
            Self::Passive => None,
            Self::Average => Some(90),
            Self::Skilled => Some(40),
            Self::Perfect => Some(0),
        }
    }
}

/// Returns the multiplier on a strike: 1.5 at the middle of the sweep, down to 0.5 at either end or with no press.
pub fn strike(error_ms: Option<i64>) -> Ratio {
    let slope_ms = (SWEEP_MS / 2 - SWEET_MS) as u64;
    let past_sweet_ms = match error_ms {
        Some(error_ms) => error_ms.unsigned_abs().saturating_sub(SWEET_MS as u64).min(slope_ms),
        None => slope_ms,
    };
    Ratio::new(3 * slope_ms - 2 * past_sweet_ms, 2 * slope_ms)
}

/// Returns the multiplier on a volley: the mean of its shots'. A shot has half a sweep's time, so its error counts
/// double.
pub fn volley(errors_ms: &[Option<i64>]) -> Ratio {
    let parts = 2 * (SWEEP_MS / 2 - SWEET_MS) as u32;
    let shots = errors_ms.iter().map(|error_ms| strike(error_ms.map(|error_ms| error_ms.saturating_mul(2))));
    let sum: u64 = shots.map(|shot| u64::from(shot.floor_of(parts))).sum();
    Ratio::new(sum, u64::from(parts) * errors_ms.len().max(1) as u64)
}
