//! Fits a game's camera to the area that the panels leave free, and eases it from one shot to the next.

use glam::{Mat4, Vec2, Vec3};
use monster_render::Camera;

use crate::Orbit;
use crate::camera::half_view;

/// The camera closes about two thirds of the gap to its goal in this long.
const EASE_MS: f32 = 260.0;
/// The camera cuts to a goal that is further off than this many metres.
const CUT_BEYOND: f32 = 12.0;

/// A camera that must hold still stays where it is if it is within this share of its distance from its goal, and this
/// many degrees. Otherwise it cuts there.
const NEAR_ENOUGH: f32 = 0.12;
const NEAR_ENOUGH_DEGREES: f32 = 8.0;

/// The part of the picture that no panel covers, from 0 to 1 across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FreeArea {
    pub min: Vec2,
    pub max: Vec2,
}

impl FreeArea {
    pub const WHOLE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// Gives the distance from which `points` fill the area. They are measured from the point looked at.
    pub fn fit(self, orbit: Orbit, points: impl Iterator<Item = Vec3>, aspect: f32) -> f32 {
        let half_extent = Vec2::new(aspect.max(1.0), 1.0 / aspect.min(1.0)) * half_view() * (self.max - self.min);
        points
            .map(|point| orbit.rotation().inverse() * point)
            .map(|seen| seen.z + (seen.truncate().abs() / half_extent).max_element())
            .fold(0.0, f32::max)
    }

    /// Gives the camera that has the point looked at in the middle of the area.
    pub fn camera(self, orbit: Orbit, aspect: f32) -> Camera {
        let camera = orbit.looking_at(Vec3::ZERO, orbit.distance * 2.0 + 60.0, aspect);
        let shift = self.min + self.max - 1.0;
        Camera { projection: Mat4::from_translation(Vec3::new(shift.x, -shift.y, 0.0)) * camera.projection, ..camera }
    }
}

/// Where a camera is, and which part of the picture it aims into.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub orbit: Orbit,
    pub area: FreeArea,
}

/// Smooths the movement of a camera.
#[derive(Default)]
pub(crate) struct Lens {
    /// The last frame's shot. With none, the next frame cuts to its goal.
    last: Option<Shot>,
    /// True if the camera held still in the last frame.
    is_holding: bool,
}

impl Lens {
    /// Keeps one shot until [`ease`](Self::ease) is next called.
    pub fn hold(&mut self, goal: Shot) -> Shot {
        let is_near_goal = |Shot { orbit, .. }: &Shot| {
            let metres_off = orbit.pan.distance(goal.orbit.pan) + (orbit.distance - goal.orbit.distance).abs();
            metres_off < NEAR_ENOUGH * goal.orbit.distance && (orbit.yaw - goal.orbit.yaw).abs() < NEAR_ENOUGH_DEGREES
        };
        let held = self.last.filter(|last| self.is_holding || is_near_goal(last)).unwrap_or(goal);
        self.is_holding = true;
        *self.last.insert(held)
    }

    /// Gives the part of the picture that the last frame aimed into.
    pub fn area(&self) -> FreeArea {
        self.last.map_or(FreeArea::WHOLE, |last| last.area)
    }

    /// Moves toward `goal`. With an infinite `elapsed_ms` it cuts there.
    pub fn ease(&mut self, goal: Shot, elapsed_ms: f32) -> Shot {
        self.is_holding = false;
        let last = self.last.filter(|last| last.orbit.pan.distance(goal.orbit.pan) < CUT_BEYOND).unwrap_or(goal);
        let share = 1.0 - (-elapsed_ms / EASE_MS).exp();
        let ease = |from: f32, to: f32| from + (to - from) * share;
        let orbit = Orbit {
            yaw: ease(last.orbit.yaw, goal.orbit.yaw),
            pitch: ease(last.orbit.pitch, goal.orbit.pitch),
            distance: ease(last.orbit.distance, goal.orbit.distance),
            pan: last.orbit.pan.lerp(goal.orbit.pan, share),
        };
        let area =
            FreeArea { min: last.area.min.lerp(goal.area.min, share), max: last.area.max.lerp(goal.area.max, share) };
        *self.last.insert(Shot { orbit, area })
    }
}
