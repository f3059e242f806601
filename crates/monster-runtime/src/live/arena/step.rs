//! Takes an arena through the stages of one millisecond, and on to the next at which anything can happen.
//!
//! Actors act in the order of spawning. The index only spares work: `plain.rs` has the same steps without it, and its
//! test holds the two to the same events and state.

use monster_definition::{MoveIndex, State};

use super::index::{DRIFT, ground_of};
use super::{Arena, GRID_MS, Stage};
use crate::Span;
use crate::live::cells::{Circle, put_in_order};
use crate::live::motion::{Footprint, Surroundings};
use crate::live::perception::{Census, Field};
use crate::live::{Actor, ActorId, Control, EventKind, Terrain};

/// The width of a cell, in metres, in the index of sights.
const SIGHT_CELL: f32 = 8.0;

impl Arena {
    /// On a grid step, lets each driven actor decide what to do, and then plans everyone's motion.
    pub(super) fn decide(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Sweeping;
        if self.clock.now_ms % GRID_MS != 0 || self.is_quiet {
            return;
        }
        self.dismiss_orphans();
        self.tend_hazards();
        self.drive_all(terrain);
        self.plan_motion(terrain);
        self.note_all_changes();
        self.is_quiet = self.has_come_to_rest();
    }

    pub(super) fn has_come_to_rest(&self) -> bool {
        self.clock.events.is_empty() && self.hazards.is_empty() && self.actors.iter().all(is_at_rest)
    }

    fn drive_all(&mut self, terrain: &dyn Terrain) {
        let now_ms = self.clock.now_ms;
        let mut census = None;
        for index in 0..self.actors.len() {
            if self.actors[index].is_driven() {
                let census = census.get_or_insert_with(|| self.take_census());
                let field = Field { actors: &self.actors, sights: &self.index.sights, census, terrain, now_ms };
                let seen = self.actors[index].perceive(self.definition(ActorId(index)), &field);
                self.actors[index].drive(seen, &self.kinds[index], &mut self.clock);
            } else {
                self.drop_fallen_target(index);
            }
        }
    }

    /// Counts the living, and notes where they stand. Nobody moves or falls while the others decide.
    fn take_census(&mut self) -> Census {
        let mut census = Census::default();
        self.index.sights.reset(self.actors.len(), SIGHT_CELL);
        for actor in self.actors.iter().filter(|actor| actor.is_alive()) {
            let center = actor.stride.placement_at(self.clock.now_ms, 0.0).ground();
            self.index.sights.add(actor.id.index(), actor.team(), Circle { center, radius: 0.0 });
            census.count(actor.team());
        }
        census
    }

    pub(super) fn drop_fallen_target(&mut self, index: usize) {
        let actor = &self.actors[index];
        if actor.target.is_some_and(|target| !self.actor(target).is_alive()) {
            let monster = self.kinds[index].phase_or_first(actor.phase);
            self.actors[index].lose_target(monster, &mut self.clock);
        }
    }

    /// Plans the actors' strides in order, each around the places where those before it will stand.
    fn plan_motion(&mut self, terrain: &dyn Terrain) {
        let widest = self.kinds.iter().map(|kind| kind.reach()).fold(0.0, f32::max);
        self.index.bodies.reset(self.actors.len(), 2.0 * (widest + DRIFT));
        self.index.footprints.clear();
        for (actor, kind) in self.actors.iter().zip(&self.kinds) {
            let footprint = self.footprint(actor.id);
            self.index.footprints.push(footprint);
            if actor.is_alive() || footprint.radius > 0.0 {
                let circle = Circle { center: footprint.center, radius: kind.reach() + DRIFT };
                self.index.bodies.add(actor.id.index(), actor.team(), circle);
            }
        }
        let index = &mut self.index;
        for (actor, kind) in self.actors.iter_mut().zip(&self.kinds) {
            if actor.has_nothing_to_plan() {
                continue;
            }
            let mut around = Surroundings {
                terrain,
                bodies: &index.footprints,
                cells: &index.bodies,
                found: &mut index.found,
                only_target_blocks: self.is_staged,
            };
            let end = actor.plan_stride(kind.phase_or_first(actor.phase), &mut around, &mut self.clock);
            let start = std::mem::replace(&mut index.footprints[actor.id.index()].center, end);
            if start.distance_squared(end) > DRIFT * DRIFT {
                index.bodies.add(actor.id.index(), actor.team(), ground_of(actor, kind));
            }
        }
    }

    pub(super) fn footprint(&self, id: ActorId) -> Footprint {
        Footprint { center: self.placement(id).ground(), radius: self.solid_radius(id) }
    }

