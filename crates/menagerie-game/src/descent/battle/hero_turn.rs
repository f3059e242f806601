//! Plays a hero's go, its part of a battle's turn: the player's order, the presses that time a skill, and the blow.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, MoveIndex, State};
use monster_runtime::{ActorId, Command, Control, Spawn};
use serde::{Deserialize, Serialize};

use super::blow::Counter;
use super::footwork::{Floor, Spot, Walk};
use super::{Aim, Battle, BattleEvent, FighterId, FoeId, HeroId, Member, Next, Outcome, Stage, Sweep};
use crate::Ratio;
use crate::descent::{Occasion, Perk, Remedy, Skill, Technique};
use crate::timing::NEUTRAL_STRIKE_MS;

/// The sweep starts this long after the order, so that the press which gave the order is not taken for the strike.
const SWEEP_DELAY_MS: i64 = 300;
/// Guarding gives back this much mana.
const GUARD_MP: u32 = 10;

/// What the hero whose go it is should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Skill(Skill, FoeId),
    /// Aims a skill at the foe's `breakable` part of this index.
    AtPart(Skill, FoeId, usize),
    /// Takes half damage until the hero's next go, regains some mana, and steps out of any hazard.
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
    #[error("the hero has not learnt that skill, or lacks the MP or the partner")]
    CannotUse,
    #[error("that is no target for it")]
    NoTarget,
}

/// A hero's skill, from its order until it lands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Strike {
    hero: HeroId,
    technique: Arc<Technique>,
    aim: Aim,
    sweep: Sweep,
    /// The error of each press so far.
    errors_ms: Vec<Option<i64>>,
    /// The multiplier that the presses earned, or `None` while the sweep awaits one.
    timing: Option<Ratio>,
    is_counter: bool,
    /// The hero's walk into range, once it has set out.
    walk: Option<Walk>,
    /// True once the hero's figure has begun its attack.
    has_begun: bool,
    /// True once that attack has touched the foe.
    has_touched: bool,
}

impl Order {
    /// Returns the order for a skill, at a foe's body or at its part.
    pub fn aimed(skill: Skill, aim: Aim) -> Self {
        match aim.part {
            Some(part) => Self::AtPart(skill, aim.foe, part),
            None => Self::Skill(skill, aim.foe),
        }
    }
}

impl Strike {
    fn new(hero: HeroId, technique: Arc<Technique>, aim: Aim, start_ms: i64) -> Self {
        Self {
            hero,
            aim,
            sweep: Sweep { start_ms, timing: technique.timing, presses: 0 },
            technique,
            errors_ms: Vec::new(),
            timing: None,
            is_counter: false,
            walk: None,
            has_begun: false,
            has_touched: false,
        }
    }
}

/// Returns the index of the attack that shows a skill. A figure that lacks that attack plays its first.
fn attack_for(figure: &MonsterDefinition, technique: &Technique) -> Option<usize> {
    if figure.attacks.is_empty() || !technique.is_blow() {
        return None;
    }
    let id = technique.shown_as.as_ref().map_or(technique.id.id(), |id| id.as_str());
    Some(figure.attacks.iter().position(|attack| attack.id.as_str() == id).unwrap_or(0))
}

impl Battle {
    /// Returns the sweep that is waiting for a press.
    pub fn sweep(&self) -> Option<Sweep> {
        let Stage::Striking(strike) = &self.stage else { return None };
        strike.timing.is_none().then_some(strike.sweep)
    }

    /// Returns the hero who is using a skill.
    pub fn striker(&self) -> Option<HeroId> {
        if let Stage::Striking(strike) = &self.stage { Some(strike.hero) } else { None }
    }

    /// Returns the other hero of a skill that two do together, if that one is standing.
    pub fn partner(&self, hero: HeroId, technique: &Technique) -> Option<HeroId> {
        technique.pair.as_ref()?;
        let calling = |id: HeroId| &self.definition(FighterId::Hero(id)).id;
        let knows_it = |other: HeroId| self.heroes[other.0].hero.technique(technique.id).is_some();
        self.living_heroes().find(|&other| calling(other) != calling(hero) && knows_it(other))
    }

    /// Says whether a hero knows a skill and has the mana for it, and whether any partner that it needs is ready too.
    pub fn can_use(&self, hero: HeroId, skill: Skill) -> bool {
        let own = &self.heroes[hero.0].hero;
        let Some(technique) = own.technique(skill).filter(|_| own.can_use(skill)) else { return false };
        let is_ready =
            |partner: &Member| partner.hero.can_use(skill) && !partner.owes_a_go && !partner.statuses.is_stunned();
        technique.pair.is_none()
            || self.partner(hero, technique).is_some_and(|partner| is_ready(&self.heroes[partner.0]))
    }

