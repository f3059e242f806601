//! Defines [`Arena`], which holds the actors of one fight and moves them through time.

mod hazards;
mod summons;

use glam::Vec2;
use monster_definition::{Layer, MonsterDefinition, MoveIndex, State};
use serde::{Deserialize, Serialize};

use self::hazards::LiveHazard;
use super::actor::Clock;
use super::motion::{Footprint, Surroundings};
use super::{Actor, ActorId, Command, Control, Event, EventKind, Kind, Refusal, Spawn, Terrain};
use crate::{LATEST_MS, Moment, Placement, Span, Volume, contact_solid};

/// Decisions and motion fall on multiples of this. Span edges, contacts and commands keep their exact millisecond.
pub const GRID_MS: i64 = 20;

/// What comes next in the current millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    /// Actors decide and plan their motion, if the millisecond is on the grid.
    #[default]
    Deciding,
    /// Attacks are swept for contacts.
    Sweeping,
    /// The millisecond is done, and the clock moves on.
    Over,
}

/// The actors of one fight, and their clock. It takes [`Command`]s and answers with [`Event`]s.
///
/// Serialising it gives all of its state but the kinds; [`with_kinds`](Self::with_kinds) puts those back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Arena {
    /// Each actor's kind, by its index.
    #[serde(skip)]
    kinds: Vec<Kind>,
    actors: Vec<Actor>,
    clock: Clock,
    stage: Stage,
    /// True if the last grid step changed nothing, so that none will until a span ends or a command comes.
    is_quiet: bool,
    /// True in an arena for taking turns.
    is_staged: bool,
    hazards: Vec<LiveHazard>,
    /// No blow can meet anything before this, unless a grid step, an edge or a command comes first. It only spares
    /// work, so it is no part of the state.
    #[serde(skip)]
    next_sweep_ms: i64,
    /// A buffer that each grid step reuses, to save allocating. It is empty between steps.
    #[serde(skip)]
    bodies: Vec<Footprint>,
}

impl Arena {
    /// An arena for taking turns: an actor is blocked by its target's body alone, so no bystander is ever in its way.
    /// Its moves leave no hazard and grant no status, since those last for turns that only the game can count.
    pub fn staged() -> Self {
        Self { is_staged: true, ..Self::default() }
    }

    /// Makes the arena look at every actor again, after something has changed from outside.
    fn wake(&mut self) {
        self.is_quiet = false;
        self.next_sweep_ms = 0;
    }

    /// Completes a deserialised arena. `None` unless there is one kind for each actor, in the order of spawning. Those
    /// that [`summon`](Self::summon) brought in may all be left out.
    pub fn with_kinds(self, kinds: Vec<Kind>) -> Option<Self> {
        if kinds.len() == self.actors.len() {
            return Some(Self { kinds, ..self });
        }
        let mut given = kinds.into_iter();
        let mut kinds: Vec<Kind> = Vec::new();
        for actor in &self.actors {
            kinds.push(match &actor.summoned {
                Some(summoned) => kinds.get(summoned.by.index())?.find_summoned(&summoned.monster)?.clone(),
                None => given.next()?,
            });
        }
        given.next().is_none().then_some(Self { kinds, ..self })
    }

    /// Adds an actor now: idle, at full health and in phase 0. Nothing checks that its place is free.
    pub fn spawn(&mut self, kind: &Kind, spawn: Spawn) -> ActorId {
        let id = ActorId(self.actors.len());
        self.actors.push(Actor::new(id, spawn, kind.phase_or_first(0), self.clock.now_ms));
        self.kinds.push(kind.clone());
        self.wake();
        id
    }

    /// Puts a new actor in the place of one that is no longer needed, such as a corpse, under the same ID.
    pub fn replace(&mut self, id: ActorId, kind: &Kind, spawn: Spawn) {
        for (actor, kind) in self.actors.iter_mut().zip(&self.kinds) {
            if actor.target == Some(id) {
                actor.lose_target(kind.phase_or_first(actor.phase), &mut self.clock);
            }
        }
        self.actors[id.index()] = Actor::new(id, spawn, kind.phase_or_first(0), self.clock.now_ms);
        self.kinds[id.index()] = kind.clone();
        self.wake();
    }

    /// The arena's clock, from 0. Only [`next_event`](Self::next_event) and [`advance_to`](Self::advance_to) move it.
    pub fn now_ms(&self) -> i64 {
        self.clock.now_ms
    }

