//! How an actor gets from one span to the next: steps, phases, stagger and defeat.

use std::collections::VecDeque;

use monster_definition::{Cancel, FacingLock, MonsterDefinition, MoveIndex, Phase, State, Step};
use serde::{Deserialize, Serialize};

use super::actor::{Blow, Clock, Stint};
use super::motion::Goal;
use super::{Actor, EventKind};
use crate::{ActionId, Span};

/// A moveset's step, with its names resolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Beat {
    Intent { state: State, length_ms: u32 },
    Move { play: MoveIndex, recovery_extra_ms: u32 },
}

impl Beat {
    pub fn of(monster: &MonsterDefinition, step: &Step) -> Option<Self> {
        if let Some((state, length_ms)) = step.intent.zip(step.duration_ms) {
            return Some(Self::Intent { state, length_ms });
        }
        let play = monster.find_move(step.attack.as_ref().or(step.action.as_ref())?.as_str()).ok()?;
        Some(Self::Move { play, recovery_extra_ms: step.recovery_extra_ms.unwrap_or(0) })
    }

    /// A moveset's steps, and its loop delay.
    pub fn all_of(monster: &MonsterDefinition, moveset: &monster_definition::Moveset) -> VecDeque<Self> {
        let delay = Self::Intent { state: State::Idle, length_ms: moveset.loop_delay_ms };
        let delay = Some(delay).filter(|_| moveset.looping && moveset.loop_delay_ms > 0);
        moveset.steps.iter().filter_map(|step| Self::of(monster, step)).chain(delay).collect()
    }
}

/// What an actor will play without being told again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Script {
    beats: VecDeque<Beat>,
    looping: bool,
    recovery_extra_ms: u32,
}

impl Actor {
    pub(super) fn play(
        &mut self,
        beats: VecDeque<Beat>,
        looping: bool,
        monster: &MonsterDefinition,
        clock: &mut Clock,
    ) {
        self.script = Script { beats, looping, recovery_extra_ms: 0 };
        self.next_beat(monster, clock);
    }

    /// Drops whatever was still to be played.
    pub(super) fn forget_script(&mut self) {
        self.script.beats.clear();
    }

    fn next_beat(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        let beat = self.script.beats.pop_front();
        self.script.beats.extend(beat.filter(|_| self.script.looping));
        match beat {
            None => self.intend(self.goal.state(), monster, clock),
            Some(Beat::Intent { state, length_ms }) => {
                self.enter(
                    Stint { span: Span::in_state(monster, state, length_ms), action: None, open_ended: false },
                    clock,
                );
            }
            Some(Beat::Move { play, recovery_extra_ms }) => {
                clock.actions_begun += 1;
                (self.blow, self.script.recovery_extra_ms) = (Blow::default(), recovery_extra_ms);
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
        self.enter(Stint { span, action, open_ended: false }, clock);
        if !self.can_turn(monster) {
            self.stride.stop_turning(clock.now_ms);
        }
        if phase == Phase::Active {
            self.blow.let_go = self.stride.placement_at(clock.now_ms, 0.0);
        }
    }

    /// The current span has run its length.
    pub(super) fn cross_edge(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        let Stint { span, action, .. } = self.stints[0];
        match (span.state, span.play) {
            (State::Windup, Some(play)) => self.enter_phase(play, Phase::Active, action, monster, clock),
            (State::Attack, Some(play)) => self.enter_phase(play, Phase::Recovery, action, monster, clock),
            (State::Stagger, _) => {
                self.intend(State::Idle, monster, clock);
                self.next_beat(monster, clock);
            }
            _ => {
                self.start_cooldown(monster, clock.now_ms);
                // Posture that broke in a move that could not be interrupted tells before the next one starts.
                if self.is_posture_broken(monster) {
                    self.stagger(monster, clock)
                } else {
                    self.next_beat(monster, clock)
                }
            }
        }
        self.stagger_if_due(monster, clock);
    }

    /// A cooldown runs from the end of its move, or from its interruption. One that is called off has none.
    fn start_cooldown(&mut self, monster: &MonsterDefinition, now_ms: i64) {
        let Some(play) = self.span().play else { return };
        self.cooldowns.retain(|&(it, ready_ms)| it != play && ready_ms > now_ms);
        self.cooldowns.extend(monster.timing(play).map(|it| (play, now_ms + i64::from(it.cooldown_ms))));
    }

    pub(super) fn can_turn(&self, monster: &MonsterDefinition) -> bool {
        let lock = monster.attack(self.span().play).map_or(FacingLock::Active, |attack| attack.facing);
        match self.state() {
            State::Windup => lock != FacingLock::Startup,
            State::Attack | State::Recover => lock == FacingLock::None,
            state => state.is_intent(),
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
        (self.goal, self.shove, self.target) = (Goal::Stand, None, None);
        self.break_off(State::Defeated, monster.reactions.defeat_ms, monster, clock);
    }

    fn break_off(&mut self, state: State, length_ms: u32, monster: &MonsterDefinition, clock: &mut Clock) {
        if let Some(action) = self.action_id().filter(|_| self.span().end_ms() > clock.now_ms) {
            self.report(clock, EventKind::Interrupted { action });
        }
        self.start_cooldown(monster, clock.now_ms);
        self.forget_script();
        self.mind.drop_plan();
        let span = Span::in_state(monster, state, length_ms);
        self.enter(Stint { span, action: None, open_ended: state == State::Defeated }, clock);
    }

    /// With its target goes any attack that is still in startup and whose policy allows that.
    pub(super) fn lose_target(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.target.take().is_none() {
            return;
        }
        self.report(clock, EventKind::LostTarget);
        let may_cancel = monster.attack(self.span().play).is_some_and(|attack| attack.cancel == Cancel::Startup);
        if let Some(action) = self.action_id().filter(|_| may_cancel && self.state() == State::Windup) {
            self.report(clock, EventKind::Cancelled { action });
            self.forget_script();
            self.intend(State::Idle, monster, clock);
            self.stagger_if_due(monster, clock);
        }
    }

    /// Changes phase, and plays the new one's action on entry.
    pub(super) fn change_phase(&mut self, phase: usize, monster: &MonsterDefinition, clock: &mut Clock) {
        self.phase = phase;
        self.mind.drop_plan();
        self.report(clock, EventKind::ChangedPhase { phase });
        let entry = phase.checked_sub(1).and_then(|index| monster.phases[index].on_enter.as_ref());
        let beat = entry
            .and_then(|id| monster.find_move(id.as_str()).ok())
            .map(|play| Beat::Move { play, recovery_extra_ms: 0 });
        self.play(beat.into_iter().collect(), false, monster, clock);
    }
}
