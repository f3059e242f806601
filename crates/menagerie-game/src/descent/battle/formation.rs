//! Two lines that face each other, and a mark in them for each fighter.

use glam::Vec2;
use monster_runtime::{Placement, Terrain};
use serde::{Deserialize, Serialize};

/// Metres from the middle to the front of each line.
const FRONT: f32 = 1.1;
/// Metres between neighbours' bodies.
const ELBOW_ROOM: f32 = 0.55;
/// Places are tried this many metres apart, so many to each side and so many back.
const PITCH: f32 = 0.25;
const SIDEWAYS: i32 = 12;
const BACK: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    pub middle: Vec2,
    /// From the heroes to the foes, of length 1.
    pub toward_foes: Vec2,
}

impl Formation {
    /// The foes face +Z.
    pub const OPEN: Self = Self { middle: Vec2::ZERO, toward_foes: Vec2::NEG_Y };

    /// The place nearest the middle of its line that is clear of walls and of the `taken` marks, each with its radius.
    pub(super) fn mark(self, is_hero: bool, radius: f32, taken: &[(Vec2, f32)], terrain: &dyn Terrain) -> Placement {
        let back = if is_hero { -self.toward_foes } else { self.toward_foes };
        let front = self.middle + back * (FRONT + radius);
        let sideways = || (0..=2 * SIDEWAYS).map(|it| if it % 2 == 1 { (it + 1) / 2 } else { -it / 2 });
        let mut places = (0..BACK).flat_map(|row| {
            sideways().map(move |side| front + (back * row as f32 + back.perp() * side as f32) * PITCH)
        });
        let is_clear = |at: &Vec2| {
            taken.iter().all(|&(other, size)| at.distance(other) >= radius + size + ELBOW_ROOM)
                && terrain.wall_between(self.middle, *at).is_none()
                && terrain.step(*at, *at, radius) == *at
        };
        let at = places.find(is_clear).unwrap_or(self.middle);
        Placement::facing(at, at - back)
    }
}
