//! Finds the best way to play a turn of Gambit's dice, by trying every hold and every way that the dice can fall.
//!
//! A hold is a set of bits: bit N is set if die N is kept. A die that is in the air has the face 0.

use indexmap::IndexMap;
use menagerie_game::gambit::{Circumstances, Die, Effect, Element, Held, Hex, MOST_DICE, Perk, Scoring, Tray};
use rustc_hash::FxBuildHasher;

/// The mean result of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Worth {
    /// The damage that the scored hand deals.
    pub damage: f64,
    /// The health that the hero pays for rerolls and for scoring.
    pub health: f64,
}

impl Worth {
    /// Returns the damage less the health. A point of each counts the same.
    pub fn net(self) -> f64 {
        self.damage - self.health
    }

    fn plus(self, other: Self, chance: f64) -> Self {
        Self { damage: self.damage + other.damage * chance, health: self.health + other.health * chance }
    }
}

/// Solves turns under one set of effects, one chance of an element and one scoring. It remembers all that it works out.
pub struct Solver {
    /// The tray before the first roll.
    unrolled: Tray,
    scoring: Scoring,
    /// The perks that it plays for. They may count only the hand, the numbers and the rerolls.
    perks: Vec<Perk>,
    /// If this is set, the dice are held as this other solver would hold them, and not in the best way.
    imitated: Option<Box<Solver>>,
    /// The worth of each position that has been solved, by its `position_key`.
    known: IndexMap<u128, Worth, FxBuildHasher>,
}

/// The point in a turn at which a tray is judged.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Every die has landed, and the player must score or reroll.
    Deciding,
    /// Some dice of the first roll are in the air.
    Rolling,
    /// Some dice of a reroll are in the air.
    Rerolling,
}

/// What to do with a tray, and what that is worth.
struct Decision {
    /// The dice to keep for a reroll, or `None` to score now.
    hold: Option<u32>,
    worth: Worth,
}

/// Packs all that bears on a tray's worth into one number. The order of the dice makes no difference to it.
fn position_key(tray: &Tray, step: Step) -> u128 {
    // Each die takes 12 bits: 1 to say that it is there, 3 of face, 3 of element, 4 of marks, and 1 for being held.
    let mut codes = [0u16; MOST_DICE];
    for (code, die) in codes.iter_mut().zip(&tray.dice) {
        let element = die.element.map_or(0, |element| element as u16 + 1);
        let marks = u16::from(die.marks.bits());
        *code = 1 << 11 | u16::from(die.face) << 8 | element << 5 | marks << 1 | u16::from(die.is_held);
    }
    codes.sort_unstable();
    let head = (step as u128) << 9 | u128::from(tray.rerolls.min(255)) << 1 | u128::from(tray.rerolled == 0);
    codes.into_iter().fold(head, |key, code| key << 12 | u128::from(code))
}

fn in_the_air(die: Die) -> Die {
    Die { marks: die.marks, ..Die::default() }
}

impl Solver {
    /// `chance` is the percentage of rolls that have an element.
    pub fn new(effects: Vec<Effect>, chance: u32, scoring: Scoring) -> Self {
        Self {
            unrolled: Tray::new(effects, chance),
            scoring,
            perks: Vec::new(),
            imitated: None,
            known: IndexMap::default(),
        }
    }

    pub fn playing_for(self, perks: Vec<Perk>) -> Self {
        Self { perks, known: IndexMap::default(), ..self }
    }

    /// Makes it ignore its effects: they still act on the dice, but it holds as `unhexed` would.
    pub fn ignoring(self, unhexed: Self) -> Self {
        Self { imitated: Some(unhexed.into()), known: IndexMap::default(), ..self }
    }

    /// Returns the worth of a whole turn, before its first roll.
    pub fn turn(&mut self) -> Worth {
        self.worth(&mut self.unrolled.clone(), Step::Rolling)
    }

    /// Returns the dice to hold for a reroll, with bit N set for die N, or `None` if it is best to score now.
    pub fn choose(&mut self, tray: &Tray) -> Option<u32> {
        let mut tray = Tray { effects: self.unrolled.effects.clone(), bag: Vec::new(), ..tray.clone() };
        let holds_stick = tray.has(Hex::LockHold);
        // What cannot bear on the choice is cleared, so that the position is one that may be known already.
        for die in &mut tray.dice {
            if self.unrolled.chance == 0 {
                die.element = None;
            }
            die.forged = None;
            die.is_held &= holds_stick;
        }
        self.decide(&mut tray).hold
    }

