//! Rolls gameplay's random numbers from a seed, the same way on every platform.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded stream of random numbers. It is saved with the game, so that a resumed game rolls as it would have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    /// Starts a stream. Neighbouring seeds give unrelated rolls.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Starts a separate stream from this one, so that rolls on either do not shift the other.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// Returns a number in the range, each as likely as the next.
    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        let sides = u64::from(range.end().saturating_sub(*range.start())) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * sides) >> 32) as u32
    }

    /// Returns true `chance` times in a hundred.
    pub fn percent(&mut self, chance: u32) -> bool {
        self.roll(0..=99) < chance
    }

    /// Returns a number from 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// Returns one of the items at random. With no items it returns `None`, and rolls nothing.
    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let last = items.clone().count().checked_sub(1)?;
        items.nth(self.roll(0..=last as u32) as usize)
    }
}
