//! Places the hazards that attacks leave on the floor.

use glam::{Vec2, Vec3, Vec3Swizzles};
use monster_definition::contract::TURN_MS;
use monster_definition::{Attack, MonsterDefinition, State, limits};
use serde::{Deserialize, Serialize};

use crate::{Placement, Solid, Timeline};

/// A monster has at most this many hazards on the floor. A further one takes the place of the oldest.
pub const MOST_HAZARDS: usize = 4;
/// A hazard's volume is this many metres high, for showing.
const DEPTH: f32 = 0.06;

/// A hazard that lies on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// Its middle, along the world's x and z.
    pub center: Vec2,
    /// Its radius, in metres.
    pub radius: f32,
    /// The sRGB colour of the first status that it inflicts.
    pub color: [u8; 3],
    /// When it appeared.
    pub since_ms: i64,
    /// When it is gone, in real time.
    pub until_ms: i64,
}

impl Patch {
    /// The patch that an attack leaves around `center` at `now_ms`. It is `None` if the attack has no hazard.
    pub fn left_by(monster: &MonsterDefinition, attack: &Attack, center: Vec2, now_ms: i64) -> Option<Self> {
        let hazard = attack.hazard.as_ref()?;
        let color = monster.statuses_named(&hazard.inflicts).next()?.rgb();
        let until_ms = now_ms + i64::from(hazard.turns) * TURN_MS;
        Some(Self { center, radius: hazard.radius, color, since_ms: now_ms, until_ms })
    }

    /// Whether someone whose root is at this point of the ground stands in it.
    pub fn holds(&self, ground: Vec2) -> bool {
        self.center.distance(ground) <= self.radius
    }

    /// The space that it fills: a ring with no hole.
    pub fn solid(&self) -> Solid {
        let center = Vec3::new(self.center.x, DEPTH / 2.0, self.center.y);
        Solid::Ring { center, radius: self.radius / 2.0, width: self.radius, height: DEPTH }
    }
}

impl Timeline {
    /// The hazards that lie on the floor at a time, oldest first, for a monster at `placement` that hits nobody.
    pub fn hazards(&self, elapsed_ms: i64, placement: Placement) -> Vec<Patch> {
        let monster = self.monster();
        if monster.attacks.iter().all(|attack| attack.hazard.is_none()) {
            return Vec::new();
        }
        // What came before a reset is gone.
        let remembered_ms = self.moment(elapsed_ms).clock_ms.min(i64::from(limits::HAZARD_TURNS) * TURN_MS);
        let mut patches = Vec::new();
        for edge in self.edges(elapsed_ms.saturating_sub(remembered_ms), elapsed_ms) {
            let Some(span) = self.spans().get(edge.entered.phase_index) else { continue };
            let Some(attack) = monster.attack(span.play).filter(|_| span.state == State::Recover) else { continue };
            let lunge = attack.lunge.unwrap_or_default();
            let ahead = if attack.contact.is_let_go() { lunge.startup } else { lunge.active };
            let center = placement.to_world(attack.contact.point_at(1.0) + Vec3::Z * ahead).xz();
            patches.extend(Patch::left_by(monster, attack, center, edge.at_ms));
        }
        patches.retain(|patch| elapsed_ms < patch.until_ms);
        patches.split_off(patches.len().saturating_sub(MOST_HAZARDS))
    }
}
