//! Works out the exact distribution of a Delve blow's damage, by counting every way that its dice can fall.

use serde::{Deserialize, Serialize};

use super::{Blow, EXCELLENT_PERCENT, Rating, Roll, Sway};

/// How likely each amount of damage is. The chance of an amount is its ways over the total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    /// The number of ways to deal each amount of damage, from 0 up.
    pub ways: Vec<u64>,
    /// How many of those ways are excellent hits.
    pub excellent: Vec<u64>,
    /// The sum of all the ways.
    pub total: u64,
}

/// Every way that one roll can fall.
struct Outcomes {
    /// Each value that the roll can come to, with its number of ways. A value may be listed twice.
    values: Vec<(i32, u64)>,
    total: u64,
}

impl Roll {
    /// Counts the ways of each sum, adding one die at a time.
    fn outcomes(self) -> Outcomes {
        let (count, sides) = self.dice();
        let mut ways_by_sum = vec![1];
        for _ in 0..count {
            let with_one_more =
                |sum: usize| (1..=sides as usize).filter_map(|face| ways_by_sum.get(sum.checked_sub(face)?)).sum();
            ways_by_sum = (0..ways_by_sum.len() + sides as usize).map(with_one_more).collect();
        }
        let values = (0..).zip(ways_by_sum).filter(|&(_, ways)| ways > 0).map(|(sum, ways)| (self.value(sum), ways));
        Outcomes { values: values.collect(), total: u64::from(sides).pow(count) }
    }
}

impl Blow {
    /// Returns the blow's damage on a target with this armour and health. Damage beyond that health is counted as it is
    /// rolled.
    pub fn spread(&self, armor: Rating, health: u32) -> Spread {
        let (armor_roll, armor_bonus) = self.kind.meets(armor);
        let armor = armor_roll.outcomes();
        let plain = self.roll.outcomes();
        let excellent = self.excellent_roll().outcomes();
        // The two sorts of swing roll different numbers of dice, so each is weighted up to a common total.
        let (plain_weight, excellent_weight) = if self.is_heros_swing {
            (u64::from(100 - EXCELLENT_PERCENT) * excellent.total / plain.total, u64::from(EXCELLENT_PERCENT))
        } else {
            (1, 0)
        };
        let total = (plain_weight * plain.total + excellent_weight * excellent.total) * armor.total;
        let mut spread = Spread { ways: Vec::new(), excellent: Vec::new(), total };
        for (attack, weight, is_excellent) in [(plain, plain_weight, false), (excellent, excellent_weight, true)] {
            if weight == 0 {
                continue;
            }
            for (rolled, attack_ways) in attack.values {
                for (stopped, armor_ways) in &armor.values {
                    let (_, damage) = self.settle(rolled + self.bonus - stopped - armor_bonus, is_excellent, health);
                    spread.add(damage as usize, attack_ways * armor_ways * weight, is_excellent);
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

    /// Returns the damage that is left once statuses and traits have had their say.
    pub fn swayed(&self, sway: Sway) -> Self {
        let mut swayed = Self { ways: Vec::new(), excellent: Vec::new(), total: self.total };
        for (damage, (&all, &excellent)) in (0..).zip(self.ways.iter().zip(&self.excellent)) {
            swayed.add(sway.of(damage) as usize, all - excellent, false);
            swayed.add(sway.of(damage) as usize, excellent, true);
        }
        swayed
    }

    /// Returns the chance of each amount of damage, from 0 up.
    pub fn chances(&self) -> impl Iterator<Item = f64> + Clone {
        self.ways.iter().map(|&ways| ways as f64 / self.total as f64)
    }

    /// Returns the chance of dealing this much damage or more.
    pub fn at_least(&self, damage: u32) -> f64 {
        self.ways.iter().skip(damage as usize).sum::<u64>() as f64 / self.total as f64
    }

    pub fn mean(&self) -> f64 {
        (0..).zip(self.chances()).map(|(damage, chance)| f64::from(damage) * chance).sum()
    }

    /// Returns the most damage that the blow can deal.
    pub fn most(&self) -> u32 {
        self.ways.len() as u32 - 1
    }
}
