//! Defines [`Placement`]: where a monster stands, and which way it faces.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::Moment;

/// Where a monster's root stands and which way it faces. Root space has its origin there, with +Z forward and +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The root's position in the world, in metres, with +Y up.
    pub position: Vec3,
    /// The facing, in radians about +Y. 0 faces +Z.
    pub yaw: f32,
}

impl Placement {
    /// A placement at a point of the ground, whose x and y are the world's x and z.
    pub fn on_ground(at: Vec2, yaw: f32) -> Self {
        Self { position: Vec3::new(at.x, 0.0, at.y), yaw }
    }

    /// A placement at a point of the ground, turned toward another point.
    pub fn facing(at: Vec2, toward: Vec2) -> Self {
        Self::on_ground(at, libm::atan2f(toward.x - at.x, toward.y - at.y))
    }

    /// Its point of the ground: the world's x and z.
    pub fn ground(self) -> Vec2 {
        self.position.xz()
    }

    /// The direction over the ground that it faces, of length 1.
    pub fn forward(self) -> Vec2 {
        heading(self.yaw)
    }

    /// Converts a point from root space to the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.position + turned(point, self.yaw)
    }

    /// This placement, carried forward by the moment's lunge.
    pub fn at(self, moment: &Moment) -> Self {
        Self { position: self.to_world(Vec3::Z * moment.ahead), ..self }
    }

    /// Radians that it must turn to face along a direction, the short way.
    pub(crate) fn turn_to(self, direction: Vec2) -> f32 {
        if direction == Vec2::ZERO { 0.0 } else { wrapped(libm::atan2f(direction.x, direction.y) - self.yaw) }
    }
}

/// The direction over the ground that a yaw faces.
pub fn heading(yaw: f32) -> Vec2 {
    libm::sincosf(yaw).into()
}

/// The same angle, from -PI to PI.
pub(crate) fn wrapped(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { angle - TAU * libm::roundf(angle / TAU) }
}

/// Rotates a point by `yaw` radians about +Y. It uses `libm`, so that every platform gets the same bits.
pub(crate) fn turned(point: Vec3, yaw: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw);
    Vec3::new(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
}
