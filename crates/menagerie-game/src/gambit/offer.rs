//! What a reward, a rest, a shop or a shrine lays out.

use serde::{Deserialize, Serialize};

use super::{BELT, Charm, Hand, Hero, MOST_CHANCE, Room};
use crate::Dice;

const CHOICES: usize = 3;
/// Percentages of full health.
const REST: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gain {
    /// Percent more damage.
    Might,
    /// Levels of the offer's hand.
    Level,
    /// Percentage points on the chance of an element.
    Chance,
    /// Full health, and as much of health.
    Vigor,
    Health,
    Gold,
    /// The offer's consumable.
    Charm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub gain: Gain,
    pub amount: u32,
    pub hand: Option<Hand>,
    pub charm: Option<Charm>,
    /// Its price.
    pub gold: u32,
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

    /// One of three, after a fight at such a node. A harder one pays more.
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
        some_of(all.into_iter().filter(|it| it.helps(hero)).collect(), dice)
    }

    /// What a node with no fight lays out.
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

    /// Whether it would change anything.
    pub fn helps(&self, hero: &Hero) -> bool {
        match self.gain {
            Gain::Chance => hero.chance < MOST_CHANCE,
            Gain::Health => hero.health < hero.max_health,
            Gain::Charm => hero.charms.len() < BELT,
            _ => true,
        }
    }

    pub(super) fn give(&self, hero: &mut Hero) {
        (hero.gold, hero.health) = (hero.gold - self.gold, hero.health - self.health);
        match self.gain {
            Gain::Might => hero.scoring.might += self.amount,
            Gain::Level => self.hand.into_iter().for_each(|it| hero.scoring.levels[it as usize] += self.amount),
            Gain::Chance => hero.chance = (hero.chance + self.amount).min(MOST_CHANCE),
            Gain::Vigor => (hero.max_health, hero.health) = (hero.max_health + self.amount, hero.health + self.amount),
            Gain::Health => _ = hero.heal(self.amount),
            Gain::Gold => hero.gold += self.amount,
            Gain::Charm => hero.charms.extend(self.charm),
        }
    }
}

fn some_of(mut all: Vec<Offer>, dice: &mut Dice) -> Vec<Offer> {
    while all.len() > CHOICES {
        all.remove(dice.pick(0..all.len()).unwrap_or(0));
    }
    all
}
