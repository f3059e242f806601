//! Holds the hero's dice for one turn of Gambit, and applies the hexes to them. The game and the solver that counts
//! every roll both go by these rules.

use serde::{Deserialize, Serialize};

use super::{Effect, Hex};
use crate::{Dice, ShortId};

/// The hero rolls this many dice, unless thieves have taken some.
pub const DICE: usize = 5;
/// The hero never has more dice than this.
pub const MOST_DICE: usize = 6;
/// The hero may reroll this many times in a turn.
const REROLLS: u32 = 2;
/// The hex `strip-element` takes the elements of this many dice.
const STRIPPED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Element {
    Ice,
    Fire,
    Wind,
    Lightning,
}

/// The hexes that are on one die, with a bit for each of [`Marks::HEXES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Marks(u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Die {
    /// The number on top, from 1 to 6.
    pub face: u8,
    pub element: Option<Element>,
    pub marks: Marks,
    /// If true, the player is keeping it through the next reroll.
    pub is_held: bool,
    /// The forged face that is on top, if there is one.
    pub forged: Option<ShortId>,
}

/// A side of one of the hero's dice that has a forged face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForgedSide {
    /// The die's place, from 0, and the number that the side first had.
    pub die: usize,
    pub side: u8,
    pub face: ShortId,
    /// The number and the element that it now has.
    pub number: u8,
    pub element: Option<Element>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tray {
    pub dice: Vec<Die>,
    /// How many rerolls are left.
    pub rerolls: u32,
    /// How many rerolls have been taken.
    pub rerolled: u32,
    /// The percentage of rolls that have an element.
    pub chance: u32,
    /// The hexes that are in force in this turn.
    pub effects: Vec<Effect>,
    /// The forged sides of the dice.
    #[serde(default)]
    pub bag: Vec<ForgedSide>,
}

/// Which throw of a turn a die is in. Only a reroll suffers from `gravity`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Throw {
    First,
    Reroll,
}

impl Element {
    pub const ALL: [Self; 4] = [Self::Ice, Self::Fire, Self::Wind, Self::Lightning];

    pub fn name(self) -> &'static str {
        ["ice", "fire", "wind", "lightning"][self as usize]
    }
}

impl Die {
    /// Puts another number on top, so that any forged face is no longer showing.
    pub fn turn_to(&mut self, face: u8) {
        self.face = face;
        self.forged = None;
    }
}

impl Marks {
    /// The hexes that mark one die. The first marks the first die, the second the second, and so on.
    pub const HEXES: [Hex; 4] = [Hex::Curse, Hex::Rig, Hex::LockDie, Hex::BurnDie];

    pub fn has(self, hex: Hex) -> bool {
        Self::HEXES.iter().position(|&marking| marking == hex).is_some_and(|bit| self.0 >> bit & 1 == 1)
    }

    pub fn bits(self) -> u8 {
        self.0
    }
}

impl Tray {
    /// Lays out the dice for a turn under these hexes, marked but not yet rolled. Thieves leave at least two.
    pub fn new(effects: Vec<Effect>, chance: u32) -> Self {
        let taken = effects.iter().filter(|effect| effect.hex == Hex::TakeDie).count().min(DICE - 2);
        let count = DICE - taken;
        let mut tray = Self { dice: vec![Die::default(); count], rerolls: REROLLS, chance, effects, ..Self::default() };
        if tray.has(Hex::TakeReroll) {
            tray.rerolls -= 1;
        }
        for (bit, hex) in Marks::HEXES.into_iter().enumerate() {
            if tray.has(hex) {
                tray.dice[bit % count].marks.0 |= 1 << bit;
            }
        }
        tray
    }

    pub fn has(&self, hex: Hex) -> bool {
        self.effects.iter().any(|effect| effect.hex == hex)
    }

    /// Returns the faces that a plain die can land on, each as likely as the next. A face may be listed twice.
    pub fn faces(&self, die: Die, is_reroll: bool) -> impl Iterator<Item = u8> + Clone + use<> {
        let fall = u8::from(is_reroll && self.has(Hex::Gravity));
        let highest: u8 = if die.marks.has(Hex::Rig) { 2 } else { 6 };
        (1..=highest).map(move |face| (face - fall).max(1))
    }

    /// Throws the die at a place. A rigged one shows no forged face.
    fn throw(&mut self, place: usize, throw: Throw, dice: &mut Dice) {
        let die = self.dice[place];
        let side = dice.pick(self.faces(die, false)).unwrap_or(1);
        let forged =
            self.bag.iter().find(|forged| (forged.die, forged.side) == (place, side) && !die.marks.has(Hex::Rig));
        let fall = u8::from(throw == Throw::Reroll && self.has(Hex::Gravity));
        let rolled_element = if dice.percent(self.chance) { dice.pick(Element::ALL.into_iter()) } else { None };
        self.dice[place] = Die {
            face: (forged.map_or(side, |forged| forged.number) - fall).max(1),
            element: forged.and_then(|forged| forged.element).or(rolled_element),
            forged: forged.map(|forged| forged.face),
            is_held: false,
            ..die
        };
    }