    /// Gives an order to the hero whose go it is. A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let hero = self.choosing().ok_or(Refusal::NotNow)?;
        let settling = Stage::Settling { until_ms: self.now_ms() + Walk::PATIENCE_MS };
        match order {
            Order::Skill(skill, foe) => self.order_skill(hero, skill, Aim::at(foe))?,
            Order::AtPart(skill, foe, part) => self.order_skill(hero, skill, Aim { foe, part: Some(part) })?,
            Order::Guard => {
                self.heroes[hero.0].is_guarding = true;
                self.report(BattleEvent::Guarded(FighterId::Hero(hero)));
                self.heal(FighterId::Hero(hero), 0, GUARD_MP);
                self.set_off(hero, Occasion::Guard, None);
                self.perform(hero, "guard");
                self.stage = Stage::Guarding(hero);
            }
            Order::Use(remedy, on) => {
                let patient = self
                    .heroes
                    .get(on.0)
                    .filter(|member| member.hero.is_alive() != remedy.revives && !member.is_absent);
                let &Member { actor, mark: placement, .. } = patient.ok_or(Refusal::NoTarget)?;
                let health = if remedy.revives { remedy.hp.max(1) } else { remedy.hp };
                self.heal(FighterId::Hero(on), health, remedy.mp);
                if remedy.cures {
                    self.cure(on);
                }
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

    fn order_skill(&mut self, hero: HeroId, skill: Skill, mut aim: Aim) -> Result<(), Refusal> {
        let known = self.heroes[hero.0].hero.technique(skill).filter(|_| self.can_use(hero, skill));
        let technique = known.ok_or(Refusal::CannotUse)?.clone();
        if self.aims().all(|possible| possible != aim) {
            return Err(Refusal::NoTarget);
        }
        let partner = self.partner(hero, &technique);
        for payer in std::iter::once(hero).chain(partner) {
            let member = &mut self.heroes[payer.0];
            member.hero.mana -= member.hero.cost(&technique);
            member.owes_a_go = payer != hero;
        }
        self.report(BattleEvent::Chose { hero, skill, partner });
        if let Some(guard) = self.struck_instead(aim.foe, &technique) {
            self.report(BattleEvent::Shielded { guard, ward: aim.foe });
            aim = Aim::at(guard);
        }
        let strike = Strike::new(hero, technique, aim, self.now_ms() + SWEEP_DELAY_MS);
        self.report(BattleEvent::SweepSet(strike.sweep));
        self.stage = Stage::Striking(strike);
        Ok(())
    }

    /// Begins a counter, which is a Strike at neutral timing that needs no press.
    pub(super) fn begin_counter(&mut self, Counter { hero, foe }: Counter) -> Next {
        let own = &self.heroes[hero.0].hero;
        let Some(technique) = own.technique(Skill::Strike).cloned() else { return Next::Now };
        let factors = own
            .perks
            .iter()
            .filter_map(|perk| if let Perk::Counter(by) = perk { Some(Ratio::from(*by)) } else { None });
        let timing = Some(factors.fold(Ratio::ONE, |all, by| all * by));
        let strike = Strike { timing, is_counter: true, ..Strike::new(hero, technique, Aim::at(foe), self.now_ms()) };
        self.wait(Stage::Striking(strike), Next::Now)
    }

    /// Plays the figure's action of this kind, if it has one and is free.
    pub(super) fn perform(&mut self, hero: HeroId, kind: &str) {
        if let Some(index) = self.definition(FighterId::Hero(hero)).actions.iter().position(|action| action.is(kind)) {
            let play = MoveIndex::Action(index);
            self.tell(self.heroes[hero.0].actor, Command::Begin { play, recovery_extra_ms: 0 });
        }
    }

    pub(super) fn press_strike(&mut self, at_ms: i64) {
        // A press may be for the shot after one whose window was only being kept open for late presses.
        while self.sweep().is_some_and(|sweep| at_ms > sweep.closes_ms() && !sweep.is_at_last_press()) {
            self.time_strike(None);
        }
        if self.sweep().is_some_and(|sweep| at_ms >= sweep.opens_ms()) {
            self.time_strike(Some(at_ms));
        }
    }

    /// Takes the sweep's next press, which is `None` if it was missed.
    fn time_strike(&mut self, at_ms: Option<i64>) {
        let Stage::Striking(pending) = &mut self.stage else { return };
        let sweep = pending.sweep;
        if let Some(start_ms) = at_ms.filter(|_| sweep.awaits_hold()) {
            pending.sweep = Sweep { start_ms, presses: 1, ..sweep };
            let held = pending.sweep;
            return self.report(BattleEvent::SweepSet(held));
        }
        let error_ms = at_ms.map(|at_ms| at_ms - sweep.middle_ms());
        pending.errors_ms.push(error_ms);
        pending.sweep.presses += 1;
        let next = pending.sweep;
        let timing = sweep.earned(&pending.errors_ms);
        let is_over = sweep.is_at_last_press() || sweep.awaits_hold();
        pending.timing = is_over.then_some(timing);
        self.report(BattleEvent::Timed { error_ms, timing });
        if !is_over {
            self.report(BattleEvent::SweepSet(next));
        }
    }

    /// Notes that a hero's attack has touched a body.
    pub(super) fn note_strike(&mut self, by: ActorId, target: ActorId) {
        if let Stage::Striking(strike) = &mut self.stage {
            strike.has_touched |= self.heroes[strike.hero.0].actor == by && self.foes[strike.aim.foe.0].actor == target;
        }
    }

    /// Carries a strike on as far as it can go now. The hero walks into range during the sweep, and swings after it.
    pub(super) fn step_strike(&mut self, mut strike: Strike, floor: &Floor<'_>) -> Next {
        let actor = self.heroes[strike.hero.0].actor;
        let target = self.foes[strike.aim.foe.0].actor;
        let attack = attack_for(self.arena.definition(actor), &strike.technique);
        let spot = attack.map_or(Spot::Here, Spot::ForBlow);
        let walk = *strike.walk.get_or_insert_with(|| self.set_out(actor, target, spot, floor));
        let aids = self.aids_of(Some(strike.hero));
        if strike.timing.is_none() && aids.is_assisted && self.now_ms() >= strike.sweep.start_ms {
            strike.timing = Some(Ratio::ONE);
            self.report(BattleEvent::Timed { error_ms: Some(NEUTRAL_STRIKE_MS), timing: Ratio::ONE });
        }
        let Some(timing) = strike.timing else {
            let sweep = strike.sweep;
            let over_ms = if aids.is_assisted { sweep.start_ms } else { sweep.closes_ms() + 1 + aids.waits_ms() };
            self.stage = Stage::Striking(strike);
            if self.now_ms() < over_ms {
                return Next::At(over_ms);
            }
            self.time_strike(None);
            return Next::Now;
        };
        if !strike.has_begun {
            if let Some(next) = self.keep_walking(walk) {
                return self.wait(Stage::Striking(strike), next);
            }
            strike.has_begun = true;
            self.show_skill(&strike, attack);
        }
        // The order decides who is hit, so a blade that passes over a small foe lands as its window closes.
        let state = self.arena.actor(actor).state();
        if !strike.has_touched && (state == State::Windup || state == State::Attack && attack.is_some()) {
            return self.wait(Stage::Striking(strike), Next::OnEvent);
        }
        if strike.is_counter {
            self.hurt_foe(strike.hero, Skill::Strike, strike.aim, timing);
            self.set_off(strike.hero, Occasion::Counter, Some(strike.aim.foe));
        } else {
            self.land_skill(strike.hero, &strike.technique, strike.aim, timing);
        }
        Next::Now
    }

    /// Has the hero's figure play its attack of this index, or with none raise its guard. A partner joins in.
    fn show_skill(&mut self, strike: &Strike, attack: Option<usize>) {
        let Some(index) = attack else { return self.perform(strike.hero, "guard") };
        let play = MoveIndex::Attack(index);
        self.tell(self.heroes[strike.hero.0].actor, Command::Begin { play, recovery_extra_ms: 0 });
        let Some(partner) = self.partner(strike.hero, &strike.technique) else { return };
        let actor = self.heroes[partner.0].actor;
        let thrown = self.arena.definition(actor).attacks.iter().position(|attack| attack.contact.projectile);
        self.tell(actor, Command::Target(Some(self.foes[strike.aim.foe.0].actor)));
        self.tell(actor, Command::Begin { play: MoveIndex::Attack(thrown.unwrap_or(0)), recovery_extra_ms: 0 });
    }
}
