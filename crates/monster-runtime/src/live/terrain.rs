//! Defines [`Terrain`], through which a game tells an arena about its walls.

use glam::Vec2;

/// A game's walls, as an arena asks about them. Points lie on the ground: x and y are the world's x and z.
pub trait Terrain {
    /// How far along a line, from 0 to 1, the first wall is. Walls stop sight and blows at any height.
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32>;

    /// Whether `wall_between` can ever find a wall. If not, a projectile's flight needs fewer tests.
    fn has_walls(&self) -> bool {
        true
    }

    /// Where a round body ends up that tries to step to `to`. No step is longer than 0.2 m.
    fn step(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2;

    /// The point to head for on the way to `to`.
    fn waypoint(&self, _from: Vec2, to: Vec2, _radius: f32) -> Vec2 {
        to
    }
}

/// A terrain with no walls.
#[derive(Clone, Copy, Debug)]
pub struct OpenGround;

impl Terrain for OpenGround {
    fn wall_between(&self, _: Vec2, _: Vec2) -> Option<f32> {
        None
    }

    fn has_walls(&self) -> bool {
        false
    }

    fn step(&self, _: Vec2, to: Vec2, _: f32) -> Vec2 {
        to
    }
}
