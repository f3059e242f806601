//! Plays the heroes' side of a Descent battle. It sees what a player sees, and acts by the same orders and presses.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use menagerie_game::descent::Skill;
use menagerie_game::descent::battle::{Battle, BattleEvent, FighterId, FoeId, HeroId, Order};
use menagerie_game::timing::Accuracy;
use menagerie_game::turns::Intent;
use menagerie_game::{Dice, Ratio};

/// About how often a riposte gets its counter, for a player who presses.
const COUNTER_CHANCE: Ratio = Ratio::HALF;

/// A player of battles, whose timed presses are off by a random error.
#[derive(Clone, Debug)]
pub struct Bot {
    accuracy: Accuracy,
    dice: Dice,
    /// The time of the press that it has planned, on the battle's clock.
    press_ms: Option<i64>,
}

impl Bot {
    pub fn new(accuracy: Accuracy, dice: Dice) -> Self {
        Self { accuracy, dice, press_ms: None }
    }

    /// Draws how late its next press will be, from a normal distribution. Returns `None` for a bot that never presses.
    pub fn error_ms(&mut self) -> Option<i64> {
        let deviation = f64::from(self.accuracy.deviation_ms()?);
        // This is the Box-Muller transform.
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.dice.fraction()));
        Some(libm::round(deviation * radius * libm::cos(TAU * self.dice.fraction())) as i64)
    }

    /// Plans a press if the event starts a timing prompt: the ring of a defence, or the sweep of an attack.
    pub fn watch(&mut self, event: &BattleEvent) {
        let ideal_ms = match event {
            BattleEvent::RingSet(ring) => ring.contact_ms,
            BattleEvent::SweepSet(sweep) => sweep.middle_ms(),
            _ => return,
        };
        self.press_ms = self.error_ms().map(|error| ideal_ms + error);
    }

    /// Returns when it means to press, on the battle's clock.
    pub fn press_ms(&self) -> Option<i64> {
        self.press_ms
    }

    /// Returns the time of the planned press and forgets it, if that time has come.
    pub fn take_press(&mut self, now_ms: i64) -> Option<i64> {
        self.press_ms.take_if(|press_ms| *press_ms <= now_ms)
    }

    pub(crate) fn cancel_press(&mut self) {
        self.press_ms = None;
    }

    /// Chooses the skill and target that do most this turn. It uses no item, and never flees.
    pub fn choose(&self, battle: &Battle, hero: HeroId) -> Order {
        let skills = || Skill::ALL.into_iter().filter(|&skill| battle.heroes()[hero.0].hero.can_use(skill));
        let options = battle.standing_foes().flat_map(|foe| skills().map(move |skill| (skill, foe)));
        // Of equals it takes the cheapest skill, and then the weakest foe.
        let best = options.max_by_key(|&(skill, foe)| {
            (self.score(battle, hero, skill, foe), Reverse(skill.mp()), Reverse(health(battle, foe)))
        });
        match best {
            Some((skill, foe)) => Order::Skill(skill, foe),
            None => Order::Guard,
        }
    }

    /// Returns what a skill on a foe is worth, in points of damage.
    fn score(&self, battle: &Battle, hero: HeroId, skill: Skill, foe: FoeId) -> u64 {
        let foe = battle.struck_instead(foe, skill).unwrap_or(foe);
        let presses = self.accuracy != Accuracy::Passive;
        let usual_timing = if presses { Ratio::new(5, 4) } else { Ratio::HALF };
        let damage = |foe: FoeId, timing: Ratio| battle.damage_to(foe, hero, skill, timing).min(health(battle, foe));
        let direct = damage(foe, usual_timing);
        let health_left = health(battle, foe) - direct;
        let side_effect = match skill {
            Skill::ArcaneBurst => {
                let others = battle.standing_foes().filter(|&other| other != foe);
                others.map(|other| damage(other, usual_timing * Ratio::HALF)).sum()
            }
            _ if health_left == 0 => 0,
            Skill::LuckyRiposte if presses && !battle.heroes()[hero.0].has_riposte => {
                damage(foe, COUNTER_CHANCE).min(health_left)
            }
            Skill::AimedShot if battle.intent(foe) == Some(Intent::Flee) => health_left,
            Skill::ShadowHex if battle.foes()[foe.0].weakened_for == 0 => 1,
            _ => 0,
        };
        // A kill counts double, since it also ends that foe's blows.
        let weight = if health_left == 0 { 2 } else { 1 };
        u64::from(direct) * weight + u64::from(side_effect)
    }
}

fn health(battle: &Battle, foe: FoeId) -> u32 {
    battle.arena().actor(battle.actor(FighterId::Foe(foe))).health()
}