    pub fn roll(&mut self, dice: &mut Dice) {
        for place in 0..self.dice.len() {
            self.throw(place, Throw::First, dice);
        }
    }

    pub fn add_die(&mut self, dice: &mut Dice) {
        self.dice.push(Die::default());
        self.throw(self.dice.len() - 1, Throw::First, dice);
    }

    /// Says whether the next reroll takes the held dice too.
    pub fn is_forced(&self) -> bool {
        self.rerolled == 0 && self.has(Hex::ForceReroll)
    }

    /// Says whether the next reroll is sure to throw this die.
    pub fn takes(&self, die: Die) -> bool {
        !die.marks.has(Hex::LockDie) && (!die.is_held || self.is_forced())
    }

    /// Says whether this is one of the held dice from which `chaos` picks one more to throw.
    pub fn may_take(&self, die: Die) -> bool {
        self.has(Hex::Chaos) && !self.takes(die) && !die.marks.has(Hex::LockDie)
    }

    /// Says whether the player may hold this die, or let it go.
    pub fn can_toggle(&self, die: Die) -> bool {
        !(die.marks.has(Hex::LockDie) || die.is_held && self.has(Hex::LockHold))
    }

    pub fn can_reroll(&self) -> bool {
        self.rerolls > 0 && self.dice.iter().any(|&die| self.takes(die))
    }

    /// Returns the health that a reroll would cost, for holding a burning die.
    pub fn reroll_cost(&self) -> u32 {
        let burning_in_hand = self.dice.iter().filter(|&&die| die.marks.has(Hex::BurnDie) && !self.takes(die));
        burning_in_hand.count() as u32 * Hex::BURN_COST
    }

    /// Throws the dice that are not held. Returns a bit for each die that was thrown, or that a hex then turned.
    pub fn reroll(&mut self, dice: &mut Dice) -> u32 {
        let extra = dice.pick((0..self.dice.len()).filter(|&place| self.may_take(self.dice[place])));
        let mut changed = 0;
        for place in 0..self.dice.len() {
            if self.takes(self.dice[place]) || extra == Some(place) {
                self.throw(place, Throw::Reroll, dice);
                changed |= 1 << place;
            }
        }
        let landed = self.dice.clone();
        self.settle();
        for (place, (before, after)) in landed.iter().zip(&self.dice).enumerate() {
            if before != after {
                changed |= 1 << place;
            }
        }
        changed
    }

    /// Applies the hexes that act once a reroll has landed, and counts the reroll. No hex turns a locked die.
    pub fn settle(&mut self) {
        let is_first = self.rerolled == 0;
        let is_loose = |die: &&mut Die| !die.marks.has(Hex::LockDie);
        if is_first && self.has(Hex::FlipAll) {
            for die in self.dice.iter_mut().filter(is_loose) {
                die.turn_to(7 - die.face);
            }
        }
        if is_first
            && self.has(Hex::Snipe)
            && let Some(highest) = self.dice.iter_mut().filter(is_loose).max()
        {
            highest.turn_to(1);
        }
        self.rerolls -= 1;
        self.rerolled += 1;
    }

    /// Returns what a die adds to a hand that it scores in.
    pub fn pips(&self, die: Die) -> u32 {
        let parity = self.effects.iter().rfind(|effect| effect.hex == Hex::EvenOdd);
        let counts = !die.marks.has(Hex::Curse) && parity.is_none_or(|effect| effect.is_odd == (die.face % 2 == 1));
        if counts { die.face.into() } else { 0 }
    }

    /// Returns the element that counts for the die at a place. Under `strip-element`, the two lowest elemental dice
    /// have none.
    pub fn element(&self, place: usize) -> Option<Element> {
        let element = self.dice[place].element?;
        if !self.has(Hex::StripElement) {
            return Some(element);
        }
        let rank = |at: usize| (self.dice[at].face, self.dice[at].element, at);
        let is_lower = |&other: &usize| self.dice[other].element.is_some() && rank(other) < rank(place);
        if (0..self.dice.len()).filter(is_lower).count() >= STRIPPED { Some(element) } else { None }
    }

    /// Ends the hexes for which `ends` is true. What they took comes back, and what they have done to a face stays.
    pub fn lift(&mut self, ends: impl Fn(&Effect) -> bool, dice: &mut Dice) {
        let before = Self::new(self.effects.clone(), 0);
        self.effects.retain(|effect| !ends(effect));
        let after = Self::new(self.effects.clone(), 0);
        self.rerolls += after.rerolls - before.rerolls;
        for _ in before.dice.len()..after.dice.len() {
            self.add_die(dice);
        }
        for (place, die) in self.dice.iter_mut().enumerate() {
            die.marks = after.dice.get(place).map(|fresh| fresh.marks).unwrap_or_default();
        }
    }
}
