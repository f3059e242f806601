//! Keeps what spares an arena from looking at every actor: who is where, and who is due when. All of it follows from the
//! arena's state, so none of it is saved or hashed.

use super::Arena;
use crate::live::agenda::Agenda;
use crate::live::cells::{Cells, Circle};
use crate::live::motion::Footprint;
use crate::{Actor, ActorId, Kind};

/// An actor that moves no more than this many metres in a grid step is found by the place where it began the step.
pub(super) const DRIFT: f32 = 0.2;
/// The width of a cell, in metres, in the index of attacks.
const ATTACK_CELL: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// The ground that each living or solid actor can take up in this grid step.
    pub bodies: Cells,
    /// Where the living stand as a grid step begins, in wide cells that suit sight.
    pub sights: Cells,
    /// The ground that each contact can reach in the rest of this grid step.
    pub attacks: Cells,
    /// When each actor's span ends, or a turn of one of its statuses.
    pub edges: Agenda,
    /// When each attack that is on can next meet anything.
    pub sweeps: Agenda,
    /// How each actor is tied to others, by its index.
    pub ties: Vec<Ties>,
    /// These are reused, to save allocating.
    pub footprints: Vec<Footprint>,
    pub due: Vec<usize>,
    pub found: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    /// Its target, as that has been counted.
    target: Option<ActorId>,
    /// How many actors have it as their target.
    pub pursuers: u32,
    /// Those that it has summoned, in the order of spawning. Some may since have been replaced.
    pub summoned: Vec<usize>,
}

/// The ground that an actor's body and hurt volumes can take up, from one end of its stride to the other.
pub(super) fn ground_of(actor: &Actor, kind: &Kind) -> Circle {
    let [from, to] = actor.stride.ends();
    Circle { center: from.midpoint(to), radius: kind.reach() + from.distance(to) / 2.0 }
}

impl Arena {
    /// Takes into the index the actors that it does not yet have, which are the last.
    pub(super) fn index_newcomers(&mut self) {
        let first = self.index.ties.len();
        for _ in first..self.actors.len() {
            self.index.ties.push(Ties::default());
            self.index.edges.add_actor();
            self.index.sweeps.add_actor();
        }
        self.hazards.admit(self.actors.len());
        for buffer in [&mut self.index.due, &mut self.index.found] {
            buffer.reserve(self.actors.len());
        }
        for index in first..self.actors.len() {
            self.note_move(index);
            if let Some(summoner) = self.actors[index].summoner() {
                self.note_summoning(summoner, index);
            }
        }
    }

    pub(super) fn note_summoning(&mut self, summoner: ActorId, summoned: usize) {
        if let Some(ties) = self.index.ties.get_mut(summoner.index())
            && let Err(place) = ties.summoned.binary_search(&summoned)
        {
            ties.summoned.insert(place, summoned);
        }
    }

    /// Notes that an actor has been put somewhere new, or has come back to life.
    pub(super) fn note_move(&mut self, index: usize) {
        let actor = &self.actors[index];
        self.index.bodies.add(index, actor.team(), ground_of(actor, &self.kinds[index]));
        self.note_change(index);
    }

    /// Notes that an actor has changed between two grid steps. Its hurt volumes may differ, so attacks near it look again.
    pub(super) fn note_change(&mut self, index: usize) {
        self.reschedule(index);
        let actor = &self.actors[index];
        let Index { attacks, sweeps, .. } = &mut self.index;
        attacks.visit(ground_of(actor, &self.kinds[index]), Some(actor.team()), |attacker| {
            if sweeps.has(attacker) {
                sweeps.set(attacker, Some(self.clock.now_ms));
            }
        });
    }

    /// Notes that any actor may have changed, as in a grid step. Every attack looks again.
    pub(super) fn note_all_changes(&mut self) {
        self.index.attacks.reset(self.actors.len() / 4, ATTACK_CELL);
        for index in 0..self.actors.len() {
            self.reschedule(index);
        }
    }

    fn reschedule(&mut self, index: usize) {
        let actor = &self.actors[index];
        let has_live_attack = actor.live_attack(self.kinds[index].phase_or_first(actor.phase)).is_some();
        self.index.edges.set(index, actor.edge_ms().into_iter().chain(actor.upkeep_ms()).min());
        self.index.sweeps.set(index, has_live_attack.then_some(self.clock.now_ms));
        let ties = &mut self.index.ties;
        let counted = std::mem::replace(&mut ties[index].target, actor.target);
        if counted != actor.target {
            if let Some(former) = counted.and_then(|target| ties.get_mut(target.index())) {
                former.pursuers -= 1;
            }
            if let Some(target) = actor.target.and_then(|target| ties.get_mut(target.index())) {
                target.pursuers += 1;
            }
        }
    }
}
