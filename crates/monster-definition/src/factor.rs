//! Defines [`Factor`], a multiplier that damage arithmetic can use exactly.

use serde::{Deserialize, Serialize};

/// A multiplier with at most three decimals. It is held as whole thousandths, so that 45 x 1.4 is exactly 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "f64", into = "f64")]
pub struct Factor(i32);

impl Factor {
    /// The factor that leaves a value as it is. It is the default.
    pub const ONE: Self = Self(1000);

    /// Makes a factor from its thousandths: 1400 is 1.4. Unlike a file's value, it is not held to -1000 to 1000.
    pub const fn from_thousandths(thousandths: i32) -> Self {
        Self(thousandths)
    }

    /// The exact value: 1400 for a factor of 1.4.
    pub fn thousandths(self) -> i32 {
        self.0
    }

    /// `value` times this factor, rounded down.
    pub fn of(self, value: i32) -> i64 {
        (i64::from(value) * i64::from(self.0)).div_euclid(1000)
    }
}

impl Default for Factor {
    fn default() -> Self {
        Self::ONE
    }
}

/// Displays the factor as it is written in a file.
impl std::fmt::Display for Factor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let size = self.0.unsigned_abs();
        f.pad(format!("{sign}{}.{:03}", size / 1000, size % 1000).trim_end_matches('0').trim_end_matches('.'))
    }
}

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let thousandths = value * 1000.0;
        if !(-1000.0..=1000.0).contains(&value) {
            Err(format!("{value} is outside -1000 to 1000"))
        } else if (thousandths - thousandths.round()).abs() > 1e-3 {
            Err(format!("{value} has more than three decimals; factors are held in thousandths"))
        } else {
            Ok(Self(thousandths.round() as i32))
        }
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> f64 {
        f64::from(factor.0) / 1000.0
    }
}
