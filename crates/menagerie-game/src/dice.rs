//! Gameplay's own seeded stream.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    /// Neighbouring seeds give unrelated rolls.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Dice of their own for someone else, so that its rolls do not shift these.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub fn roll(&mut self, range: RangeInclusive<u32>) -> u32 {
        let sides = u64::from(range.end().saturating_sub(*range.start())) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * sides) >> 32) as u32
    }

    /// True so many times in a hundred.
    pub fn percent(&mut self, chance: u32) -> bool {
        self.roll(0..=99) < chance
    }

    /// From 0 up to, but never, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let last = items.clone().count().checked_sub(1)?;
        items.nth(self.roll(0..=last as u32) as usize)
    }
}
