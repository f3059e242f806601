//! Finds the best hand among Gambit's dice, such as a pair or a straight, and works out its damage.

use serde::{Deserialize, Serialize};

use super::{Hex, Tray};

/// Each level of a hand adds this many percentage points to the share of its pips that it deals.
const A_LEVEL: u32 = 30;
/// Each die that shows an element adds this much damage.
const AN_ELEMENT: u32 = 2;
/// The further damage for showing 0, 1, 2, 3 or 4 different elements.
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

/// What rewards have added to the hero's damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    /// The percentage by which all damage is raised.
    pub might: u32,
    /// The level of each hand, in the order of [`Hand::ALL`].
    pub levels: [u32; 8],
}

/// The best hand among some dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub hand: Hand,
    /// A bit for each die that is in the hand. Bit 0 is the first die.
    pub dice: u32,
    /// The sum of the faces of those dice, as far as the hexes let them count.
    pub pips: u32,
    /// The damage that elements add, before might.
    pub elements: u32,
    /// How much of `elements` is for showing different ones.
    pub combo: u32,
    /// The damage in all.
    pub damage: u32,
    /// The health that scoring it costs the hero, for a cursed die.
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
        match self {
            Self::HighDie => "High die",
            Self::Pair => "Pair",
            Self::TwoPair => "Two pair",
            Self::ThreeOfAKind => "Three of a kind",
            Self::Straight => "Straight",
            Self::FullHouse => "Full house",
            Self::FourOfAKind => "Four of a kind",
            Self::FiveOfAKind => "Five of a kind",
        }
    }

    /// Returns the percentage of its pips that the hand deals at level 0, and the damage that it adds to that. The pips
    /// carry most of it, because a large sum for the rank alone would make a gift of any hex that turns dice to 1.
    fn base_terms(self) -> (u32, u32) {
        match self {
            Self::HighDie => (30, 0),
            Self::Pair => (35, 1),
            Self::TwoPair => (45, 1),
            Self::ThreeOfAKind => (60, 2),
            Self::Straight => (75, 3),
            Self::FullHouse => (80, 3),
            Self::FourOfAKind => (100, 4),
            Self::FiveOfAKind => (130, 5),
        }
    }

    /// Returns the hand that uses every one of these faces, if there is one.
    fn of(faces: impl Iterator<Item = u8>) -> Option<Self> {
        let mut counts = [0u8; 7];
        for face in faces {
            counts[usize::from(face)] += 1;
        }
        let dice: u8 = counts.iter().sum();
        let different_faces = counts.iter().filter(|&&count| count > 0).count();
        let has_single = counts.contains(&1);
        Some(match (dice, different_faces) {
            (1, _) => Self::HighDie,
            (2, 1) => Self::Pair,
            (4, 2) if !has_single => Self::TwoPair,
            (3, 1) => Self::ThreeOfAKind,
            // Five different faces are in a row unless they have both the 1 and the 6.
            (5, 5) if counts[1] + counts[6] == 1 => Self::Straight,
            (5, 2) if !has_single => Self::FullHouse,
            (4, 1) => Self::FourOfAKind,
            (5, 1) => Self::FiveOfAKind,
            _ => return None,
        })
    }
}

impl Scoring {
    /// Returns the percentage of its pips that a hand deals at its level, and the damage that it adds, before might.
    pub fn terms(&self, hand: Hand) -> (u32, u32) {
        let (share, base) = hand.base_terms();
        (share + A_LEVEL * self.levels[hand as usize], base)
    }

    /// Tries every subset of the dice, and returns the hand that deals most. Among equals it is one that costs nothing,
    /// and then the highest.
    pub fn score(&self, tray: &Tray) -> Score {
        let places = 0..tray.dice.len();
        let shown = places.clone().filter_map(|place| tray.element(place));
        let element_bits = shown.clone().fold(0u8, |bits, element| bits | (1 << element as u8));
        let combo = COMBOS[element_bits.count_ones() as usize];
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

    /// Returns a hand's damage, rounded to the nearest whole number and at least 1.
    fn damage(&self, hand: Hand, pips: u32, elements: u32) -> u32 {
        let (share, base) = self.terms(hand);
        let ten_thousandths = u64::from(pips * share + 100 * (base + elements)) * u64::from(100 + self.might);
        ((ten_thousandths + 5000) / 10_000).max(1) as u32
    }
}
