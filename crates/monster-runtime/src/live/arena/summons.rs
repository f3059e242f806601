//! Brings summoned monsters into an arena, and ends them with their summoner.

use std::f32::consts::TAU;

use glam::Vec2;
use monster_definition::MonsterId;

use super::Arena;
use crate::live::actor::Summoned;
use crate::live::cells::Circle;
use crate::live::{Actor, ActorId, Kind, Spawn, Terrain};
use crate::{Placement, heading};

/// Places are tried in this many directions around a summoner, on this many circles.
const DIRECTIONS: u32 = 12;
const CIRCLES: u32 = 3;
/// A summoned monster appears this many metres clear of other bodies.
const ELBOW_ROOM: f32 = 0.2;

impl Arena {
    /// Brings in the monsters of an actor's action of this index, as far as their caps allow, and returns them. They
    /// are of its team and under its kind of control. One may take the ID of an earlier one whose fall is over.
    pub fn summon(&mut self, summoner: ActorId, action: usize, terrain: &dyn Terrain) -> Vec<ActorId> {
        let summoner_kind = self.kind(summoner).clone();
        let summons = summoner_kind.definition().actions.get(action).map_or(&[][..], |action| &action.summons);
        let mut called = Vec::new();
        for summon in summons {
            let Some(kind) = summoner_kind.find_summoned(&summon.monster) else { continue };
            let alive = self.summoned_by(summoner, &summon.monster).filter(|actor| actor.is_alive()).count() as u32;
            for _ in 0..summon.count.min(summon.most_alive().saturating_sub(alive)) {
                called.push(self.call(summoner, kind, terrain));
            }
        }
        called
    }

    fn summoned_by(&self, summoner: ActorId, monster: &MonsterId) -> impl Iterator<Item = &Actor> {
        let is_its_own = move |summoned: &Summoned| summoned.by == summoner && summoned.monster == *monster;
        let ever_summoned = self.index.ties[summoner.index()].summoned.iter().map(|&index| &self.actors[index]);
        ever_summoned.filter(move |actor| actor.summoned.as_ref().is_some_and(is_its_own))
    }

    fn call(&mut self, summoner: ActorId, kind: &Kind, terrain: &dyn Terrain) -> ActorId {
        let monster = kind.definition().id.clone();
        let ground = self.free_ground_by(summoner, kind.definition().locomotion.radius, terrain);
        let placement = Placement::on_ground(ground, self.placement(summoner).yaw);
        let spawn = Spawn { placement, ..self.actor(summoner).spawn };
        let is_gone = |actor: &&Actor| !actor.is_alive() && actor.span().end_ms() <= self.clock.now_ms;
        let corpse = self.summoned_by(summoner, &monster).find(is_gone).map(Actor::id);
        let id = match corpse {
            Some(id) => {
                self.replace(id, kind, spawn);
                id
            }
            None => self.spawn(kind, spawn),
        };
        let target = self.actor(summoner).target;
        let actor = &mut self.actors[id.index()];
        actor.summoned = Some(Summoned { by: summoner, monster });
        actor.target = target;
        self.note_summoning(summoner, id.index());
        self.note_change(id.index());
        id
    }

    /// The nearest place to a summoner's side that is clear of walls and bodies, or else its own.
    fn free_ground_by(&self, summoner: ActorId, radius: f32, terrain: &dyn Terrain) -> Vec2 {
        let here = self.placement(summoner);
        let nearest = self.definition(summoner).locomotion.radius + radius + 2.0 * ELBOW_ROOM;
        let mut places = (0..CIRCLES * DIRECTIONS).map(|number| {
            // Its two sides are tried in turn, starting from straight out.
            let turns = 0.25 + (number % 2) as f32 / 2.0 + (number % DIRECTIONS / 2) as f32 / DIRECTIONS as f32;
            here.ground() + heading(here.yaw + turns * TAU) * (nearest + (number / DIRECTIONS) as f32 * 2.0 * radius)
        });
        let is_clear = |&at: &Vec2| {
            let mut is_apart = true;
            self.index.bodies.visit(Circle { center: at, radius: radius + ELBOW_ROOM }, None, |other| {
                let body = self.footprint(ActorId(other));
                is_apart &= body.radius == 0.0 || body.center.distance(at) >= body.radius + radius + ELBOW_ROOM;
            });
            is_apart && terrain.wall_between(here.ground(), at).is_none() && terrain.step(at, at, radius) == at
        };
        places.find(is_clear).unwrap_or(here.ground())
    }

    /// Fells each summoned monster whose summoner has fallen.
    pub(super) fn dismiss_orphans(&mut self) {
        for index in 0..self.actors.len() {
            let actor = &self.actors[index];
            if actor.is_alive() && actor.summoner().is_some_and(|summoner| !self.actor(summoner).is_alive()) {
                let monster = self.kinds[index].phase_or_first(actor.phase);
                self.actors[index].health = 0;
                self.actors[index].defeat(monster, &mut self.clock);
            }
        }
    }
}
