//! Lays a battle out as two lines that face each other, and finds each fighter a mark, its place in its line.

use glam::{IVec2, Vec2};
use monster_runtime::{Placement, Terrain};
use serde::{Deserialize, Serialize};

use crate::Grid;

/// The front of each line is this many metres from the middle.
const FRONT: f32 = 1.1;
/// Neighbours keep this many metres between their bodies.
const ELBOW_ROOM: f32 = 0.55;
/// The places that are tried for a mark are this many metres apart.
const PITCH: f32 = 0.25;
/// This many places are tried to each side of a line's middle.
const SIDEWAYS: i32 = 14;
/// This many rows of places are tried behind a line's front.
const BACK: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formation {
    /// The point between the two lines.
    pub middle: Vec2,
    /// The direction from the heroes to the foes, of length 1.
    pub toward_foes: Vec2,
}

/// A mark that a fighter already has.
pub(super) struct TakenMark {
    pub at: Vec2,
    /// The radius of the fighter's body, in metres.
    pub radius: f32,
}

impl Formation {
    /// A formation for open ground. It is centred on the origin, and the foes face +Z.
    pub const OPEN: Self = Self { middle: Vec2::ZERO, toward_foes: Vec2::NEG_Y };

    /// Returns a formation near where a hero and a foe have met, turned and shifted to give the lines the most floor.
    pub fn between(hero: Vec2, foe: Vec2, grid: &Grid) -> Self {
        let met = hero.midpoint(foe);
        let facing = (foe - hero).normalize_or(Vec2::NEG_Y);
        let merit = |formation: Self| {
            formation.free_floor(grid) as f32 - formation.middle.distance(met) * 1.2
                + formation.toward_foes.dot(facing) * 5.0
        };
        let directions = || Grid::around(IVec2::ZERO, 1).filter_map(|way| way.as_vec2().try_normalize());
        let best = Grid::around(Grid::tile_at(met), 3)
            .map(|tile| tile.as_vec2())
            .filter(|&middle| grid.can_see(hero, middle))
            .flat_map(|middle| directions().map(move |toward_foes| Self { middle, toward_foes }))
            .map(|formation| (merit(formation), formation))
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        match best {
            Some((_, formation)) => formation,
            None => Self { middle: hero, toward_foes: facing },
        }
    }

    /// Returns how many of the square metres that the fighters would use can be seen from the middle.
    fn free_floor(self, grid: &Grid) -> usize {
        let offsets = (-3..=3).flat_map(|back| (-2..=2).map(move |side| Vec2::new(back as f32, side as f32)));
        offsets.filter(|&offset| grid.can_see(self.middle, self.middle + self.toward_foes.rotate(offset))).count()
    }

    /// Returns the place nearest the middle of a fighter's line that is clear of walls and of the `taken` marks.
    pub(super) fn mark(self, is_hero: bool, radius: f32, taken: &[TakenMark], terrain: &dyn Terrain) -> Placement {
        let back = if is_hero { -self.toward_foes } else { self.toward_foes };
        let front = self.middle + back * (FRONT + radius);
        // This counts 0, 1, -1, 2, -2 and so on.
        let sideways = || (0..=2 * SIDEWAYS).map(|count| if count % 2 == 1 { (count + 1) / 2 } else { -count / 2 });
        let mut places = (0..BACK).flat_map(|row| {
            sideways().map(move |side| front + (back * row as f32 + back.perp() * side as f32) * PITCH)
        });
        let is_clear = |at: &Vec2| {
            taken.iter().all(|other| at.distance(other.at) >= radius + other.radius + ELBOW_ROOM)
                && terrain.wall_between(self.middle, *at).is_none()
                && terrain.step(*at, *at, radius) == *at
        };
        let at = places.find(is_clear).unwrap_or(self.middle);
        Placement::facing(at, at - back)
    }
}
