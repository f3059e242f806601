//! Two lines that face each other, and a mark in them for each fighter.

use glam::{IVec2, Vec2};
use monster_runtime::{Placement, Terrain};
use serde::{Deserialize, Serialize};

use crate::Grid;

/// Metres from the middle to the front of each line.
const FRONT: f32 = 1.1;
/// Metres between neighbours' bodies.
const ELBOW_ROOM: f32 = 0.55;
/// Places are tried this many metres apart, so many to each side and so many back.
const PITCH: f32 = 0.25;
const SIDEWAYS: i32 = 14;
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

    /// Near where two have met, turned and shifted to where the two lines have most floor.
    pub fn between(hero: Vec2, foe: Vec2, grid: &Grid) -> Self {
        let (met, facing) = (hero.midpoint(foe), (foe - hero).normalize_or(Vec2::NEG_Y));
        let middles = Grid::around(Grid::tile_at(met), 3).map(|it| it.as_vec2()).filter(|&it| grid.can_see(hero, it));
        let ways = || Grid::around(IVec2::ZERO, 1).filter_map(|it| it.as_vec2().try_normalize());
        let merit =
            |it: &Self| it.floor(grid) as f32 - it.middle.distance(met) * 1.2 + it.toward_foes.dot(facing) * 5.0;
        let all = middles.flat_map(|middle| ways().map(move |toward_foes| Self { middle, toward_foes }));
        let best = all.map(|it| (merit(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(Self { middle: hero, toward_foes: facing }, |it| it.1)
    }

    /// How many of the square metres that the fighters would use are free.
    fn floor(self, grid: &Grid) -> usize {
        let places = (-3..=3).flat_map(|back| (-2..=2).map(move |side| Vec2::new(back as f32, side as f32)));
        places.filter(|&it| grid.can_see(self.middle, self.middle + self.toward_foes.rotate(it))).count()
    }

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
