//! Draws the offers that Gambit lays out after a fight or at a rest, a shop or a shrine, and gives the hero the one
//! taken.

use serde::{Deserialize, Serialize};

use super::{BELT, Charm, Hand, Hero, MOST_CHANCE, Room};
use crate::Dice;

/// A reward or a shrine lays out this many offers.
const CHOICES: usize = 3;
/// A rest gives back this percentage of full health.
const REST: u32 = 40;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gain: Gain,
    pub amount: u32,
    pub hand: Option<Hand>,
    pub charm: Option<Charm>,
    /// Its price in gold.
    pub gold: u32,
    /// Its price in health.
    pub health: u32,
}

impl Offer {
    const fn of(gain: Gain, amount: u32) -> Self {
        Self { gain, amount, hand: None, charm: None, gold: 0, health: 0 }
    }

    fn charm(dice: &mut Dice) -> Self {
        Self { charm: dice.pick(Charm::ALL.into_iter()), ..Self::of(Gain::Charm, 1) }
    }

    fn level(levels: u32, dice: &mut Dice) -> Self {
        Self { hand: dice.pick(Hand::ALL[Hand::TwoPair as usize..].iter().copied()), ..Self::of(Gain::Level, levels) }
    }

    /// Returns the rewards to choose from after a fight. An elite or a boss pays double.
    pub(super) fn rewards(room: Room, hero: &Hero, dice: &mut Dice) -> Vec<Self> {
        let times = if room == Room::Combat { 1 } else { 2 };
        let all = [
            Self::of(Gain::Might, 4 * times),
            Self::level(times, dice),
            Self::of(Gain::Chance, 3 * times),
            Self::of(Gain::Vigor, 8 * times),
            Self::of(Gain::Health, 20 * times),
            Self::charm(dice),
        ];
        some_of(all.into_iter().filter(|offer| offer.helps(hero)).collect(), dice)
    }

    /// Returns the offers of a node that has no fight.
    pub(super) fn at(room: Room, hero: &Hero, dice: &mut Dice) -> Vec<Self> {
        let sold = |gold: u32, offer: Self| Self { gold, ..offer };
        let bled = |health: u32, offer: Self| Self { health, ..offer };
        match room {
            Room::Rest => vec![Self::of(Gain::Health, hero.max_health * REST / 100), Self::of(Gain::Might, 5)],
            Room::Shop => vec![
                sold(25, Self::charm(dice)),
                sold(25, Self { charm: Some(Charm::Purify), ..Self::of(Gain::Charm, 1) }),
                sold(35, Self::of(Gain::Health, 35)),
                sold(50, Self::level(1, dice)),
                sold(55, Self::of(Gain::Chance, 3)),
                sold(60, Self::of(Gain::Might, 5)),
            ],
            _ => {
                let bargains = [
                    bled(15, Self::of(Gain::Might, 6)),
                    bled(12, Self::of(Gain::Chance, 4)),
                    bled(18, Self::level(2, dice)),
                    bled(10, Self::of(Gain::Gold, 45)),
                    sold(30, Self::of(Gain::Vigor, 15)),
                    Self::of(Gain::Health, 15),
                    Self::charm(dice),
                ];
                some_of(bargains.into(), dice)
            }
        }
    }

    /// Says whether taking the offer would do the hero any good.
    pub fn helps(&self, hero: &Hero) -> bool {
        match self.gain {
            Gain::Chance => hero.chance < MOST_CHANCE,
            Gain::Health => hero.health < hero.max_health,
            Gain::Charm => hero.charms.len() < BELT,
            _ => true,
        }
    }

    /// Takes the offer's price from the hero, and gives its gain.
    pub(super) fn give(&self, hero: &mut Hero) {
        hero.gold -= self.gold;
        hero.health -= self.health;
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
        }
    }
}

/// Drops offers at random until few enough are left to lay out.
fn some_of(mut all: Vec<Offer>, dice: &mut Dice) -> Vec<Offer> {
    while all.len() > CHOICES {
        all.remove(dice.pick(0..all.len()).unwrap_or(0));
    }
    all
}
