//! Keeps the hazards on an arena's floor, and gives their statuses to those who stand in them.

use glam::Vec3Swizzles;
use monster_definition::Status;
use monster_definition::contract::TURN_MS;
use serde::{Deserialize, Serialize};

use super::Arena;
use crate::{ActorId, EventKind, MOST_HAZARDS, Patch, Team};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LiveHazard {
    patch: Patch,
    owner: ActorId,
    team: Team,
    inflicts: Vec<Status>,
    /// Those whom it has touched within the last turn.
    touched: Vec<Touched>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Touched {
    actor: ActorId,
    at_ms: i64,
}

impl Arena {
    /// The hazards that lie on the floor, oldest first.
    pub fn hazards(&self) -> impl Iterator<Item = Patch> {
        self.hazards.iter().map(|hazard| hazard.patch).filter(|patch| self.clock.now_ms < patch.until_ms)
    }

    /// Leaves the hazard of the actor's attack of this index, if it has one, as its active window closes.
    pub(super) fn leave_hazard(&mut self, owner: ActorId, attack: usize) {
        let actor = &self.actors[owner.index()];
        let monster = self.kinds[owner.index()].phase_or_first(actor.phase);
        let attack = &monster.attacks[attack];
        let Some(hazard) = &attack.hazard else { return };
        let root = if attack.contact.is_let_go() { actor.attack_progress.let_go } else { self.placement(owner) };
        let center = actor.attack_progress.struck_at.unwrap_or(root.to_world(attack.contact.point_at(1.0)).xz());
        let Some(patch) = Patch::left_by(monster, attack, center, self.clock.now_ms) else { return };
        let is_own = |hazard: &LiveHazard| hazard.owner == owner;
        if self.hazards.iter().filter(|hazard| is_own(hazard)).count() >= MOST_HAZARDS
            && let Some(oldest) = self.hazards.iter().position(is_own)
        {
            self.hazards.remove(oldest);
        }
        let inflicts = monster.statuses_named(&hazard.inflicts).cloned().collect();
        self.hazards.push(LiveHazard { patch, owner, team: actor.team(), inflicts, touched: Vec::new() });
        actor.report(&mut self.clock, EventKind::LeftHazard(patch));
    }

    /// On a grid step, clears away the hazards that are over, and lets the others act.
    pub(super) fn tend_hazards(&mut self) {
        let now_ms = self.clock.now_ms;
        self.hazards.retain(|hazard| now_ms < hazard.patch.until_ms);
        for hazard in &mut self.hazards {
            hazard.touched.retain(|touched| now_ms < touched.at_ms + TURN_MS);
            for (actor, kind) in self.actors.iter_mut().zip(&self.kinds) {
                let monster = kind.phase_or_first(actor.phase);
                let is_exposed = actor.team() != hazard.team
                    && actor.is_alive()
                    && hazard.touched.iter().all(|touched| touched.actor != actor.id);
                if is_exposed && hazard.patch.holds(actor.stride.placement_at(now_ms, 0.0).ground()) {
                    hazard.touched.push(Touched { actor: actor.id, at_ms: now_ms });
                    for status in &hazard.inflicts {
                        actor.inflict(status, monster, &mut self.clock);
                    }
                }
            }
        }
    }
}
