//! Works out what a driven monster knows of the other actors.

use glam::Vec2;
use monster_definition::{Behavior, BehaviorKind, MonsterDefinition};

use super::{Actor, ActorId, Terrain};

/// An enemy that a monster can see, with its point of the ground and its distance in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub id: ActorId,
    pub at: Vec2,
    pub distance: f32,
}

/// What a monster knows on one grid step. The counts are of living actors, whether in sight or not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Perception {
    /// Its target while that stays in sight, at any distance; otherwise the nearest enemy that it can notice.
    pub foe: Option<Sighting>,
    pub allies: u32,
    pub enemies: u32,
}

impl Actor {
    /// The monster's behaviour if it is lying in ambush, and otherwise `None`.
    pub(super) fn ambush<'a>(&self, monster: &'a MonsterDefinition) -> Option<&'a Behavior> {
        monster.behavior.as_ref().filter(|behavior| behavior.kind == BehaviorKind::Ambush && self.mind.is_resting())
    }

    pub(super) fn perceive(
        &self,
        monster: &MonsterDefinition,
        all: &[Actor],
        terrain: &dyn Terrain,
        now_ms: i64,
    ) -> Perception {
        let place = |actor: &Actor| actor.stride.placement_at(now_ms, 0.0).ground();
        let sighting =
            |other: &Actor| Sighting { id: other.id, at: place(other), distance: place(other).distance(place(self)) };
        let in_sight = |seen: &Sighting| terrain.wall_between(place(self), seen.at).is_none();
        let radius =
            self.ambush(monster).and_then(|ambush| ambush.wake_distance).unwrap_or(monster.stats.notices_within());
        let enemies = || all.iter().filter(|other| self.is_enemy(other));
        let tracked = enemies().filter(|enemy| Some(enemy.id) == self.target).map(sighting).find(in_sight);
        let noticed = || enemies().map(sighting).filter(|seen| seen.distance <= radius).filter(in_sight);
        let is_ally = |other: &&Actor| other.id != self.id && other.team() == self.team() && other.is_alive();
        Perception {
            foe: tracked.or_else(|| noticed().min_by(|a, b| a.distance.total_cmp(&b.distance))),
            allies: all.iter().filter(is_ally).count() as u32,
            enemies: enemies().count() as u32,
        }
    }
}