    /// Finds this millisecond's contacts. All are found before the caller sees any, so two at once both land.
    pub(super) fn sweep(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Over;
        let mut due = std::mem::take(&mut self.index.due);
        self.index.sweeps.take_due(self.clock.now_ms, &mut due);
        for &attacker in &due {
            self.sweep_attack(attacker, terrain);
        }
        self.index.due = due;
    }

    /// Sweeps one attack against the enemies that it can reach in this grid step, and says when to sweep it again.
    fn sweep_attack(&mut self, attacker: usize, terrain: &dyn Terrain) {
        let now_ms = self.clock.now_ms;
        let left_ms = GRID_MS - now_ms % GRID_MS;
        let actor = &self.actors[attacker];
        let Some(attack) = actor.live_attack(self.kinds[attacker].phase_or_first(actor.phase)) else { return };
        let index = &mut self.index;
        index.found.clear();
        for circle in actor.ground_reached(&attack.contact, now_ms, left_ms) {
            index.attacks.add(attacker, actor.team(), circle);
            index.bodies.visit(circle, Some(actor.team()), |enemy| index.found.push(enemy));
        }
        put_in_order(&mut index.found);
        let enemies = index.found.iter().map(|&enemy| {
            let other = &self.actors[enemy];
            (other, self.kinds[enemy].phase_or_first(other.phase))
        });
        let outcome = actor.sweep(&attack.contact, enemies, terrain, now_ms);
        index.sweeps.set(attacker, Some(now_ms + (outcome.clear_ms as i64).clamp(1, left_ms)));
        self.actors[attacker].land(outcome, &mut self.clock);
    }

    /// Moves the clock to the next millisecond at which anything can happen.
    pub(super) fn pass_time(&mut self, until_ms: i64) {
        let next_sweep_ms = self.index.sweeps.next_ms().map(|due_ms| due_ms.max(self.clock.now_ms + 1));
        let next_ms = next_sweep_ms.into_iter().chain(self.index.edges.next_ms()).fold(until_ms, i64::min);
        self.move_clock_toward(next_ms);
        let mut due = std::mem::take(&mut self.index.due);
        self.index.edges.take_due(self.clock.now_ms, &mut due);
        for &index in &due {
            self.cross_due_edges(index);
            self.note_change(index);
        }
        self.index.due = due;
    }

    /// Moves the clock to `next_ms`, or to the end of the grid step if that comes first and anyone is astir.
    pub(super) fn move_clock_toward(&mut self, next_ms: i64) {
        let next_grid_ms = self.clock.now_ms - self.clock.now_ms % GRID_MS + GRID_MS;
        self.stage = Stage::Deciding;
        if self.is_quiet || next_ms < next_grid_ms {
            self.clock.now_ms = next_ms;
            return;
        }
        self.clock.now_ms = next_grid_ms;
        for actor in &mut self.actors {
            actor.stride.arrive();
        }
    }

    /// Ends the turns of an actor's statuses, and then its span, if their time is now.
    pub(super) fn cross_due_edges(&mut self, index: usize) {
        let now_ms = self.clock.now_ms;
        let actor = &mut self.actors[index];
        let monster = self.kinds[index].phase_or_first(actor.phase);
        if Some(now_ms) == actor.upkeep_ms() {
            actor.keep_up(monster, &mut self.clock);
            self.is_quiet = false;
        }
        if Some(now_ms) == actor.edge_ms() {
            let ended = *actor.span();
            actor.cross_edge(monster, &mut self.clock);
            self.is_quiet = false;
            self.follow_edge(ActorId(index), ended);
        }
    }

    /// Does what a move does at the end of one of its spans: an action takes effect, or an attack leaves its hazard.
    fn follow_edge(&mut self, id: ActorId, ended: Span) {
        let actor = &mut self.actors[id.index()];
        let monster = self.kinds[id.index()].phase_or_first(actor.phase);
        match (ended.state, ended.play) {
            _ if self.is_staged => {}
            (State::Windup, Some(MoveIndex::Action(index))) if actor.state() == State::Attack => {
                let action = &monster.actions[index];
                for status in monster.statuses_named(&action.grants) {
                    actor.inflict(status, monster, &mut self.clock);
                }
                if !action.summons.is_empty() {
                    actor.report(&mut self.clock, EventKind::Summons { action: index });
                }
            }
            (State::Attack, Some(MoveIndex::Attack(index))) => self.leave_hazard(id, index),
            _ => {}
        }
    }
}

fn is_at_rest(actor: &Actor) -> bool {
    let waits = actor.spawn.control == Control::Commanded || actor.mind.is_resting() || !actor.is_alive();
    waits && actor.stride.is_still() && actor.stays_put()
}