    /// Every actor, by [`ActorId::index`]. The defeated stay in the list.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// The actor with this ID.
    ///
    /// # Panics
    /// This and the other readers may panic on an ID from another arena.
    pub fn actor(&self, id: ActorId) -> &Actor {
        &self.actors[id.index()]
    }

    /// The actor's definition, with its phase laid over it.
    pub fn definition(&self, id: ActorId) -> &MonsterDefinition {
        self.kinds[id.index()].phase_or_first(self.actor(id).phase)
    }

    /// What the actor was spawned from, with all of its phases.
    pub fn kind(&self, id: ActorId) -> &Kind {
        &self.kinds[id.index()]
    }

    /// The radius in metres with which the actor blocks others, or 0 if it blocks nobody.
    pub fn solid_radius(&self, id: ActorId) -> f32 {
        let actor = self.actor(id);
        if actor.is_tangible { self.kinds[id.index()].solid_radius(actor.phase, actor.state()) } else { 0.0 }
    }

    /// Where the actor stands now, with any lunge counted in.
    pub fn placement(&self, id: ActorId) -> Placement {
        self.actor(id).stride.placement_at(self.clock.now_ms, 0.0)
    }

    /// All that a view needs to pose the actor.
    pub fn moment(&self, id: ActorId) -> Moment {
        self.actor(id).moment(self.definition(id), self.clock.now_ms)
    }

