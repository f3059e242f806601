//! A perk is one rule of a relic, a forged face or a hero's power: when it plays, what it counts, and what it gives for each.
//!
//! No boon is a trigger of any perk that could give that boon again, so no set of perks can loop.

use serde::{Deserialize, Serialize};

use super::{Die, Element, Hand, Tray};
use crate::ShortId;

/// A perk counts no more than this many of anything.
const MOST_COUNTED: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    #[serde(default)]
    pub on: Trigger,
    #[serde(default)]
    pub per: Count,
    pub gives: Boon,
    /// How much it gives for each that it counts.
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    #[default]
    Score,
    /// It never plays, and the rules ask for it where it matters.
    Always,
    /// A turn begins, and the dice are about to be rolled.
    Turn,
    /// A consumable is used.
    Use,
    Kill,
    Stun,
    /// A foe has attacked the hero.
    Attacked,
    /// A foe has laid a hex, even one that was warded.
    Hexed,
    /// A fight is won.
    Win,
}

/// What a perk counts. A condition counts 1 if it holds, and otherwise 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Count {
    #[default]
    Once,
    /// The hand is one of these.
    Hand(Vec<Hand>),
    /// The dice in the hand that have one of these numbers.
    Scored(Vec<u8>),
    /// All the dice that have one of these numbers.
    Shown(Vec<u8>),
    /// Every die of the hand has one of these numbers.
    AllScored(Vec<u8>),
    /// The dice that are not in the hand.
    Unscored,
    /// The different numbers past the third.
    Variety,
    /// The hand is of the same kind as the last in this fight.
    SameHand,
    /// The dice that show this element.
    Element(Element),
    /// The dice that show any element.
    Elements,
    /// The different elements that show.
    Kinds,
    /// The dice that show a forged face.
    Forged,
    /// No reroll has been taken in this turn.
    FirstRoll,
    RerollsLeft,
    /// No reroll is left.
    LastRoll,
    /// The hexes on the dice.
    Hexes,
    /// The hexes that have been laid in this fight.
    Grudges,
    /// Each this much of the hero's block.
    Block(u32),
    /// Each this much of an attack that block has absorbed.
    Blocked(u32),
    /// Each this much gold.
    Gold(u32),
    Charms,
    FirstTurn,
    /// The turns of this fight that have gone by.
    Turns,
    /// The living foes after the first.
    OtherFoes,
    /// The hero has under half of full health.
    Wounded,
    /// The fight is with an elite or a boss.
    GreatFoe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Boon {
    /// Adds to the hand's pips.
    Pips,
    /// Adds to the hand's damage, before might.
    Damage,
    /// Adds to the might of this one hand.
    Might,
    /// Wounds every foe but the one that the hand is scored on.
    Splash,
    /// Wounds the foe that has attacked or hexed.
    Strike,
    Block,
    Heal,
    Gold,
    /// The next hex fails.
    Ward,
    Rerolls,
    FewerRerolls,
    Dice,
    /// Adds to the chance of an element in this turn.
    Chance,
    /// Adds might for the rest of the run.
    Growth,
    /// Raises full health.
    Vigor,
    /// Gives a consumable, with a chance of the amount in 100.
    Charm,
    /// Four numbers in a row are a straight.
    ShortStraight,
    /// Any five different numbers are a straight.
    LooseStraight,
    /// This percentage of block is left as a turn begins.
    KeepBlock,
    /// A pedlar asks this percentage less.
    Discount,
}

/// A perk that is in play, with the relic, face or hero that it is from.
#[derive(Clone, Copy, Debug)]
pub struct Held<'a> {
    pub source: ShortId,
    pub perk: &'a Perk,
}

/// What one perk gives as it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub source: ShortId,
    pub boon: Boon,
    pub amount: u32,
}

/// All that a perk can count, apart from the dice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    /// The hand that is being scored, with a bit for each of its dice.
    pub hand: Hand,
    pub scored: u32,
    pub last_hand: Option<Hand>,
    pub block: u32,
    pub blocked: u32,
    pub gold: u32,
    pub charms: u32,
    pub grudges: u32,
    /// The fight's turn, counted from 1.
    pub turn: u32,
    pub foes: u32,
    pub is_wounded: bool,
    pub is_great_foe: bool,
}

