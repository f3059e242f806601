//! A hero's go: the order, the sweep and the blow.

use monster_definition::{BehaviorKind, MonsterDefinition, MoveIndex, State};
use monster_runtime::{ActorId, Command, Control, Spawn};
use serde::{Deserialize, Serialize};

use super::footwork::{Floor, Walk};
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Next, Outcome, Stage};
use crate::damage::Blow;
use crate::descent::Remedy;
use crate::timing::{NEUTRAL_STRIKE_MS, SWEEP_MS, strike};
use crate::{Ratio, Skill};

/// From the order to the start of the sweep, so that the press which gave the order is not taken for the strike.
const SWEEP_DELAY_MS: i64 = 300;
const GUARD_MP: u32 = 10;
/// A hex lasts for this many of the foe's goes.
const HEX_GOES: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Skill(Skill, FoeId),
    /// Half damage until the hero's next go, and some MP back.
    Guard,
    /// The caller takes the item from its bag.
    Use(Remedy, HeroId),
    Flee,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it is no hero's go")]
    NotNow,
    #[error("the hero has not learnt that skill, or lacks the MP")]
    CannotUse,
    #[error("that is no target for it")]
    NoTarget,
}

/// The second in which a strike is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub start_ms: i64,
}

impl Sweep {
    pub fn middle_ms(self) -> i64 {
        self.start_ms + SWEEP_MS / 2
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Strike {
    hero: HeroId,
    skill: Skill,
    foe: FoeId,
    sweep: Sweep,
    timing: Option<Ratio>,
    walk: Option<Walk>,
    has_begun: bool,
    has_touched: bool,
}

/// A figure with no move for a skill plays its first attack.
fn attack_for(figure: &MonsterDefinition, skill: Skill) -> Option<usize> {
    let own = figure.attacks.iter().position(|it| it.id.as_str() == skill.id());
    own.or((!figure.attacks.is_empty()).then_some(0))
}

impl Battle {
    /// The sweep that is waiting for a press.
    pub fn sweep(&self) -> Option<Sweep> {
        let Stage::Striking(strike) = &self.stage else { return None };
        strike.timing.is_none().then_some(strike.sweep)
    }

    /// A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let hero = self.choosing().ok_or(Refusal::NotNow)?;
        let settling = Stage::Settling { until_ms: self.now_ms() + Walk::PATIENCE_MS };
        match order {
            Order::Skill(skill, _) if !self.heroes[hero.0].hero.can_use(skill) => return Err(Refusal::CannotUse),
            Order::Skill(_, foe) if !self.is_standing(FighterId::Foe(foe)) => return Err(Refusal::NoTarget),
            Order::Skill(skill, foe) => {
                self.heroes[hero.0].hero.mana -= skill.mp();
                let (foe, sweep) = (self.past_guards(foe, skill), Sweep { start_ms: self.now_ms() + SWEEP_DELAY_MS });
                self.report(BattleEvent::SweepSet(sweep));
                let (timing, walk, has_begun, has_touched) = (None, None, false, false);
                self.stage = Stage::Striking(Strike { hero, skill, foe, sweep, timing, walk, has_begun, has_touched });
            }
            Order::Guard => {
                self.heroes[hero.0].is_guarding = true;
                self.report(BattleEvent::Guarded(FighterId::Hero(hero)));
                self.restore(hero, 0, GUARD_MP);
                self.perform(hero, "guard");
                self.stage = settling;
            }
            Order::Use(remedy, on) => {
                let member = self.heroes.get(on.0).filter(|it| it.hero.is_alive() != remedy.revives);
                let (actor, placement) = member.map(|it| (it.actor, it.mark)).ok_or(Refusal::NoTarget)?;
                self.restore(on, remedy.hp.max(remedy.revives.into()), remedy.mp);
                if remedy.revives {
                    let (kind, team) = (self.arena.kind(actor).clone(), self.arena.actor(actor).team());
                    self.arena.replace(actor, &kind, Spawn { placement, team, control: Control::Commanded });
                }
                self.perform(hero, "guard");
                self.stage = settling;
            }
            Order::Flee => drop(self.end(Outcome::Fled)),
        }
        self.wake();
        Ok(())
    }

    fn restore(&mut self, id: HeroId, health: u32, mana: u32) {
        let hero = &mut self.heroes[id.0].hero;
        let before = (hero.health, hero.mana);
        hero.restore(health, mana);
        let report = BattleEvent::Healed {
            who: FighterId::Hero(id),
            health: hero.health - before.0,
            mana: hero.mana - before.1,
        };
        self.report(report);
    }

    /// Plays the figure's action of this kind, if it has one and is free.
    pub(super) fn perform(&mut self, hero: HeroId, kind: &str) {
        let mut actions = self.definition(FighterId::Hero(hero)).actions.iter();
        if let Some(index) = actions.position(|it| it.kind.as_ref().is_some_and(|it| it.as_str() == kind)) {
            self.tell(
                self.heroes[hero.0].actor,
                Command::Begin { play: MoveIndex::Action(index), recovery_extra_ms: 0 },
            );
        }
    }

    /// Who would take a skill that is aimed at `foe`: a guard with its shield up stands in for the others.
    pub fn struck_instead(&self, foe: FoeId, skill: Skill) -> Option<FoeId> {
        let shields = |it: &FoeId| {
            let behavior = self.definition(FighterId::Foe(*it)).behavior.as_ref();
            self.foes[it.0].is_guarding && behavior.is_some_and(|it| it.kind == BehaviorKind::Guard)
        };
        self.standing_foes().find(shields).filter(|_| !skill.breaks_guard() && !shields(&foe))
    }

    fn past_guards(&mut self, ward: FoeId, skill: Skill) -> FoeId {
        let Some(guard) = self.struck_instead(ward, skill) else { return ward };
        self.report(BattleEvent::Shielded { guard, ward });
        guard
    }

    pub(super) fn press_strike(&mut self, at_ms: i64) {
        if let Some(sweep) = self.sweep().filter(|it| at_ms >= it.start_ms) {
            self.time_strike(Some(at_ms - sweep.middle_ms()));
        }
    }

    fn time_strike(&mut self, error_ms: Option<i64>) {
        let Stage::Striking(it) = &mut self.stage else { return };
        let timing = *it.timing.insert(strike(error_ms));
        self.report(BattleEvent::Timed { error_ms, timing });
    }

    pub(super) fn note_strike(&mut self, target: ActorId) {
        if let Stage::Striking(strike) = &mut self.stage {
            strike.has_touched |= self.foes[strike.foe.0].actor == target;
        }
    }

    pub(super) fn step_strike(&mut self, mut strike: Strike, floor: &Floor<'_>) -> Next {
        let (actor, target) = (self.heroes[strike.hero.0].actor, self.foes[strike.foe.0].actor);
        let attack = attack_for(self.arena.definition(actor), strike.skill);
        let walk = *strike.walk.get_or_insert_with(|| self.set_out(actor, target, attack, floor));
        let Some(timing) = strike.timing else {
            let lasts_ms = if self.aids.is_assisted { 0 } else { SWEEP_MS + 1 + self.aids.waits_ms() };
            let over_ms = strike.sweep.start_ms + lasts_ms;
            self.stage = Stage::Striking(strike);
            if self.now_ms() < over_ms {
                return Next::At(over_ms);
            }
            self.time_strike(self.aids.is_assisted.then_some(NEUTRAL_STRIKE_MS));
            return Next::Now;
        };
        if !strike.has_begun {
            if let Some(next) = self.keep_walking(walk) {
                return self.wait(Stage::Striking(strike), next);
            }
            let begin = attack.map(|it| Command::Begin { play: MoveIndex::Attack(it), recovery_extra_ms: 0 });
            strike.has_begun = begin.is_some_and(|it| self.tell(actor, it));
        }
        // The order decides who is hit, so a blade that passes over a small foe lands as its window closes.
        if !strike.has_touched && matches!(self.arena.actor(actor).state(), State::Windup | State::Attack) {
            return self.wait(Stage::Striking(strike), Next::OnEvent);
        }
        self.land_skill(strike.hero, strike.skill, strike.foe, timing);
        Next::Now
    }

    fn land_skill(&mut self, hero: HeroId, skill: Skill, foe: FoeId, timing: Ratio) {
        let others: Vec<FoeId> = self.standing_foes().filter(|&it| it != foe && skill == Skill::ArcaneBurst).collect();
        self.hurt_foe(hero, skill, foe, timing);
        for other in others {
            self.hurt_foe(hero, skill, other, timing * Ratio::HALF);
        }
        match skill {
            Skill::AimedShot => self.foes[foe.0].is_pinned = true,
            Skill::ShadowHex => self.foes[foe.0].weakened_for = HEX_GOES,
            Skill::LuckyRiposte => self.heroes[hero.0].has_riposte = true,
            _ => {}
        }
    }

    /// What a skill would do to a foe as things stand.
    pub fn damage_to(&self, foe: FoeId, by: HeroId, skill: Skill, timing: Ratio) -> u32 {
        let guard = if self.foes[foe.0].is_guarding && !skill.breaks_guard() { Ratio::HALF } else { Ratio::ONE };
        Blow::by_hero(&self.heroes[by.0].hero, skill, self.definition(FighterId::Foe(foe))).on_monster(timing * guard)
    }

    pub(super) fn hurt_foe(&mut self, by: HeroId, skill: Skill, foe: FoeId, timing: Ratio) {
        if skill.breaks_guard() && std::mem::take(&mut self.foes[foe.0].is_guarding) {
            self.report(BattleEvent::GuardBroken(foe));
        }
        let damage = self.damage_to(foe, by, skill, timing);
        self.tell(self.foes[foe.0].actor, Command::Hurt { health: damage, posture: 0 });
        self.report(BattleEvent::FoeHurt { foe, by, skill, damage });
        if !self.is_standing(FighterId::Foe(foe)) {
            self.take_spoils(foe);
        }
    }
}