    /// Every volume of the actor that is on: the very ones that contacts are worked out from.
    pub fn volumes(&self, id: ActorId) -> impl Iterator<Item = Volume<'_>> {
        let actor = self.actor(id);
        let monster = self.definition(id);
        let root = self.placement(id);
        let bearing = actor.bearing(self.clock.now_ms, 0.0);
        let contacts = self.contact_roots(id).filter_map(move |root| {
            let attack = monster.attack(bearing.play)?;
            let solid = contact_solid(&attack.contact, bearing.progress, root);
            Some(Volume { layer: Layer::Attack, part: attack.id.as_str(), solid })
        });
        Layer::ALL.iter().flat_map(move |&layer| bearing.colliders(monster, layer, root)).chain(contacts)
    }

    /// The root of each contact volume of the actor that is on. There is one for each projectile that is still flying.
    pub fn contact_roots(&self, id: ActorId) -> impl Iterator<Item = Placement> {
        let actor = self.actor(id);
        let attack = actor.live_attack(self.definition(id));
        attack.into_iter().flat_map(move |attack| actor.contact_roots(&attack.contact, self.clock.now_ms))
    }

    /// Gives an actor a command. A refused command changes nothing. Any events come from the next call for events.
    pub fn command(&mut self, id: ActorId, command: Command) -> Result<(), Refusal> {
        self.require_actor(id)?;
        if let Command::Target(Some(target)) = command {
            self.require_actor(target)?;
        }
        self.actors[id.index()].obey(command, &self.kinds[id.index()], &mut self.clock)?;
        self.wake();
        Ok(())
    }

    fn require_actor(&self, id: ActorId) -> Result<(), Refusal> {
        if id.index() < self.actors.len() { Ok(()) } else { Err(Refusal::NoSuchActor(id.index())) }
    }

    /// Makes a noise. Driven monsters within `radius` metres come to look, unless they are fighting or lying in ambush.
    /// Walls do not stop sound.
    pub fn noise(&mut self, at: Vec2, radius: f32) {
        for (actor, kind) in self.actors.iter_mut().zip(&self.kinds) {
            let listens = actor.spawn.control == Control::Driven
                && actor.is_alive()
                && actor.ambush(kind.phase_or_first(actor.phase)).is_none();
            if listens && actor.stride.placement_at(self.clock.now_ms, 0.0).ground().distance(at) <= radius {
                actor.hear(at, &mut self.clock);
                self.is_quiet = false;
            }
        }
    }

    /// Runs until the next event, or until `until_ms` if there is none before. The clock then stands at the event, so
    /// a command given in answer lands on the same millisecond whatever the caller's step.
    pub fn next_event(&mut self, until_ms: i64, terrain: &dyn Terrain) -> Option<Event> {
        let until_ms = until_ms.min(LATEST_MS);
        while self.clock.events.is_empty() && self.clock.now_ms < until_ms {
            match self.stage {
                Stage::Deciding => self.decide(terrain),
                Stage::Sweeping => self.sweep(terrain),
                Stage::Over => self.pass_time(until_ms),
            }
        }
        self.clock.events.pop_front()
    }

    /// Runs to a time and gives every event on the way, for a caller that answers none of them.
    pub fn advance_to(&mut self, until_ms: i64, terrain: &dyn Terrain) -> Vec<Event> {
        std::iter::from_fn(|| self.next_event(until_ms, terrain)).collect()
    }

    /// On a grid step, lets each driven actor decide what to do, and then plans everyone's motion.
    fn decide(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Sweeping;
        let now_ms = self.clock.now_ms;
        if now_ms % GRID_MS != 0 || self.is_quiet {
            return;
        }
        self.dismiss_orphans();
        self.tend_hazards();
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            let monster = self.definition(actor.id);
            if actor.spawn.control == Control::Driven && actor.is_alive() {
                let seen = actor.perceive(monster, &self.actors, terrain, now_ms);
                self.actors[index].drive(seen, &self.kinds[index], &mut self.clock);
            } else if actor.target.is_some_and(|target| !self.actor(target).is_alive()) {
                let monster = self.kinds[index].phase_or_first(actor.phase);
                self.actors[index].lose_target(monster, &mut self.clock);
            }
        }
        self.plan_motion(terrain);
        self.is_quiet = self.clock.events.is_empty() && self.hazards.is_empty() && self.actors.iter().all(is_at_rest);
    }

    /// Plans the actors' strides in order, each around the places where those before it will stand.
    fn plan_motion(&mut self, terrain: &dyn Terrain) {
        let mut bodies = std::mem::take(&mut self.bodies);
        for actor in &self.actors {
            bodies.push(Footprint { center: self.placement(actor.id).ground(), radius: self.solid_radius(actor.id) });
        }
        for (actor, kind) in self.actors.iter_mut().zip(&self.kinds) {
            if actor.has_nothing_to_plan() {
                continue;
            }
            let around = Surroundings { terrain, bodies: &bodies, only_target_blocks: self.is_staged };
            let end = actor.plan_stride(kind.phase_or_first(actor.phase), &around, &mut self.clock);
            bodies[actor.id.index()].center = end;
        }
        bodies.clear();
        self.bodies = bodies;
    }

    /// Finds this millisecond's contacts. All are found before the caller sees any, so two at once both land.
    fn sweep(&mut self, terrain: &dyn Terrain) {
        self.stage = Stage::Over;
        self.next_sweep_ms = LATEST_MS;
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            if let Some(attack) = actor.live_attack(self.definition(actor.id)) {
                let others = self.actors.iter().map(|other| (other, self.definition(other.id)));
                let outcome = actor.sweep(&attack.contact, others, terrain, self.clock.now_ms);
                self.next_sweep_ms = self.next_sweep_ms.min(self.clock.now_ms.saturating_add(outcome.clear_ms as i64));
                self.actors[index].land(outcome, &mut self.clock);
            }
        }
    }

    /// Moves the clock to the next millisecond at which anything can happen.
    fn pass_time(&mut self, until_ms: i64) {
        let now_ms = self.clock.now_ms;
        let due = self.actors.iter().flat_map(|actor| [actor.edge_ms(), actor.upkeep_ms()]);
        let mut next_ms = due.flatten().fold(until_ms, i64::min);
        if self.actors.iter().any(|actor| actor.live_attack(self.definition(actor.id)).is_some()) {
            next_ms = next_ms.min(self.next_sweep_ms.max(now_ms + 1));
        }
        let next_grid_ms = now_ms - now_ms % GRID_MS + GRID_MS;
        if !self.is_quiet {
            next_ms = next_ms.min(next_grid_ms);
        }
        let ends_grid_step = !self.is_quiet && next_ms == next_grid_ms;
        self.clock.now_ms = next_ms;
        self.stage = Stage::Deciding;
        for index in 0..self.actors.len() {
            let actor = &mut self.actors[index];
            let monster = self.kinds[index].phase_or_first(actor.phase);
            if ends_grid_step {
                actor.stride.arrive();
            }
            if Some(next_ms) == actor.upkeep_ms() {
                actor.keep_up(monster, &mut self.clock);
                self.is_quiet = false;
            }
            if Some(next_ms) == actor.edge_ms() {
                let ended = *actor.span();
                actor.cross_edge(monster, &mut self.clock);
                self.is_quiet = false;
                self.follow_edge(ActorId(index), ended);
            }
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
