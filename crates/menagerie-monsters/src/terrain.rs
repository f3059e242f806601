//! Defines [`Terrain`], by which a game tells a fight about its walls, and [`Walls`], which is one made of straight lines.

use glam::Vec2;
use serde::Deserialize;

use crate::Ground;

/// A body is pushed out of the walls this many times in a step, which settles it in a corner.
const PUSHES: usize = 3;

/// A game's own walls. Implement it over your physics or your navigation mesh, or else use [`Walls`].
pub trait Terrain: Send + Sync {
    /// How far along a line, from 0 to 1, the first wall is. Walls stop sight and blows at any height.
    fn wall_between(&self, from: Ground, to: Ground) -> Option<f32>;

    /// Where a round body ends up that tries to step to `to`. No step is longer than 0.2 m.
    fn step(&self, from: Ground, to: Ground, radius: f32) -> Ground;

    /// The point to head for on the way to `to`. By default a monster heads straight there, and slides along walls.
    fn waypoint(&self, _from: Ground, to: Ground, _radius: f32) -> Ground {
        to
    }
}

/// A straight wall with no thickness.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Wall {
    /// One end.
    pub from: Ground,
    /// The other.
    pub to: Ground,
}

/// Straight walls, which bodies slide along. Each step looks at all of them, so it suits a room and not a world.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Walls(pub Vec<Wall>);

impl Walls {
    /// Joins some corners in order, and the last to the first.
    pub fn around(corners: &[Ground]) -> Self {
        Self(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Wall { from, to }).collect())
    }
}

impl Wall {
    /// Gives how far along a line, from 0 to 1, it crosses this wall.
    fn crossing(self, from: Vec2, to: Vec2) -> Option<f32> {
        let line = to - from;
        let wall = Vec2::from(self.to) - Vec2::from(self.from);
        let between = Vec2::from(self.from) - from;
        // Parallel lines give no finite share, and so no crossing.
        let [along_line, along_wall] = [wall, line].map(|other| between.perp_dot(other) / line.perp_dot(wall));
        ((0.0..=1.0).contains(&along_line) && (0.0..=1.0).contains(&along_wall)).then_some(along_line)
    }

    fn nearest(self, point: Vec2) -> Vec2 {
        let start = Vec2::from(self.from);
        let wall = Vec2::from(self.to) - start;
        start + wall * ((point - start).dot(wall) / wall.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }
}

impl Terrain for Walls {
    fn wall_between(&self, from: Ground, to: Ground) -> Option<f32> {
        self.0.iter().filter_map(|wall| wall.crossing(from.into(), to.into())).reduce(f32::min)
    }

    fn step(&self, from: Ground, to: Ground, radius: f32) -> Ground {
        let mut at = Vec2::from(to);
        for wall in std::iter::repeat_n(&self.0, PUSHES).flatten() {
            let nearest = wall.nearest(at);
            if at.distance(nearest) < radius {
                at = nearest + (at - nearest).normalize_or_zero() * radius;
            }
        }
        // One who stands exactly in a wall may step out of it.
        let has_crossed = self.wall_between(from, at.into()).is_some_and(|share| share > 0.0);
        if has_crossed { from } else { at.into() }
    }
}

/// A terrain as the runtime takes it. An answer that is no number is taken as no answer.
pub(crate) struct ForRuntime<'a>(pub Option<&'a dyn Terrain>);

impl monster_runtime::Terrain for ForRuntime<'_> {
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        self.0?.wall_between(from.into(), to.into()).filter(|share| (0.0..=1.0).contains(share))
    }

    fn has_walls(&self) -> bool {
        self.0.is_some()
    }

    fn step(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let end = self.0.map_or(to, |terrain| terrain.step(from.into(), to.into(), radius).into());
        if end.is_finite() { end } else { from }
    }

    fn waypoint(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let next = self.0.map_or(to, |terrain| terrain.waypoint(from.into(), to.into(), radius).into());
        if next.is_finite() { next } else { to }
    }
}
