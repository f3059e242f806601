//! Takes an actor from one span to the next: through a moveset's steps, a move's phases, stagger and defeat.

use std::collections::VecDeque;

use monster_definition::{Cancel, FacingLock, MonsterDefinition, MoveIndex, Moveset, Phase, State, Step};
use serde::{Deserialize, Serialize};

use super::actor::{AttackProgress, Clock, LiveSpan};
use super::motion::Goal;
use super::{Actor, EventKind};
use crate::{ActionId, BrokenParts, Span};

/// A monster stands idle for this long in place of a move that it has lost with a part.
const FALTER_MS: u32 = 600;

/// A moveset's step, with its names resolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ResolvedStep {
    Intent { state: State, length_ms: u32 },
    Move { play: MoveIndex, recovery_extra_ms: i32 },
}

impl ResolvedStep {
    fn of(monster: &MonsterDefinition, step: &Step, broken: BrokenParts) -> Option<Self> {
        if let Some((state, length_ms)) = step.intent.zip(step.duration_ms) {
            return Some(Self::Intent { state, length_ms });
        }
        let play = monster.find_move(step.attack.as_ref().or(step.action.as_ref())?.as_str()).ok()?;
        if broken.disable(monster, play) {
            return Some(Self::Intent { state: State::Idle, length_ms: FALTER_MS });
        }
        Some(Self::Move { play, recovery_extra_ms: step.recovery_extra_ms.unwrap_or(0) })
    }

    /// A moveset's steps, and its loop delay.
    pub fn all_of(monster: &MonsterDefinition, moveset: &Moveset, broken: BrokenParts) -> VecDeque<Self> {
        let mut steps: VecDeque<Self> =
            moveset.steps.iter().filter_map(|step| Self::of(monster, step, broken)).collect();
        if moveset.looping && moveset.loop_delay_ms > 0 {
            steps.push_back(Self::Intent { state: State::Idle, length_ms: moveset.loop_delay_ms });
        }
        steps
    }
}

/// What an actor will play without being told again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    #[serde(rename = "beats")]
    steps: VecDeque<ResolvedStep>,
    looping: bool,
    /// Milliseconds added to the recovery of the move that is playing.
    recovery_extra_ms: i32,
}

impl Actor {
    pub(super) fn play_once(&mut self, steps: VecDeque<ResolvedStep>, monster: &MonsterDefinition, clock: &mut Clock) {
        self.script = Script { steps, looping: false, recovery_extra_ms: 0 };
        self.next_step(monster, clock);
    }

    pub(super) fn play_looping(
        &mut self,
        steps: VecDeque<ResolvedStep>,
        monster: &MonsterDefinition,
        clock: &mut Clock,
    ) {
        self.script = Script { steps, looping: true, recovery_extra_ms: 0 };
        self.next_step(monster, clock);
    }

    /// Drops whatever was still to be played.
    pub(super) fn forget_script(&mut self) {
        self.script.steps.clear();
    }

    fn next_step(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        let step = self.script.steps.pop_front();
        if let Some(step) = step
            && self.script.looping
        {
            self.script.steps.push_back(step);
        }
        match step {
            None => self.intend(self.goal.state(), monster, clock),
            Some(ResolvedStep::Intent { state, length_ms }) => {
                let span = Span::in_state(monster, state, length_ms);
                self.enter(LiveSpan { span, action: None, open_ended: false }, clock);
            }
            Some(ResolvedStep::Move { play, recovery_extra_ms }) => {
                clock.actions_begun += 1;
                self.attack_progress = AttackProgress::default();
                self.script.recovery_extra_ms = recovery_extra_ms;
                self.enter_phase(play, Phase::Startup, Some(ActionId(clock.actions_begun)), monster, clock);
            }
        }
    }

    fn enter_phase(
        &mut self,
        play: MoveIndex,
        phase: Phase,
        action: Option<ActionId>,
        monster: &MonsterDefinition,
        clock: &mut Clock,
    ) {
        let span = Span::of_move(monster, play, self.script.recovery_extra_ms)[phase as usize];
        self.enter(LiveSpan { span, action, open_ended: false }, clock);
        if !self.can_turn(monster) {
            self.stride.stop_turning(clock.now_ms);
        }
        if phase == Phase::Active {
            self.attack_progress.let_go = self.stride.placement_at(clock.now_ms, 0.0);
        }
    }

