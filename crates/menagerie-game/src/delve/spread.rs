//! The exact distribution of a blow's damage, by counting every way that its dice can fall.

use serde::{Deserialize, Serialize};

use super::{Blow, EXCELLENT_PERCENT, Rating, Roll};

/// By damage from 0, the ways to deal it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub ways: Vec<u64>,
    /// Of those, the ways that are excellent hits.
    pub excellent: Vec<u64>,
    pub total: u64,
}

impl Roll {
    /// Each value that it can come to, with its ways; and all the ways.
    fn ways(self) -> (Vec<(i32, u64)>, u64) {
        let ((count, sides), mut sums) = (self.dice(), vec![1]);
        for _ in 0..count {
            let with_one_more = |sum: usize| (1..=sides as usize).filter_map(|it| sums.get(sum.checked_sub(it)?)).sum();
            sums = (0..sums.len() + sides as usize).map(with_one_more).collect();
        }
        let values = (0..).zip(sums).filter(|it| it.1 > 0).map(|(sum, ways)| (self.value(sum), ways));
        (values.collect(), u64::from(sides).pow(count))
    }
}

impl Blow {
    /// On a target with this armour and health. Damage beyond that health is counted as it is rolled.
    pub fn spread(&self, armor: Rating, health: u32) -> Spread {
        let ((roll, bonus), [plain, best]) = (self.kind.meets(armor), [false, true].map(|it| self.roll_if(it).ways()));
        let (armor, armor_ways) = roll.ways();
        // The two sorts of swing roll different numbers of dice, so each is weighted up to a common total.
        let weights = match self.is_heros_swing {
            true => [u64::from(100 - EXCELLENT_PERCENT) * best.1 / plain.1, EXCELLENT_PERCENT.into()],
            false => [1, 0],
        };
        let total = (weights[0] * plain.1 + weights[1] * best.1) * armor_ways;
        let mut spread = Spread { ways: Vec::new(), excellent: Vec::new(), total };
        for (attack, weight, is_excellent) in [(plain.0, weights[0], false), (best.0, weights[1], true)] {
            for (rolled, ways) in attack.into_iter().filter(|_| weight > 0) {
                for (stopped, armor_ways) in &armor {
                    let (_, damage) = self.settle(rolled + self.bonus - stopped - bonus, is_excellent, health);
                    spread.add(damage as usize, ways * armor_ways * weight, is_excellent);
                }
            }
        }
        spread
    }
}

impl Spread {
    fn add(&mut self, damage: usize, ways: u64, is_excellent: bool) {
        let length = self.ways.len().max(damage + 1);
        self.ways.resize(length, 0);
        self.excellent.resize(length, 0);
        self.ways[damage] += ways;
        self.excellent[damage] += ways * u64::from(is_excellent);
    }

    /// By damage from 0.
    pub fn chances(&self) -> impl Iterator<Item = f64> + Clone {
        self.ways.iter().map(|&it| it as f64 / self.total as f64)
    }

    pub fn at_least(&self, damage: u32) -> f64 {
        self.ways.iter().skip(damage as usize).sum::<u64>() as f64 / self.total as f64
    }

    pub fn mean(&self) -> f64 {
        (0..).zip(self.chances()).map(|(damage, chance)| f64::from(damage) * chance).sum()
    }

    pub fn most(&self) -> u32 {
        self.ways.len() as u32 - 1
    }
}
