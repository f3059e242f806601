//! Defines [`Arena`], which holds the actors of one fight and moves them through time.

mod hazards;
mod index;
#[cfg(test)]
mod plain;
mod step;
mod summons;

use glam::Vec2;
use monster_definition::{Layer, MonsterDefinition};
use serde::{Deserialize, Serialize};

use self::hazards::Hazards;
use self::index::Index;
use super::actor::Clock;
use super::cells::Circle;
use super::{Actor, ActorId, Command, Event, Kind, Refusal, Spawn, Terrain};
use crate::{LATEST_MS, Moment, Placement, Volume, contact_solid};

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
    hazards: Hazards,
    #[serde(skip)]
    index: Index,
}

impl Arena {
    /// An arena for taking turns: an actor is blocked by its target's body alone, so no bystander is ever in its way.
    /// Its moves leave no hazard and grant no status, since those last for turns that only the game can count.
    pub fn staged() -> Self {
        Self { is_staged: true, ..Self::default() }
    }

    /// Completes a deserialised arena. `None` unless there is one kind for each actor, in the order of spawning. Those
    /// that [`summon`](Self::summon) brought in may all be left out.
    pub fn with_kinds(self, kinds: Vec<Kind>) -> Option<Self> {
        let kinds = if kinds.len() == self.actors.len() { kinds } else { self.add_summoned_kinds(kinds)? };
        let mut arena = Self { kinds, index: Index::default(), ..self };
        arena.index_newcomers();
        arena.hazards.link();
        Some(arena)
    }

    fn add_summoned_kinds(&self, given: Vec<Kind>) -> Option<Vec<Kind>> {
        let mut given = given.into_iter();
        let mut kinds: Vec<Kind> = Vec::new();
        for actor in &self.actors {
            kinds.push(match &actor.summoned {
                Some(summoned) => kinds.get(summoned.by.index())?.find_summoned(&summoned.monster)?.clone(),
                None => given.next()?,
            });
        }
        given.next().is_none().then_some(kinds)
    }

    /// Adds an actor now: idle, at full health and in phase 0. Nothing checks that its place is free.
    pub fn spawn(&mut self, kind: &Kind, spawn: Spawn) -> ActorId {
        let id = ActorId(self.actors.len());
        self.actors.push(Actor::new(id, spawn, kind.phase_or_first(0), self.clock.now_ms));
        self.kinds.push(kind.clone());
        self.is_quiet = false;
        self.index_newcomers();
        id
    }

    /// Puts a new actor in the place of one that is no longer needed, such as a corpse, under the same ID.
    pub fn replace(&mut self, id: ActorId, kind: &Kind, spawn: Spawn) {
        for index in 0..self.actors.len() {
            if self.index.ties[id.index()].pursuers == 0 {
                break;
            }
            let actor = &mut self.actors[index];
            if actor.target == Some(id) {
                actor.lose_target(self.kinds[index].phase_or_first(actor.phase), &mut self.clock);
                self.note_change(index);
            }
        }
        self.actors[id.index()] = Actor::new(id, spawn, kind.phase_or_first(0), self.clock.now_ms);
        self.kinds[id.index()] = kind.clone();
        self.is_quiet = false;
        self.note_move(id.index());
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
        let is_a_move = matches!(command, Command::Place(_) | Command::Reset);
        self.actors[id.index()].obey(command, &self.kinds[id.index()], &mut self.clock)?;
        self.is_quiet = false;
        if is_a_move {
            self.note_move(id.index());
        } else {
            self.note_change(id.index());
        }
        Ok(())
    }

    fn require_actor(&self, id: ActorId) -> Result<(), Refusal> {
        if id.index() < self.actors.len() { Ok(()) } else { Err(Refusal::NoSuchActor(id.index())) }
    }

    /// Makes a noise. Driven monsters within `radius` metres come to look, unless they are fighting or lying in ambush.
    /// Walls do not stop sound.
    pub fn noise(&mut self, at: Vec2, radius: f32) {
        self.index.bodies.find(Circle { center: at, radius }, None, &mut self.index.found);
        for &index in &self.index.found {
            let actor = &mut self.actors[index];
            let listens = actor.is_driven() && actor.ambush(self.kinds[index].phase_or_first(actor.phase)).is_none();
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
}
