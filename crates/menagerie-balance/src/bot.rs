//! Plays the heroes' side of a Descent battle. It sees what a player sees, and acts by the same orders and presses.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use menagerie_game::Dice;
use menagerie_game::descent::battle::{Answer, Battle, BattleEvent, Gesture, HeroId, Order};
use menagerie_game::timing::Accuracy;

use crate::appraisal::{Appraiser, Tactics};

/// A press that a bot has planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedPress {
    /// Its time on the battle's clock.
    pub at_ms: i64,
    /// The button. A sweep is timed with the one that parries.
    pub button: Answer,
}

/// A player of battles, whose timed presses are off by a random error.
#[derive(Clone, Debug)]
pub struct Bot {
    accuracy: Accuracy,
    tactics: Tactics,
    dice: Dice,
    /// The presses that it has planned, soonest first.
    presses: VecDeque<PlannedPress>,
}

impl PlannedPress {
    /// `player` is the hero whose own player makes it, or `None` for one player who has them all.
    pub fn make(self, battle: &mut Battle, player: Option<HeroId>) {
        battle.gesture(player, if self.button == Answer::Jump { Gesture::Jump } else { Gesture::Press }, self.at_ms);
    }
}

impl Bot {
    pub fn new(accuracy: Accuracy, dice: Dice) -> Self {
        Self { accuracy, tactics: Tactics::Mindful, dice, presses: VecDeque::new() }
    }

    pub fn with_tactics(self, tactics: Tactics) -> Self {
        Self { tactics, ..self }
    }

    pub fn tactics(&self) -> Tactics {
        self.tactics
    }

    /// Draws how late its next press will be, from a normal distribution. Returns `None` for a bot that never presses.
    pub fn error_ms(&mut self) -> Option<i64> {
        let deviation = f64::from(self.accuracy.deviation_ms()?);
        // This is the Box-Muller transform.
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.dice.fraction()));
        Some(libm::round(deviation * radius * libm::cos(TAU * self.dice.fraction())) as i64)
    }

    /// Plans a press if the event starts a timing prompt: the ring of a defence, or the sweep of a skill.
    pub fn watch(&mut self, event: &BattleEvent) {
        let (ideal_ms, button) = match event {
            BattleEvent::RingSet(ring) => (ring.contact_ms, ring.answer),
            // Nothing is lost by beginning a hold late, and a press that is early would not count.
            BattleEvent::SweepSet(sweep) if sweep.awaits_hold() => {
                self.presses.clear();
                let press = self.error_ms().map(|error_ms| sweep.middle_ms() + error_ms.abs());
                return self.presses.extend(press.map(|at_ms| PlannedPress { at_ms, button: Answer::Parry }));
            }
            BattleEvent::SweepSet(sweep) => {
                self.presses.clear();
                (sweep.middle_ms(), Answer::Parry)
            }
            BattleEvent::Called(_) | BattleEvent::Ended(_) => return self.presses.clear(),
            _ => return,
        };
        if let Some(at_ms) = self.error_ms().map(|error_ms| ideal_ms + error_ms) {
            let place = self.presses.partition_point(|earlier| earlier.at_ms <= at_ms);
            self.presses.insert(place, PlannedPress { at_ms, button });
        }
    }

    /// Like [`watch`](Self::watch), for the player of one hero, who heeds no other's rings and sweeps.
    pub fn watch_as(&mut self, player: Option<HeroId>, battle: &Battle, event: &BattleEvent) {
        let is_anothers = |whose: Option<HeroId>| player.is_some() && whose.is_some() && whose != player;
        match event {
            BattleEvent::RingSet(ring) if is_anothers(ring.target) => {}
            BattleEvent::SweepSet(_) if is_anothers(battle.striker()) => {}
            _ => self.watch(event),
        }
    }

    /// Returns when it next means to press, on the battle's clock.
    pub fn press_ms(&self) -> Option<i64> {
        self.presses.front().map(|press| press.at_ms)
    }

    /// Returns the next planned press and forgets it, if its time has come.
    pub fn take_press(&mut self, now_ms: i64) -> Option<PlannedPress> {
        self.presses.pop_front_if(|press| press.at_ms <= now_ms)
    }

    /// Moves the next planned press to a later time, at which a lesson will wait for it.
    pub(crate) fn put_off_press(&mut self, until_ms: i64) {
        if let Some(press) = self.presses.front_mut() {
            press.at_ms = until_ms;
        }
    }

    /// Forgets the next planned press, which a lesson has had made for it.
    pub(crate) fn skip_press(&mut self) {
        self.presses.pop_front();
    }

    /// Chooses the order that is worth most. It uses no item, and never flees.
    pub fn choose(&self, battle: &Battle, hero: HeroId) -> Order {
        Appraiser::new(battle, hero, self.accuracy, self.tactics).best_order()
    }
}
