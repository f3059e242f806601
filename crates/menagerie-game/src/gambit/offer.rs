//! An offer of Gambit: what it gives and costs, and what taking it does to the hero.

use serde::{Deserialize, Serialize};

use super::{BELT, Charm, Hand, Hero, MOST_CHANCE};
use crate::ShortId;

/// What an offer gives. The offer's `amount` says how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gain {
    /// Adds percentage points to all damage.
    Might,
    /// Adds levels to the offer's hand.
    Level,
    /// Adds percentage points to the chance of an element.
    Chance,
    /// Raises full health, and gives as much health.
    Vigor,
    Health,
    Gold,
    /// Gives the offer's consumable.
    Charm,
    /// Gives the offer's item, which is a relic.
    Relic,
    /// Gives the offer's item, which is a face, to be forged onto a die.
    Face,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gain: Gain,
    pub amount: u32,
    pub hand: Option<Hand>,
    pub charm: Option<Charm>,
    pub item: Option<ShortId>,
    /// Its price in gold.
    pub gold: u32,
    /// Its price in health.
    pub health: u32,
    /// Its price in full health.
    #[serde(default)]
    pub vigor: u32,
    /// The relic that it costs.
    pub trade: Option<ShortId>,
    /// The percentage of times that the gain is given, if that is a gamble. The price is paid regardless.
    pub odds: Option<u32>,
    /// Its place among the choices of the event that it is from.
    pub choice: Option<usize>,
}

impl Offer {
    pub const fn of(gain: Gain, amount: u32) -> Self {
        Self {
            gain,
            amount,
            hand: None,
            charm: None,
            item: None,
            gold: 0,
            health: 0,
            vigor: 0,
            trade: None,
            odds: None,
            choice: None,
        }
    }

    /// Says whether taking the offer would do the hero any good.
    pub fn helps(&self, hero: &Hero) -> bool {
        match self.gain {
            Gain::Chance => hero.chance < MOST_CHANCE,
            Gain::Health => hero.health < hero.max_health,
            Gain::Charm => hero.charms.len() < BELT,
            Gain::Relic => self.item.is_some_and(|relic| !hero.relics.contains(&relic)),
            _ => true,
        }
    }

    /// Says whether the hero can pay for it, and live.
    pub fn is_affordable(&self, hero: &Hero) -> bool {
        self.gold <= hero.gold && self.health < hero.health && self.vigor < hero.max_health
    }

    pub(super) fn charge(&self, hero: &mut Hero) {
        hero.gold -= self.gold;
        hero.max_health -= self.vigor;
        hero.health = (hero.health - self.health).min(hero.max_health);
        hero.relics.retain(|&relic| Some(relic) != self.trade);
    }

    /// Gives its gain. A face is forged by a command of its own.
    pub(super) fn give(&self, hero: &mut Hero) {
        match self.gain {
            Gain::Might => hero.scoring.might += self.amount,
            Gain::Level => {
                if let Some(hand) = self.hand {
                    hero.scoring.levels[hand as usize] += self.amount;
                }
            }
            Gain::Chance => hero.chance = (hero.chance + self.amount).min(MOST_CHANCE),
            Gain::Vigor => {
                hero.max_health += self.amount;
                hero.health += self.amount;
            }
            Gain::Health => _ = hero.heal(self.amount),
            Gain::Gold => hero.gold += self.amount,
            Gain::Charm => hero.charms.extend(self.charm),
            Gain::Relic => hero.relics.extend(self.item),
            Gain::Face => {}
        }
    }
}