    /// Moves on to the next span, when the current one has run its length.
    pub(super) fn cross_edge(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        let LiveSpan { span, action, .. } = self.spans[0];
        match (span.state, span.play) {
            (State::Windup, Some(play)) => self.enter_phase(play, Phase::Active, action, monster, clock),
            (State::Attack, Some(play)) => self.enter_phase(play, Phase::Recovery, action, monster, clock),
            (State::Stagger, _) => {
                self.intend(State::Idle, monster, clock);
                self.next_step(monster, clock);
            }
            _ => {
                self.start_cooldown(monster, clock.now_ms);
                // If posture broke during a move that could not be interrupted, stagger before the next one starts.
                if self.is_posture_broken(monster) {
                    self.stagger(monster, clock)
                } else {
                    self.next_step(monster, clock)
                }
            }
        }
        self.stagger_if_due(monster, clock);
    }

    /// Starts the current move's cooldown, as it ends or is interrupted. A cancelled move has none.
    fn start_cooldown(&mut self, monster: &MonsterDefinition, now_ms: i64) {
        let Some(play) = self.span().play else { return };
        self.cooldowns.retain(|&(cooling, ready_ms)| cooling != play && ready_ms > now_ms);
        if let Some(timing) = monster.timing(play) {
            self.cooldowns.push((play, now_ms + i64::from(timing.cooldown_ms)));
        }
    }

    pub(super) fn can_turn(&self, monster: &MonsterDefinition) -> bool {
        let lock = monster.attack(self.span().play).map_or(FacingLock::Active, |attack| attack.facing);
        match self.state() {
            State::Windup => lock != FacingLock::Startup,
            State::Attack | State::Recover => lock == FacingLock::None,
            state => state.is_intent() && !self.statuses.is_stunned(),
        }
    }

    fn is_posture_broken(&self, monster: &MonsterDefinition) -> bool {
        monster.stats.posture.is_some_and(|posture| self.posture_damage >= posture.max(1))
    }

    pub(super) fn stagger_if_due(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.is_posture_broken(monster) && self.span().interruptible {
            self.stagger(monster, clock);
        }
    }

    pub(super) fn stagger(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        self.posture_damage = 0;
        self.break_off(State::Stagger, monster.reactions.stagger_ms, monster, clock);
    }

    pub(super) fn defeat(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        self.goal = Goal::Stand;
        self.shove = None;
        self.shed_statuses();
        self.target = None;
        self.break_off(State::Defeated, monster.reactions.defeat_ms, monster, clock);
    }

    /// Drops whatever the actor is doing or planning, and enters a stagger or a defeat.
    fn break_off(&mut self, state: State, length_ms: u32, monster: &MonsterDefinition, clock: &mut Clock) {
        if let Some(action) = self.action_id()
            && self.span().end_ms() > clock.now_ms
        {
            self.report(clock, EventKind::Interrupted { action });
        }
        self.start_cooldown(monster, clock.now_ms);
        self.forget_script();
        self.mind.drop_plan();
        let span = Span::in_state(monster, state, length_ms);
        self.enter(LiveSpan { span, action: None, open_ended: state == State::Defeated }, clock);
    }

    /// Drops the target, and cancels an attack that is still in startup if its `cancel` allows that.
    pub(super) fn lose_target(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.target.take().is_none() {
            return;
        }
        self.report(clock, EventKind::LostTarget);
        let may_cancel = monster.attack(self.span().play).is_some_and(|attack| attack.cancel == Cancel::Startup);
        if let Some(action) = self.action_id()
            && may_cancel
            && self.state() == State::Windup
        {
            self.report(clock, EventKind::Cancelled { action });
            self.forget_script();
            self.intend(State::Idle, monster, clock);
            self.stagger_if_due(monster, clock);
        }
    }

    /// Changes phase, and plays the new one's action on entry unless that has been lost with a part.
    pub(super) fn change_phase(&mut self, phase: usize, monster: &MonsterDefinition, clock: &mut Clock) {
        self.phase = phase;
        self.mind.drop_plan();
        self.report(clock, EventKind::ChangedPhase { phase });
        let on_enter = phase.checked_sub(1).and_then(|index| monster.phases[index].on_enter.as_ref());
        let mut steps = VecDeque::new();
        if let Some(id) = on_enter
            && let Ok(play) = monster.find_move(id.as_str())
            && !self.broken().disable(monster, play)
        {
            steps.push_back(ResolvedStep::Move { play, recovery_extra_ms: 0 });
        }
        self.play_once(steps, monster, clock);
    }
}
