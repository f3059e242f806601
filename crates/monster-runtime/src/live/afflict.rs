//! Applies statuses, damage and broken parts to a live actor.

use monster_definition::contract::TURN_MS;
use monster_definition::{Id, MonsterDefinition, State, Status};
use serde::{Deserialize, Serialize};

use super::actor::Clock;
use super::{Actor, EventKind};
use crate::Statuses;

/// When the current turn of one status ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StatusClock {
    status: Id,
    due_ms: i64,
}

impl Actor {
    pub(super) fn inflict(&mut self, status: &Status, monster: &MonsterDefinition, clock: &mut Clock) {
        // A fresh dose leaves the clock running, or a quick run of them would put off every turn's damage.
        if !self.statuses.has(&status.id) {
            self.status_clocks.retain(|running| running.status != status.id);
            self.status_clocks.push(StatusClock { status: status.id.clone(), due_ms: clock.now_ms + TURN_MS });
        }
        self.statuses.inflict(status);
        self.report(clock, EventKind::Inflicted { status: status.id.clone() });
        if status.stuns {
            self.force_stagger(monster, clock);
        }
    }

    /// When the next turn of any of its statuses ends.
    pub(super) fn upkeep_ms(&self) -> Option<i64> {
        self.status_clocks.iter().map(|running| running.due_ms).min()
    }

    /// Ends the turn of each status whose time has come.
    pub(super) fn keep_up(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        while let Some(index) = self.status_clocks.iter().position(|running| running.due_ms <= clock.now_ms) {
            let StatusClock { status, due_ms } = self.status_clocks.remove(index);
            let Some(upkeep) = self.statuses.pass_turn_of(&status) else { continue };
            if !upkeep.has_ended {
                self.status_clocks.push(StatusClock { status, due_ms: due_ms + TURN_MS });
            }
            self.health = self.health.saturating_add(upkeep.heal).min(self.max_health).saturating_sub(upkeep.damage);
            self.report(clock, EventKind::Upkeep(upkeep));
            if self.health == 0 {
                self.defeat(monster, clock);
            }
        }
    }

    pub(super) fn shed_statuses(&mut self) {
        self.statuses = Statuses::default();
        self.status_clocks.clear();
    }

    /// Takes health from the part of this index, and breaks it if that leaves none.
    pub(super) fn hurt_part(&mut self, part: usize, damage: u32, monster: &MonsterDefinition, clock: &mut Clock) {
        let Some(health) = self.part_health.get_mut(part).filter(|health| **health > 0) else { return };
        *health = health.saturating_sub(damage);
        if *health == 0 {
            self.report(clock, EventKind::Broke { part });
            self.force_stagger(monster, clock);
        }
    }

    /// Staggers it if it is winding up a cast that this affinity breaks.
    pub(super) fn disrupt(&mut self, affinity: &Id, monster: &MonsterDefinition, clock: &mut Clock) {
        let is_broken = monster.attack(self.span().play).is_some_and(|attack| attack.broken_by.contains(affinity));
        if is_broken && self.state() == State::Windup {
            self.stagger(monster, clock);
        }
    }

    /// Staggers it even in a phase that cannot be interrupted.
    fn force_stagger(&mut self, monster: &MonsterDefinition, clock: &mut Clock) {
        if self.state() != State::Stagger {
            self.stagger(monster, clock);
        }
    }

    /// The share of its usual speed at which it can walk.
    pub(super) fn mobility(&self) -> f32 {
        if self.statuses.is_bound() { 0.0 } else { self.statuses.speed().thousandths() as f32 / 1000.0 }
    }
}
