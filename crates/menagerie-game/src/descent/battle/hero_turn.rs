//! Plays a hero's go, its part of a battle's turn: the player's order, the sweep that times a strike, and the blow.

use monster_definition::{BehaviorKind, MonsterDefinition, MoveIndex, State};
use monster_runtime::{ActorId, Command, Control, Spawn};
use serde::{Deserialize, Serialize};

use super::footwork::{Floor, Walk};
use super::{Battle, BattleEvent, FighterId, FoeId, HeroId, Member, Next, Outcome, Stage};
use crate::damage::Blow;
use crate::descent::Remedy;
use crate::hunt::behaviour;
use crate::timing::{NEUTRAL_STRIKE_MS, SWEEP_MS, strike};
use crate::{Ratio, Skill};

/// The sweep starts this long after the order, so that the press which gave the order is not taken for the strike.
const SWEEP_DELAY_MS: i64 = 300;
/// Guarding gives back this much mana.
const GUARD_MP: u32 = 10;
/// Shadow Hex weakens a foe for this many of its goes.
const HEX_GOES: u32 = 2;

/// What the hero whose go it is should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Skill(Skill, FoeId),
    /// Takes half damage until the hero's next go, and regains some mana.
    Guard,
    /// Gives a remedy to a hero. A battle has no bag, so the caller takes the item out of its own.
    Use(Remedy, HeroId),
    Flee,
}

/// Why an order was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it is no hero's go")]
    NotNow,
    #[error("the hero has not learnt that skill, or lacks the MP")]
    CannotUse,
    #[error("that is no target for it")]
    NoTarget,
}

/// The second in which the player times a strike, by pressing as near to its middle as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub start_ms: i64,
}

impl Sweep {
    pub fn middle_ms(self) -> i64 {
        self.start_ms + SWEEP_MS / 2
    }
}

/// A hero's skill, from its order until it lands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Strike {
    hero: HeroId,
    skill: Skill,
    foe: FoeId,
    sweep: Sweep,
    /// The multiplier that the press earned, or `None` while the sweep awaits it.
    timing: Option<Ratio>,
    /// The hero's walk into range, once it has set out.
    walk: Option<Walk>,
    /// True once the hero's figure has begun its attack.
    has_begun: bool,
    /// True once that attack has touched the foe.
    has_touched: bool,
}

/// Returns the index of the attack that shows a skill. A figure with no attack of the skill's ID plays its first.
fn attack_for(figure: &MonsterDefinition, skill: Skill) -> Option<usize> {
    if figure.attacks.is_empty() {
        return None;
    }
    Some(figure.attacks.iter().position(|attack| attack.id.as_str() == skill.id()).unwrap_or(0))
}

impl Battle {
    /// Returns the sweep that is waiting for a press.
    pub fn sweep(&self) -> Option<Sweep> {
        let Stage::Striking(strike) = &self.stage else { return None };
        strike.timing.is_none().then_some(strike.sweep)
    }