    fn worth(&mut self, tray: &mut Tray, step: Step) -> Worth {
        let key = position_key(tray, step);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let worth = match step {
            Step::Deciding => self.decide(tray).worth,
            Step::Rolling | Step::Rerolling => self.land_next_die(tray, step),
        };
        self.known.insert(key, worth);
        worth
    }

    /// Averages over every way in which the first die that is in the air can land.
    fn land_next_die(&mut self, tray: &mut Tray, step: Step) -> Worth {
        let is_reroll = step == Step::Rerolling;
        let Some(index) = tray.dice.iter().position(|die| die.face == 0) else {
            let mut landed = tray.clone();
            if is_reroll {
                landed.settle();
            }
            return self.worth(&mut landed, Step::Deciding);
        };
        let die = tray.dice[index];
        let faces = tray.faces(die, is_reroll);
        let face_count = faces.clone().count() as f64;
        let any_element = f64::from(self.unrolled.chance) / 100.0;
        let mut worth = Worth::default();
        for element in Element::ALL.map(Some).into_iter().chain([None]) {
            let chance = if element.is_some() { any_element / Element::ALL.len() as f64 } else { 1.0 - any_element };
            if chance > 0.0 {
                for face in faces.clone() {
                    tray.dice[index] = Die { face, element, ..die };
                    worth = worth.plus(self.worth(tray, step), chance / face_count);
                }
            }
        }
        tray.dice[index] = die;
        worth
    }

    fn decide(&mut self, tray: &mut Tray) -> Decision {
        let held = |perk| Held { source: "aim".parse().expect("that is an ID"), perk };
        let perks: Vec<Held<'_>> = self.perks.iter().map(held).collect();
        let score = self.scoring.reckon(tray, &perks, Circumstances::default()).score;
        let mut best = Decision { hold: None, worth: Worth { damage: score.damage.into(), health: score.cost.into() } };
        if tray.rerolls == 0 {
            return best;
        }
        if let Some(imitated) = &mut self.imitated {
            let dice = tray.dice.iter().map(|die| Die { marks: Default::default(), ..*die }).collect();
            let as_if_unhexed = Tray { dice, rerolls: imitated.unrolled.rerolls - tray.rerolled, ..tray.clone() };
            if let Some(hold) = imitated.choose(&as_if_unhexed)
                && let Some(worth) = self.worth_of_hold(tray, hold)
            {
                return Decision { hold: Some(hold), worth };
            }
            return best;
        }
        for hold in 0..1 << tray.dice.len() {
            if let Some(worth) = self.worth_of_hold(tray, hold)
                && worth.net() > best.worth.net() + 1e-9
            {
                best = Decision { hold: Some(hold), worth };
            }
        }
        best
    }

    /// Returns the worth of a reroll with as much of this hold as the effects allow, or `None` if no die would roll.
    fn worth_of_hold(&mut self, tray: &mut Tray, hold: u32) -> Option<Worth> {
        let mut before = [Die::default(); MOST_DICE];
        let before = &mut before[..tray.dice.len()];
        before.copy_from_slice(&tray.dice);
        for (index, &die) in before.iter().enumerate() {
            if tray.can_toggle(die) {
                tray.dice[index].is_held = hold >> index & 1 == 1;
            }
        }
        let worth = tray.can_reroll().then(|| self.worth_of_reroll(tray));
        tray.dice.copy_from_slice(before);
        worth
    }

    /// Throws the dice that are not held, and leaves them in the air for the caller to put back.
    fn worth_of_reroll(&mut self, tray: &mut Tray) -> Worth {
        let mut worth = Worth { damage: 0.0, health: tray.reroll_cost().into() };
        let holds_stick = tray.has(Hex::LockHold);
        // The hex `chaos` throws one more die, which it picks at random from these.
        let mut at_risk = 0u32;
        for index in 0..tray.dice.len() {
            let die = tray.dice[index];
            at_risk |= u32::from(tray.may_take(die)) << index;
            tray.dice[index] =
                if tray.takes(die) { in_the_air(die) } else { Die { is_held: die.is_held && holds_stick, ..die } };
        }
        if at_risk == 0 {
            return worth.plus(self.worth(tray, Step::Rerolling), 1.0);
        }
        for index in (0..tray.dice.len()).filter(|index| at_risk >> index & 1 == 1) {
            let kept = tray.dice[index];
            tray.dice[index] = in_the_air(kept);
            worth = worth.plus(self.worth(tray, Step::Rerolling), 1.0 / f64::from(at_risk.count_ones()));
            tray.dice[index] = kept;
        }
        worth
    }
}
