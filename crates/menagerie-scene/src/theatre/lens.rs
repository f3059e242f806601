//! A game's camera: fitting things into the room that the panels leave, and easing toward that.

use glam::{Mat4, Vec2, Vec3};

use monster_render::Camera;

use crate::Orbit;
use crate::camera::half_view;

/// It closes about two thirds of the gap in this long.
const EASE_MS: f32 = 260.0;

/// The part of the view that no panel covers, from 0 to 1 across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub min: Vec2,
    pub max: Vec2,
}

impl Window {
    pub const WHOLE: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The distance from which these points, measured from the one looked at, fill it.
    pub(crate) fn fit(self, orbit: Orbit, points: impl Iterator<Item = Vec3>, aspect: f32) -> f32 {
        let half = Vec2::new(aspect.max(1.0), 1.0 / aspect.min(1.0)) * half_view() * (self.max - self.min);
        points
            .map(|it| orbit.rotation().inverse() * it)
            .map(|it| it.z + (it.truncate().abs() / half).max_element())
            .fold(0.0, f32::max)
    }

    /// The point looked at goes in its middle.
    pub(crate) fn camera(self, orbit: Orbit, aspect: f32) -> Camera {
        let (camera, shift) =
            (orbit.looking_at(Vec3::ZERO, orbit.distance * 2.0 + 60.0, aspect), self.min + self.max - 1.0);
        Camera { projection: Mat4::from_translation(Vec3::new(shift.x, -shift.y, 0.0)) * camera.projection, ..camera }
    }
}

#[derive(Default)]
pub(crate) struct Lens(Option<(Orbit, Window)>);

impl Lens {
    /// With an endless `elapsed_ms` it cuts.
    pub fn ease(&mut self, wanted: (Orbit, Window), elapsed_ms: f32) -> (Orbit, Window) {
        let (was, share) = (
            self.0.filter(|it| it.0.pan.distance(wanted.0.pan) < 12.0).unwrap_or(wanted),
            1.0 - (-elapsed_ms / EASE_MS).exp(),
        );
        let ease = |from: f32, to: f32| from + (to - from) * share;
        let orbit = Orbit {
            yaw: ease(was.0.yaw, wanted.0.yaw),
            pitch: ease(was.0.pitch, wanted.0.pitch),
            distance: ease(was.0.distance, wanted.0.distance),
            pan: was.0.pan.lerp(wanted.0.pan, share),
        };
        *self.0.insert((
            orbit,
            Window { min: was.1.min.lerp(wanted.1.min, share), max: was.1.max.lerp(wanted.1.max, share) },
        ))
    }
}