    /// Gives an order to the hero whose go it is. A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let hero = self.choosing().ok_or(Refusal::NotNow)?;
        let settling = Stage::Settling { until_ms: self.now_ms() + Walk::PATIENCE_MS };
        match order {
            Order::Skill(skill, _) if !self.heroes[hero.0].hero.can_use(skill) => return Err(Refusal::CannotUse),
            Order::Skill(_, foe) if !self.is_standing(FighterId::Foe(foe)) => return Err(Refusal::NoTarget),
            Order::Skill(skill, foe) => {
                self.heroes[hero.0].hero.mana -= skill.mp();
                let foe = self.past_guards(foe, skill);
                let sweep = Sweep { start_ms: self.now_ms() + SWEEP_DELAY_MS };
                self.report(BattleEvent::SweepSet(sweep));
                self.stage = Stage::Striking(Strike {
                    hero,
                    skill,
                    foe,
                    sweep,
                    timing: None,
                    walk: None,
                    has_begun: false,
                    has_touched: false,
                });
            }
            Order::Guard => {
                self.heroes[hero.0].is_guarding = true;
                self.report(BattleEvent::Guarded(FighterId::Hero(hero)));
                self.restore(hero, 0, GUARD_MP);
                self.perform(hero, "guard");
                self.stage = settling;
            }
            Order::Use(remedy, on) => {
                let patient = self.heroes.get(on.0).filter(|member| member.hero.is_alive() != remedy.revives);
                let &Member { actor, mark: placement, .. } = patient.ok_or(Refusal::NoTarget)?;
                let health = if remedy.revives { remedy.hp.max(1) } else { remedy.hp };
                self.restore(on, health, remedy.mp);
                if remedy.revives {
                    let kind = self.arena.kind(actor).clone();
                    let team = self.arena.actor(actor).team();
                    self.arena.replace(actor, &kind, Spawn { placement, team, control: Control::Commanded });
                }
                self.perform(hero, "guard");
                self.stage = settling;
            }
            Order::Flee => _ = self.end(Outcome::Fled),
        }
        self.wake();
        Ok(())
    }

    /// Gives a hero health and mana, and reports as much of them as there was room for.
    fn restore(&mut self, id: HeroId, health: u32, mana: u32) {
        let hero = &mut self.heroes[id.0].hero;
        let health_before = hero.health;
        let mana_before = hero.mana;
        hero.restore(health, mana);
        let health = hero.health - health_before;
        let mana = hero.mana - mana_before;
        self.report(BattleEvent::Healed { who: FighterId::Hero(id), health, mana });
    }

    /// Plays the figure's action of this kind, if it has one and is free.
    pub(super) fn perform(&mut self, hero: HeroId, kind: &str) {
        let mut actions = self.definition(FighterId::Hero(hero)).actions.iter();
        if let Some(index) = actions.position(|action| action.kind.as_ref().is_some_and(|own| own.as_str() == kind)) {
            self.tell(
                self.heroes[hero.0].actor,
                Command::Begin { play: MoveIndex::Action(index), recovery_extra_ms: 0 },
            );
        }
    }

    /// Returns the foe that would take a skill aimed at `foe`, if another would. A foe of the `guard` behaviour stands
    /// in for the others while its guard is up, unless the skill breaks guards.
    pub fn struck_instead(&self, foe: FoeId, skill: Skill) -> Option<FoeId> {
        let shields_others = |id: FoeId| {
            self.foes[id.0].is_guarding && behaviour(self.definition(FighterId::Foe(id))) == BehaviorKind::Guard
        };
        let guard = self.standing_foes().find(|&id| shields_others(id))?;
        if skill.breaks_guard() || shields_others(foe) { None } else { Some(guard) }
    }

    /// Returns the foe that takes a skill aimed at `ward`, and reports any guard that steps in.
    fn past_guards(&mut self, ward: FoeId, skill: Skill) -> FoeId {
        let Some(guard) = self.struck_instead(ward, skill) else { return ward };
        self.report(BattleEvent::Shielded { guard, ward });
        guard
    }

    pub(super) fn press_strike(&mut self, at_ms: i64) {
        if let Some(sweep) = self.sweep().filter(|sweep| at_ms >= sweep.start_ms) {
            self.time_strike(Some(at_ms - sweep.middle_ms()));
        }
    }

    fn time_strike(&mut self, error_ms: Option<i64>) {
        let Stage::Striking(pending) = &mut self.stage else { return };
        let timing = strike(error_ms);
        pending.timing = Some(timing);
        self.report(BattleEvent::Timed { error_ms, timing });
    }

    /// Notes that a hero's attack has touched a body.
    pub(super) fn note_strike(&mut self, target: ActorId) {
        if let Stage::Striking(strike) = &mut self.stage {
            strike.has_touched |= self.foes[strike.foe.0].actor == target;
        }
    }

    /// Carries a strike on as far as it can go now. The hero walks into range during the sweep, and swings after it.
    pub(super) fn step_strike(&mut self, mut strike: Strike, floor: &Floor<'_>) -> Next {
        let actor = self.heroes[strike.hero.0].actor;
        let target = self.foes[strike.foe.0].actor;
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
            if let Some(index) = attack {
                strike.has_begun =
                    self.tell(actor, Command::Begin { play: MoveIndex::Attack(index), recovery_extra_ms: 0 });
            }
        }
        // The order decides who is hit, so a blade that passes over a small foe lands as its window closes.
        if !strike.has_touched && matches!(self.arena.actor(actor).state(), State::Windup | State::Attack) {
            return self.wait(Stage::Striking(strike), Next::OnEvent);
        }
        self.land_skill(strike.hero, strike.skill, strike.foe, timing);
        Next::Now
    }

    fn land_skill(&mut self, hero: HeroId, skill: Skill, foe: FoeId, timing: Ratio) {
        self.hurt_foe(hero, skill, foe, timing);
        if skill == Skill::ArcaneBurst {
            let others: Vec<FoeId> = self.standing_foes().filter(|&other| other != foe).collect();
            for other in others {
                self.hurt_foe(hero, skill, other, timing * Ratio::HALF);
            }
        }
        match skill {
            Skill::AimedShot => self.foes[foe.0].is_pinned = true,
            Skill::ShadowHex => self.foes[foe.0].weakened_for = HEX_GOES,
            Skill::LuckyRiposte => self.heroes[hero.0].has_riposte = true,
            _ => {}
        }
    }

    /// Returns what a hero's skill would do to a foe as things stand. `timing` is the multiplier from the sweep.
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
