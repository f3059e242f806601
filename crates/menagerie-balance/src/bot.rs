//! A player of battles. It sees what a player sees, and acts through the same orders and presses.

use std::f64::consts::TAU;

use menagerie_game::descent::Skill;
use menagerie_game::descent::battle::{Battle, BattleEvent, FighterId, FoeId, HeroId, Order};
use menagerie_game::timing::Accuracy;
use menagerie_game::turns::Intent;
use menagerie_game::{Dice, Ratio};

/// About how often a riposte gets its counter, for a player who presses.
const COUNTERS: Ratio = Ratio::HALF;

#[derive(Clone, Debug)]
pub struct Bot {
    accuracy: Accuracy,
    dice: Dice,
    press_ms: Option<i64>,
}

impl Bot {
    pub fn new(accuracy: Accuracy, dice: Dice) -> Self {
        Self { accuracy, dice, press_ms: None }
    }

    /// Normally distributed, by the Box-Muller transform; `None` is no press.
    pub fn error_ms(&mut self) -> Option<i64> {
        let deviation = f64::from(self.accuracy.deviation_ms()?);
        let size = libm::sqrt(-2.0 * libm::log(1.0 - self.dice.fraction()));
        Some(libm::round(deviation * size * libm::cos(TAU * self.dice.fraction())) as i64)
    }

    /// A ring or a sweep makes it plan a press.
    pub fn watch(&mut self, report: &BattleEvent) {
        let mark_ms = match report {
            BattleEvent::RingSet(ring) => ring.contact_ms,
            BattleEvent::SweepSet(sweep) => sweep.middle_ms(),
            _ => return,
        };
        self.press_ms = self.error_ms().map(|error| mark_ms + error);
    }

    /// When it means to press.
    pub fn press_ms(&self) -> Option<i64> {
        self.press_ms
    }

    /// The planned press, once it is due.
    pub fn take_press(&mut self, now_ms: i64) -> Option<i64> {
        self.press_ms.take_if(|it| *it <= now_ms)
    }

    /// The skill and target that do most this go, and the cheapest of equals. It uses no item, and never flees.
    pub fn choose(&self, battle: &Battle, hero: HeroId) -> Order {
        let skills = || Skill::ALL.into_iter().filter(|&it| battle.heroes()[hero.0].hero.can_use(it));
        let options = battle.standing_foes().flat_map(|foe| skills().map(move |skill| (skill, foe)));
        let best = options.max_by_key(|&(skill, foe)| {
            (self.worth(battle, hero, skill, foe), std::cmp::Reverse((skill.mp(), health(battle, foe))))
        });
        best.map_or(Order::Guard, |(skill, foe)| Order::Skill(skill, foe))
    }

    fn worth(&self, battle: &Battle, hero: HeroId, skill: Skill, foe: FoeId) -> u64 {
        let foe = battle.struck_instead(foe, skill).unwrap_or(foe);
        let presses = self.accuracy != Accuracy::Passive;
        let timing = if presses { Ratio::new(5, 4) } else { Ratio::HALF };
        let dealt = |foe: FoeId, timing: Ratio| battle.damage_to(foe, hero, skill, timing).min(health(battle, foe));
        let (direct, left) = (dealt(foe, timing), health(battle, foe) - dealt(foe, timing));
        let extra = match skill {
            Skill::ArcaneBurst => {
                battle.standing_foes().filter(|&it| it != foe).map(|it| dealt(it, timing * Ratio::HALF)).sum()
            }
            _ if left == 0 => 0,
            Skill::LuckyRiposte if presses && !battle.heroes()[hero.0].has_riposte => dealt(foe, COUNTERS).min(left),
            Skill::AimedShot if battle.intent(foe) == Some(Intent::Flee) => left,
            Skill::ShadowHex => (battle.foes()[foe.0].weakened_for == 0).into(),
            _ => 0,
        };
        // A kill also ends that foe's blows.
        u64::from(direct) * if left == 0 { 2 } else { 1 } + u64::from(extra)
    }
}

fn health(battle: &Battle, foe: FoeId) -> u32 {
    battle.arena().actor(battle.actor(FighterId::Foe(foe))).health()
}
