//! Works out what a driven monster knows of the other actors.

use glam::Vec2;
use monster_definition::{Behavior, BehaviorKind, MonsterDefinition};

use super::cells::{Cells, Circle};
use super::{Actor, ActorId, Team, Terrain};

/// A monster looks first within this many metres, and then twice as far each time, so that a keen eye costs little in a crowd.
const FIRST_LOOK: f32 = 10.0;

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

/// How many actors are alive, in all and in each team.
pub(super) struct Census {
    all: u32,
    by_team: [u32; 1 << u8::BITS],
}

/// All that can be perceived on one grid step.
pub(super) struct Field<'a> {
    pub actors: &'a [Actor],
    /// Where the living stand.
    pub sights: &'a Cells,
    pub census: &'a Census,
    pub terrain: &'a dyn Terrain,
    pub now_ms: i64,
}

impl Default for Census {
    fn default() -> Self {
        Self { all: 0, by_team: [0; _] }
    }
}

impl Census {
    pub fn count(&mut self, team: Team) {
        self.all += 1;
        self.by_team[usize::from(team.0)] += 1;
    }
}

impl Field<'_> {
    fn sighting(&self, from: Vec2, other: &Actor) -> Sighting {
        let at = other.stride.placement_at(self.now_ms, 0.0).ground();
        Sighting { id: other.id, at, distance: at.distance(from) }
    }

    /// The nearest enemy of a team that can be seen from a point. Of two that are as near, it is the one spawned first.
    fn nearest_enemy(&self, team: Team, around: Circle) -> Option<Sighting> {
        let mut nearest: Option<Sighting> = None;
        self.sights.visit(around, Some(team), |enemy| {
            let seen = self.sighting(around.center, &self.actors[enemy]);
            let is_nearer = nearest.is_none_or(|best| (seen.distance, seen.id) < (best.distance, best.id));
            if seen.distance <= around.radius
                && is_nearer
                && self.terrain.wall_between(around.center, seen.at).is_none()
            {
                nearest = Some(seen);
            }
        });
        nearest
    }
}

impl Actor {
    /// The monster's behaviour if it is lying in ambush, and otherwise `None`.
    pub(super) fn ambush<'a>(&self, monster: &'a MonsterDefinition) -> Option<&'a Behavior> {
        monster.behavior.as_ref().filter(|behavior| behavior.kind == BehaviorKind::Ambush && self.mind.is_resting())
    }

    /// The metres within which it notices an enemy.
    pub(super) fn notices_within(&self, monster: &MonsterDefinition) -> f32 {
        self.ambush(monster).and_then(|ambush| ambush.wake_distance).unwrap_or(monster.stats.notices_within())
    }

    pub(super) fn perceive(&self, monster: &MonsterDefinition, field: &Field<'_>) -> Perception {
        let here = self.stride.placement_at(field.now_ms, 0.0).ground();
        let target = self.target.and_then(|target| field.actors.get(target.index()));
        let tracked = target.filter(|target| self.is_enemy(target)).map(|target| field.sighting(here, target));
        let tracked = tracked.filter(|seen| field.terrain.wall_between(here, seen.at).is_none());
        let team = field.census.by_team[usize::from(self.team().0)];
        Perception {
            foe: tracked.or_else(|| self.look_around(here, self.notices_within(monster), field)),
            allies: team - 1,
            enemies: field.census.all - team,
        }
    }

    fn look_around(&self, center: Vec2, furthest: f32, field: &Field<'_>) -> Option<Sighting> {
        let mut radius = furthest.min(FIRST_LOOK);
        loop {
            let nearest = field.nearest_enemy(self.team(), Circle { center, radius });
            if nearest.is_some() || radius >= furthest {
                return nearest;
            }
            radius = furthest.min(2.0 * radius);
        }
    }
}
