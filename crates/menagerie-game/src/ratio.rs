//! An exact fraction, for multipliers on damage.

use monster_definition::Factor;
use serde::{Deserialize, Serialize};

/// A fraction that is not negative. A timing multiplier seldom falls on a thousandth, and damage must be rounded only
/// once, so a [`Factor`] would not do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ratio {
    /// The numerator.
    over: u64,
    /// The denominator, which is never 0.
    under: u64,
}

impl Ratio {
    pub const ZERO: Self = Self::new(0, 1);
    pub const HALF: Self = Self::new(1, 2);
    pub const ONE: Self = Self::new(1, 1);

    /// # Panics
    /// Panics if `under` is 0.
    pub const fn new(over: u64, under: u64) -> Self {
        assert!(under > 0);
        Self { over, under }
    }

    /// Multiplies `value` by the fraction, and rounds down.
    pub fn floor_of(self, value: u32) -> u32 {
        saturated(u128::from(value) * u128::from(self.over) / u128::from(self.under))
    }

    /// Multiplies `value` by the fraction, and rounds up.
    pub fn ceiling_of(self, value: u32) -> u32 {
        saturated((u128::from(value) * u128::from(self.over)).div_ceil(self.under.into()))
    }

    /// Returns the fraction rounded down to thousandths, for showing.
    pub fn factor(self) -> Factor {
        Factor::from_thousandths(self.floor_of(1000).min(i32::MAX as u32) as i32)
    }
}

fn saturated(value: u128) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        u128::from(self.over) * u128::from(other.under) == u128::from(other.over) * u128::from(self.under)
    }
}

impl std::ops::Mul for Ratio {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.over.saturating_mul(other.over), self.under.saturating_mul(other.under))
    }
}

/// A negative factor counts as 0, so that no blow heals.
impl From<Factor> for Ratio {
    fn from(factor: Factor) -> Self {
        Self::new(factor.thousandths().max(0) as u64, 1000)
    }
}
