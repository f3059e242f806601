//! Times a hero's skill: by one press, by a hold, or by a volley of presses.

use serde::{Deserialize, Serialize};

use crate::Ratio;
use crate::descent::Timing;
use crate::timing::{SWEEP_MS, strike, volley};

/// A hold is at its best this long after its press.
pub const HOLD_MS: i64 = 900;
/// The shots of a volley are this far apart.
pub const SHOT_MS: i64 = 450;
/// A hold waits this long for its press.
const HOLD_PATIENCE_MS: i64 = 2000;
/// A button that comes up sooner than this was only tapped, so its hold goes on until a second press.
const TAP_MS: i64 = 250;

/// The time in which the player times a skill. A new one follows each press that is not the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    /// When its needle sets off. A hold's sets off at its first press, and until then this is when that can be made.
    pub start_ms: i64,
    pub timing: Timing,
    /// How many presses have been made or missed.
    pub presses: u32,
}

impl Sweep {
    /// Returns the time at which the next press is best.
    pub fn middle_ms(self) -> i64 {
        match self.timing {
            Timing::Hold if self.presses == 0 => self.start_ms,
            Timing::Hold => self.start_ms + HOLD_MS,
            Timing::Press | Timing::Volley(_) => self.start_ms + SWEEP_MS / 2 + i64::from(self.presses) * SHOT_MS,
        }
    }

    /// Returns how long its needle takes to cross the bar.
    pub fn length_ms(self) -> i64 {
        match self.timing {
            Timing::Press => SWEEP_MS,
            Timing::Hold => HOLD_MS + SWEEP_MS / 2,
            Timing::Volley(shots) => SWEEP_MS + i64::from(shots.saturating_sub(1)) * SHOT_MS,
        }
    }

    /// Says whether it is a hold that has yet to be pressed.
    pub fn awaits_hold(self) -> bool {
        self.timing == Timing::Hold && self.presses == 0
    }

    /// Says whether the next press is its last.
    pub fn is_at_last_press(self) -> bool {
        match self.timing {
            Timing::Press => true,
            Timing::Hold => self.presses > 0,
            Timing::Volley(shots) => self.presses + 1 >= shots,
        }
    }

    /// Says whether letting go at this time ends a hold.
    pub fn is_ended_by_release(self, at_ms: i64) -> bool {
        self.timing == Timing::Hold && self.presses > 0 && at_ms >= self.start_ms + TAP_MS
    }

    /// Returns the first time at which the next press counts. A shot that has been made is not made twice.
    pub(super) fn opens_ms(self) -> i64 {
        match self.timing {
            Timing::Volley(_) if self.presses > 0 => self.middle_ms() - SHOT_MS / 2,
            _ => self.start_ms,
        }
    }

    /// Returns the last time at which the next press counts.
    pub(super) fn closes_ms(self) -> i64 {
        match self.timing {
            Timing::Hold if self.presses == 0 => self.start_ms + HOLD_PATIENCE_MS,
            Timing::Volley(_) if !self.is_at_last_press() => self.middle_ms() + SHOT_MS / 2,
            _ => self.start_ms + self.length_ms(),
        }
    }

    /// Returns the multiplier that the errors of these presses earn.
    pub(super) fn earned(self, errors_ms: &[Option<i64>]) -> Ratio {
        match self.timing {
            Timing::Volley(_) => volley(errors_ms),
            Timing::Press | Timing::Hold => strike(errors_ms.last().copied().flatten()),
        }
    }
}
