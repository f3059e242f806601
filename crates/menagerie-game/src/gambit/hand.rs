//! Finds the best hand among Gambit's dice, such as a pair or a straight, and works out its damage.

use serde::{Deserialize, Serialize};

use super::perk::{parts, standing, total};
use super::{Boon, Circumstances, Held, Hex, Part, Tray, Trigger};

/// Each level of a hand adds this many percentage points to the share of its pips that it deals.
const A_LEVEL: u32 = 30;
/// Each die that shows an element adds this much damage.
const AN_ELEMENT: u32 = 2;
/// No hand deals more than this.
const MOST_DEALT: u64 = 99_999;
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

/// A hand, with the part that each perk has in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reckoning {
    pub score: Score,
    pub parts: Vec<Part>,
}

/// What else counts as a straight.
#[derive(Clone, Copy)]
struct Straights {
    four_in_a_row: bool,
    any_five: bool,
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
    fn of(faces: impl Iterator<Item = u8>, straights: Straights) -> Option<Self> {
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
            (5, 5) if counts[1] + counts[6] == 1 || straights.any_five => Self::Straight,
            (4, 4) if straights.four_in_a_row && counts.windows(4).any(|run| run == [1; 4]) => Self::Straight,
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

    /// Returns the best hand for a hero who has no perks.
    pub fn score(&self, tray: &Tray) -> Score {
        self.reckon(tray, &[], Circumstances::default()).score
    }

    /// Tries every subset of the dice, and returns the hand that deals most. Among equals it is one that costs nothing,
    /// and then the highest.
    pub fn reckon(&self, tray: &Tray, perks: &[Held<'_>], now: Circumstances) -> Reckoning {
        let places = 0..tray.dice.len();
        let shown = places.clone().filter_map(|place| tray.element(place));
        let element_bits = shown.clone().fold(0u8, |bits, element| bits | (1 << element as u8));
        let combo = COMBOS[element_bits.count_ones() as usize];
        let elements = AN_ELEMENT * shown.count() as u32 + combo;
        let straights = Straights {
            four_in_a_row: standing(perks, Boon::ShortStraight) > 0,
            any_five: standing(perks, Boon::LooseStraight) > 0,
        };
        let hands = (1..1u32 << places.len()).filter_map(|dice| {
            let chosen = places.clone().filter(move |place| dice >> place & 1 == 1).map(|place| tray.dice[place]);
            let hand = Hand::of(chosen.clone().map(|die| die.face), straights)?;
            let cost = if chosen.clone().any(|die| die.marks.has(Hex::Curse)) { Hex::CURSE_COST } else { 0 };
            let pips = chosen.map(|die| tray.pips(die)).sum();
            let parts = parts(perks, Trigger::Score, tray, Circumstances { hand, scored: dice, ..now });
            let score = Score { hand, dice, pips, elements, combo, damage: 0, cost };
            Some(Reckoning { score: Score { damage: self.damage(score, &parts), ..score }, parts })
        });
        hands
            .max_by_key(|Reckoning { score, .. }| (score.damage, score.cost == 0, score.hand, score.pips))
            .unwrap_or_default()
    }

    /// Returns a hand's damage with these parts, rounded to the nearest whole number and at least 1.
    pub fn damage(&self, score: Score, parts: &[Part]) -> u32 {
        let (share, base) = self.terms(score.hand);
        let pips = u64::from(score.pips + total(parts, Boon::Pips));
        let added = u64::from(base + score.elements + total(parts, Boon::Damage));
        let might = u64::from(self.might + total(parts, Boon::Might));
        let ten_thousandths = (pips * u64::from(share) + 100 * added) * (100 + might);
        ((ten_thousandths + 5000) / 10_000).clamp(1, MOST_DEALT) as u32
    }
}
