//! A camera that orbits a point, and the picture that it fills.

use std::ops::RangeInclusive;

use glam::camera::rh::{proj::directx, view};
use glam::{Quat, Vec2, Vec3};
use monster_definition::contract::encounter;
use monster_render::Camera;

/// Degrees across the view's shorter side, for every camera. A tall view sees more above and below, not less of a blow.
const FIELD_OF_VIEW: f32 = encounter::FIELD_DEGREES;

/// The picture that a frame fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Width and height in device pixels. Neither is 0.
    pub size: [u32; 2],
    /// Device pixels for each CSS pixel.
    pub pixel_ratio: f32,
}

impl Viewport {
    pub fn aspect(self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees around the monster: 0 is in front of it, 90 at its left.
    pub yaw: f32,
    /// Degrees above the level.
    pub pitch: f32,
    pub distance: f32,
    /// From the middle of the monster to the point looked at.
    pub pan: Vec3,
}

/// Half of the view's shorter side, a metre away.
pub(crate) fn half_view() -> f32 {
    (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

impl Orbit {
    /// For a monster up to 2 m tall.
    pub const ENCOUNTER: Self =
        Self { yaw: encounter::YAW_DEGREES, pitch: encounter::PITCH_DEGREES, distance: 7.0, pan: Vec3::ZERO };
    pub const PITCH: RangeInclusive<f32> = -10.0..=90.0;
    pub const NEAREST: f32 = 0.1;
    pub const FURTHEST: f32 = 50_000.0;

    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians()) * Quat::from_rotation_x(-self.pitch.to_radians())
    }

    /// `points` are measured from the point looked at. A `margin` of 1 puts the outermost on the view's edge.
    pub fn distance_to_fit(self, points: impl Iterator<Item = Vec3>, aspect: f32, margin: f32) -> f32 {
        let seen = points.map(|point| self.rotation().inverse() * point);
        seen.map(|it| it.z + (it.x.abs() / aspect.max(1.0)).max(it.y.abs() * aspect.min(1.0)) / half_view() * margin)
            .fold(0.0, f32::max)
    }

    /// `drag` is in lengths of the view's shorter side, with y down.
    pub fn turned(self, drag: Vec2) -> Self {
        let yaw = (self.yaw - drag.x * 260.0 + 180.0).rem_euclid(360.0) - 180.0;
        Self { yaw, pitch: (self.pitch + drag.y * 180.0).clamp(*Self::PITCH.start(), *Self::PITCH.end()), ..self }
    }

    /// The point looked at follows the pointer.
    pub fn panned(self, drag: Vec2) -> Self {
        let pan = self.pan + self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * 2.0 * half_view() * self.distance;
        Self { pan: pan.clamp_length_max(Self::FURTHEST / 2.0), ..self }
    }

    pub fn zoomed(self, factor: f32) -> Self {
        Self { distance: (self.distance * factor).clamp(Self::NEAREST, Self::FURTHEST), ..self }
    }

    /// To the digits that a link carries, so that the link gives the very same picture.
    pub fn rounded(self) -> Self {
        let round = |value: f32, steps: f32| (value * steps).round() / steps + 0.0;
        let pan = self.pan.map(|axis| round(axis, 100.0));
        Self { yaw: round(self.yaw, 10.0), pitch: round(self.pitch, 10.0), distance: round(self.distance, 100.0), pan }
    }

    /// The pan is added to `middle`.
    pub fn looking_at(self, middle: Vec3, far: f32, aspect: f32) -> Camera {
        let (rotation, target) = (self.rotation(), middle + self.pan);
        let eye = target + rotation * Vec3::Z * self.distance;
        Camera {
            eye,
            view: view::look_at_mat4(eye, target, rotation * Vec3::Y),
            projection: directx::perspective(
                2.0 * (half_view() / aspect.min(1.0)).atan(),
                aspect,
                self.distance * 0.03,
                far,
            ),
        }
    }

    /// The pixels that `size` metres cover at the point looked at.
    pub fn pixels(self, size: f32, [width, height]: [u32; 2]) -> f32 {
        size / (2.0 * half_view() * self.distance) * width.min(height) as f32
    }
}