impl Perk {
    /// Says whether its boon means anything at its trigger. Only a score, an attack and a hex can wound.
    pub fn is_sound(&self) -> bool {
        match self.gives {
            Boon::Pips | Boon::Damage | Boon::Might | Boon::Splash => self.on == Trigger::Score,
            Boon::Strike => matches!(self.on, Trigger::Attacked | Trigger::Hexed),
            Boon::Dice | Boon::Chance | Boon::FewerRerolls => self.on == Trigger::Turn,
            Boon::Rerolls => matches!(self.on, Trigger::Turn | Trigger::Use),
            Boon::Charm => self.on == Trigger::Win,
            Boon::ShortStraight | Boon::LooseStraight | Boon::KeepBlock | Boon::Discount => self.on == Trigger::Always,
            Boon::Block | Boon::Heal | Boon::Gold | Boon::Ward | Boon::Growth | Boon::Vigor => {
                self.on != Trigger::Always
            }
        }
    }
}

impl Count {
    fn of(&self, tray: &Tray, now: &Circumstances) -> u32 {
        let dice = || tray.dice.iter();
        let scored = || dice().enumerate().filter(|(place, _)| now.scored >> place & 1 == 1).map(|(_, die)| die);
        let elements = || (0..tray.dice.len()).filter_map(|place| tray.element(place));
        let among = |numbers: &[u8], die: &Die| numbers.contains(&die.face);
        let count = match self {
            Self::Once => 1,
            Self::Hand(hands) => hands.contains(&now.hand).into(),
            Self::Scored(numbers) => scored().filter(|die| among(numbers, die)).count() as u32,
            Self::Shown(numbers) => dice().filter(|die| among(numbers, die)).count() as u32,
            Self::AllScored(numbers) => scored().all(|die| among(numbers, die)).into(),
            Self::Unscored => (tray.dice.len() - scored().count()) as u32,
            Self::Variety => dice().fold(0u8, |bits, die| bits | 1 << die.face).count_ones().saturating_sub(3),
            Self::SameHand => (now.last_hand == Some(now.hand)).into(),
            Self::Element(element) => elements().filter(|shown| shown == element).count() as u32,
            Self::Elements => elements().count() as u32,
            Self::Kinds => elements().fold(0u8, |bits, element| bits | 1 << element as u8).count_ones(),
            Self::Forged => dice().filter(|die| die.forged.is_some()).count() as u32,
            Self::FirstRoll => (tray.rerolled == 0).into(),
            Self::RerollsLeft => tray.rerolls,
            Self::LastRoll => (tray.rerolls == 0).into(),
            Self::Hexes => tray.effects.len() as u32,
            Self::Grudges => now.grudges,
            Self::Block(each) => now.block / each.max(&1),
            Self::Blocked(each) => now.blocked / each.max(&1),
            Self::Gold(each) => now.gold / each.max(&1),
            Self::Charms => now.charms,
            Self::FirstTurn => (now.turn == 1).into(),
            Self::Turns => now.turn.saturating_sub(1),
            Self::OtherFoes => now.foes.saturating_sub(1),
            Self::Wounded => now.is_wounded.into(),
            Self::GreatFoe => now.is_great_foe.into(),
        };
        count.min(MOST_COUNTED)
    }
}

/// Gives what the perks give at a trigger, in their order. Those that count block come last, and count what the others gave.
pub fn parts(perks: &[Held<'_>], trigger: Trigger, tray: &Tray, mut now: Circumstances) -> Vec<Part> {
    let mut parts = Vec::new();
    for counts_block in [false, true] {
        let is_due =
            |held: &&Held<'_>| held.perk.on == trigger && matches!(held.perk.per, Count::Block(_)) == counts_block;
        for Held { source, perk } in perks.iter().filter(is_due) {
            let amount = perk.amount * perk.per.of(tray, &now);
            if amount == 0 || (perk.gives == Boon::Splash && now.foes < 2) {
                continue;
            }
            if perk.gives == Boon::Block && !counts_block {
                now.block += amount;
            }
            parts.push(Part { source: *source, boon: perk.gives, amount });
        }
    }
    parts
}

/// Adds up one boon of some parts.
pub fn total(parts: &[Part], boon: Boon) -> u32 {
    parts.iter().filter(|part| part.boon == boon).map(|part| part.amount).sum()
}

/// Adds up a boon that holds always.
pub fn standing(perks: &[Held<'_>], boon: Boon) -> u32 {
    perks.iter().filter(|held| held.perk.gives == boon).map(|held| held.perk.amount).sum()
}
