//! What a driven monster knows of the others.

use glam::Vec2;
use monster_definition::{Behavior, BehaviorKind, MonsterDefinition};

use super::{Actor, ActorId, Terrain};

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub id: ActorId,
    pub at: Vec2,
    pub distance: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Perception {
    /// Its target while that stays in sight, at any distance; otherwise the nearest enemy that it can notice.
    pub foe: Option<Sighting>,
    pub allies: u32,
    pub enemies: u32,
}

impl Actor {
    /// Its behaviour, while it lies in wait.
    pub(super) fn ambush<'a>(&self, monster: &'a MonsterDefinition) -> Option<&'a Behavior> {
        monster.behavior.as_ref().filter(|it| it.kind == BehaviorKind::Ambush && self.mind.is_resting())
    }

    pub(super) fn perceive(
        &self,
        monster: &MonsterDefinition,
        all: &[Actor],
        terrain: &dyn Terrain,
        now_ms: i64,
    ) -> Perception {
        let place = |actor: &Actor| actor.stride.placement_at(now_ms, 0.0).ground();
        let sighting = |it: &Actor| Sighting { id: it.id, at: place(it), distance: place(it).distance(place(self)) };
        let in_sight = |it: &Sighting| terrain.wall_between(place(self), it.at).is_none();
        let radius = self.ambush(monster).and_then(|it| it.wake_distance).unwrap_or(monster.stats.notices_within());
        let enemies = || all.iter().filter(|other| self.is_enemy(other));
        let tracked = enemies().filter(|it| Some(it.id) == self.target).map(sighting).find(in_sight);
        let noticed = || enemies().map(sighting).filter(|it| it.distance <= radius).filter(in_sight);
        Perception {
            foe: tracked.or_else(|| noticed().min_by(|a, b| a.distance.total_cmp(&b.distance))),
            allies: all.iter().filter(|it| it.id != self.id && it.team() == self.team() && it.is_alive()).count()
                as u32,
            enemies: enemies().count() as u32,
        }
    }
}
