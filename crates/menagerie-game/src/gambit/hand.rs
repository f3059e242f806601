//! The best hand among the dice, and its damage.

use serde::{Deserialize, Serialize};

use super::{Hex, Tray};

/// By hand: the percentage of its pips that it deals, and what it adds to that. The pips carry most of it, because a
/// large sum for the rank alone would make a gift of any hex that turns dice to 1.
const TABLE: [(u32, u32); 8] = [(30, 0), (35, 1), (45, 1), (60, 2), (75, 3), (80, 3), (100, 4), (130, 5)];
/// Percentage points for each level of a hand.
const A_LEVEL: u32 = 30;
/// Damage for each elemental die, and by the number of different elements.
const AN_ELEMENT: u32 = 2;
const COMBOS: [u32; 5] = [0, 0, 4, 10, 20];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    #[default]
    HighDie,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    FullHouse,
    FourOfAKind,
    FiveOfAKind,
}

/// What rewards have added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    /// Percent more damage.
    pub might: u32,
    pub levels: [u32; 8],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub hand: Hand,
    /// A bit for each scoring die.
    pub dice: u32,
    pub pips: u32,
    /// The damage of the elements, of which this much is their combo.
    pub elements: u32,
    pub combo: u32,
    pub damage: u32,
    /// To the hero's health.
    pub cost: u32,
}

impl Hand {
    pub const ALL: [Self; 8] = [
        Self::HighDie,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::FiveOfAKind,
    ];

    pub fn name(self) -> &'static str {
        [
            "High die",
            "Pair",
            "Two pair",
            "Three of a kind",
            "Straight",
            "Full house",
            "Four of a kind",
            "Five of a kind",
        ][self as usize]
    }

    /// The hand in which every one of these faces scores.
    fn of(faces: impl Iterator<Item = u8>) -> Option<Self> {
        let mut counts = [0u8; 7];
        faces.for_each(|it| counts[usize::from(it)] += 1);
        let (all, kinds) = (counts.iter().sum::<u8>(), counts.iter().filter(|&&it| it > 0).count());
        Some(match (all, kinds, counts.contains(&1)) {
            (1, ..) => Self::HighDie,
            (2, 1, _) => Self::Pair,
            (4, 2, false) => Self::TwoPair,
            (3, 1, _) => Self::ThreeOfAKind,
            (5, 5, _) if counts[1] + counts[6] == 1 => Self::Straight,
            (5, 2, false) => Self::FullHouse,
            (4, 1, _) => Self::FourOfAKind,
            (5, 1, _) => Self::FiveOfAKind,
            _ => return None,
        })
    }
}

impl Scoring {
    /// The percentage of its pips that a hand deals, and what it adds, before might.
    pub fn terms(&self, hand: Hand) -> (u32, u32) {
        let (share, base) = TABLE[hand as usize];
        (share + A_LEVEL * self.levels[hand as usize], base)
    }

    /// The hand that deals most; among equals, one that costs nothing, and then the highest.
    pub fn score(&self, tray: &Tray) -> Score {
        let places = 0..tray.dice.len();
        let shown = places.clone().filter_map(|place| tray.element(place));
        let combo = COMBOS[shown.clone().fold(0u8, |all, element| all | 1 << element as u8).count_ones() as usize];
        let elements = AN_ELEMENT * shown.count() as u32 + combo;
        let hands = (1..1u32 << places.len()).filter_map(|dice| {
            let chosen = places.clone().filter(move |place| dice >> place & 1 == 1).map(|place| tray.dice[place]);
            let hand = Hand::of(chosen.clone().map(|die| die.face))?;
            let cost = if chosen.clone().any(|die| die.marks.has(Hex::Curse)) { Hex::CURSE_COST } else { 0 };
            let pips = chosen.map(|die| tray.pips(die)).sum();
            Some(Score { hand, dice, pips, elements, combo, damage: self.damage(hand, pips, elements), cost })
        });
        hands.max_by_key(|score| (score.damage, score.cost == 0, score.hand, score.pips)).unwrap_or_default()
    }

    fn damage(&self, hand: Hand, pips: u32, elements: u32) -> u32 {
        let (share, base) = self.terms(hand);
        let hundredths = u64::from(pips * share + 100 * (base + elements)) * u64::from(100 + self.might);
        ((hundredths + 5000) / 10_000).max(1) as u32
    }
}
