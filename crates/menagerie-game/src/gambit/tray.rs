//! The dice of one turn, under its hexes. Rolling them and enumerating them both go by these rules.

use serde::{Deserialize, Serialize};

use super::{Effect, Hex};
use crate::Dice;

const DICE: usize = 5;
const REROLLS: u32 = 2;
/// `strip-element` takes so many.
const STRIPPED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Element {
    Ice,
    Fire,
    Wind,
    Lightning,
}

/// The hexes that are on one die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Marks(u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Die {
    pub face: u8,
    pub element: Option<Element>,
    pub marks: Marks,
    pub is_held: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tray {
    pub dice: Vec<Die>,
    /// Those that are left, and those that have been taken.
    pub rerolls: u32,
    pub rerolled: u32,
    /// The percentage of rolls that have an element.
    pub chance: u32,
    pub effects: Vec<Effect>,
}

impl Element {
    pub const ALL: [Self; 4] = [Self::Ice, Self::Fire, Self::Wind, Self::Lightning];

    pub fn name(self) -> &'static str {
        ["ice", "fire", "wind", "lightning"][self as usize]
    }
}

impl Marks {
    /// Each falls on the die at its own place.
    pub const HEXES: [Hex; 4] = [Hex::Curse, Hex::Rig, Hex::LockDie, Hex::BurnDie];

    pub fn has(self, hex: Hex) -> bool {
        Self::HEXES.iter().position(|&it| it == hex).is_some_and(|bit| self.0 >> bit & 1 == 1)
    }

    pub fn bits(self) -> u8 {
        self.0
    }
}

impl Tray {
    /// With its dice marked, and not yet rolled.
    pub fn new(effects: Vec<Effect>, chance: u32) -> Self {
        let taken = effects.iter().filter(|it| it.hex == Hex::TakeDie).count().min(DICE - 2);
        let mut tray =
            Self { dice: vec![Die::default(); DICE - taken], rerolls: REROLLS, rerolled: 0, chance, effects };
        tray.rerolls -= u32::from(tray.has(Hex::TakeReroll));
        for (bit, hex) in Marks::HEXES.into_iter().enumerate() {
            tray.dice[bit % (DICE - taken)].marks.0 |= u8::from(tray.has(hex)) << bit;
        }
        tray
    }

    pub fn has(&self, hex: Hex) -> bool {
        self.effects.iter().any(|it| it.hex == hex)
    }

    /// The faces that a die can land on, each as likely as the next.
    pub fn faces(&self, die: Die, is_reroll: bool) -> impl Iterator<Item = u8> + Clone + use<> {
        let fall = u8::from(is_reroll && self.has(Hex::Gravity));
        (1..=if die.marks.has(Hex::Rig) { 2 } else { 6 }).map(move |it: u8| (it - fall).max(1))
    }

    fn throw(&self, die: Die, is_reroll: bool, dice: &mut Dice) -> Die {
        let face = dice.pick(self.faces(die, is_reroll)).unwrap_or(1);
        let element = dice.percent(self.chance).then(|| dice.pick(Element::ALL.into_iter())).flatten();
        Die { face, element, ..die }
    }

    pub fn roll(&mut self, dice: &mut Dice) {
        self.dice = self.dice.iter().map(|&it| self.throw(it, false, dice)).collect();
    }

    pub fn add_die(&mut self, dice: &mut Dice) {
        self.dice.push(self.throw(Die::default(), false, dice));
    }

    pub fn is_forced(&self) -> bool {
        self.rerolled == 0 && self.has(Hex::ForceReroll)
    }

    /// Whether the next reroll is sure to take it.
    pub fn takes(&self, die: Die) -> bool {
        !die.marks.has(Hex::LockDie) && (!die.is_held || self.is_forced())
    }

    /// Whether it is one of those from which `chaos` takes one more.
    pub fn may_take(&self, die: Die) -> bool {
        self.has(Hex::Chaos) && !self.takes(die) && !die.marks.has(Hex::LockDie)
    }

    pub fn can_toggle(&self, die: Die) -> bool {
        !(die.marks.has(Hex::LockDie) || die.is_held && self.has(Hex::LockHold))
    }

    pub fn can_reroll(&self) -> bool {
        self.rerolls > 0 && self.dice.iter().any(|&it| self.takes(it))
    }

    /// The health that a reroll would cost.
    pub fn reroll_cost(&self) -> u32 {
        self.dice.iter().filter(|it| it.marks.has(Hex::BurnDie) && !self.takes(**it)).count() as u32 * Hex::BURN_COST
    }

    /// Gives a bit for each die that has changed or been thrown.
    pub fn reroll(&mut self, dice: &mut Dice) -> u32 {
        let extra = dice.pick((0..self.dice.len()).filter(|&it| self.may_take(self.dice[it])));
        let mut thrown = 0;
        for place in 0..self.dice.len() {
            if self.takes(self.dice[place]) || extra == Some(place) {
                self.dice[place] = self.throw(Die { is_held: false, ..self.dice[place] }, true, dice);
                thrown |= 1 << place;
            }
        }
        let landed = self.dice.clone();
        self.settle();
        (0..landed.len()).filter(|&it| landed[it] != self.dice[it]).fold(thrown, |all, it| all | 1 << it)
    }

    /// What follows once a reroll has landed. No hex turns a locked die.
    pub fn settle(&mut self) {
        let is_first = self.rerolled == 0;
        let is_loose = |die: &&mut Die| !die.marks.has(Hex::LockDie);
        if is_first && self.has(Hex::FlipAll) {
            self.dice.iter_mut().filter(is_loose).for_each(|die| die.face = 7 - die.face);
        }
        if is_first
            && self.has(Hex::Snipe)
            && let Some(highest) = self.dice.iter_mut().filter(is_loose).max()
        {
            highest.face = 1;
        }
        (self.rerolls, self.rerolled) = (self.rerolls - 1, self.rerolled + 1);
    }

    /// What it adds to a hand that it scores in.
    pub fn pips(&self, die: Die) -> u32 {
        let parity = self.effects.iter().rfind(|it| it.hex == Hex::EvenOdd);
        let counts = !die.marks.has(Hex::Curse) && parity.is_none_or(|it| it.is_odd == (die.face % 2 == 1));
        if counts { die.face.into() } else { 0 }
    }

    /// Its element, unless it is one of the two lowest elemental dice under `strip-element`.
    pub fn element(&self, place: usize) -> Option<Element> {
        let key = |at: usize| (self.dice[at].face, self.dice[at].element, at);
        let lower =
            || (0..self.dice.len()).filter(|&it| self.dice[it].element.is_some() && key(it) < key(place)).count();
        self.dice[place].element.filter(|_| !self.has(Hex::StripElement) || lower() >= STRIPPED)
    }

    /// Ends these effects now. What they took comes back, and what they have already done to a face stays.
    pub fn lift(&mut self, ends: impl Fn(&Effect) -> bool, dice: &mut Dice) {
        let before = Self::new(self.effects.clone(), 0);
        self.effects.retain(|it| !ends(it));
        let after = Self::new(self.effects.clone(), 0);
        self.rerolls += after.rerolls - before.rerolls;
        (before.dice.len()..after.dice.len()).for_each(|_| self.add_die(dice));
        let marks = after.dice.iter().map(|it| it.marks).chain(std::iter::repeat(Marks::default()));
        self.dice.iter_mut().zip(marks).for_each(|(die, marks)| die.marks = marks);
    }
}
