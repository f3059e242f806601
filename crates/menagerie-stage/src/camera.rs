//! A camera that orbits a point, and the picture that it fills.

use std::ops::RangeInclusive;

use glam::camera::rh::{proj::directx, view};
use glam::{Quat, Vec2, Vec3};
use monster_definition::contract::encounter;
use monster_render::Camera;

/// The angle across the view's shorter side, in degrees, for every camera. So a tall view sees more above and below,
/// and not less of a blow.
const FIELD_OF_VIEW: f32 = encounter::FIELD_DEGREES;

/// The picture that a frame fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The width and height in device pixels. Neither is 0.
    pub size: [u32; 2],
    /// The number of device pixels for each CSS pixel.
    pub pixel_ratio: f32,
}

impl Viewport {
    /// Gives the width divided by the height.
    pub fn aspect(self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }
}

/// A camera's place, given by its angles and distance from the point that it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The angle around the subject, in degrees: 0 is in front of it, and 90 is at its left.
    pub yaw: f32,
    /// The angle above the horizontal, in degrees.
    pub pitch: f32,
    /// The distance from the eye to the point looked at, in metres.
    pub distance: f32,
    /// The offset from the middle of the subject to the point looked at, in metres.
    pub pan: Vec3,
}

/// Gives half of the length that the view's shorter side spans at a metre from the eye.
pub(crate) fn half_view() -> f32 {
    (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

impl Orbit {
    /// The battle camera, for a monster up to 2 m tall.
    pub const ENCOUNTER: Self =
        Self { yaw: encounter::YAW_DEGREES, pitch: encounter::PITCH_DEGREES, distance: 7.0, pan: Vec3::ZERO };
    /// The pitches that a user can choose, in degrees.
    pub const PITCH: RangeInclusive<f32> = -10.0..=90.0;
    /// The least distance that a user can choose, in metres.
    pub const NEAREST: f32 = 0.1;
    /// The greatest distance that a user can choose, in metres.
    pub const FURTHEST: f32 = 50_000.0;

    /// Gives the rotation from the camera's axes to the world's. The eye is along the camera's +Z.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw.to_radians()) * Quat::from_rotation_x(-self.pitch.to_radians())
    }

    /// Gives the distance from which all of `points` are in view. They are measured from the point looked at.
    ///
    /// A `margin` of 1 puts the outermost on the view's edge, and a larger one leaves room around it.
    pub fn distance_to_fit(self, points: impl Iterator<Item = Vec3>, aspect: f32, margin: f32) -> f32 {
        let mut distance: f32 = 0.0;
        for point in points {
            let seen = self.rotation().inverse() * point;
            let off_axis = (seen.x.abs() / aspect.max(1.0)).max(seen.y.abs() * aspect.min(1.0));
            distance = distance.max(seen.z + off_axis / half_view() * margin);
        }
        distance
    }

    /// Turns it by a drag of the pointer. `drag` is in lengths of the view's shorter side, with y down.
    pub fn turned(self, drag: Vec2) -> Self {
        let yaw = (self.yaw - drag.x * 260.0 + 180.0).rem_euclid(360.0) - 180.0;
        let pitch = (self.pitch + drag.y * 180.0).clamp(*Self::PITCH.start(), *Self::PITCH.end());
        Self { yaw, pitch, ..self }
    }

    /// Slides it so that the scene follows the pointer. `drag` is as for [`turned`](Self::turned).
    pub fn panned(self, drag: Vec2) -> Self {
        let pan = self.pan + self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * 2.0 * half_view() * self.distance;
        Self { pan: pan.clamp_length_max(Self::FURTHEST / 2.0), ..self }
    }

    /// Multiplies its distance by `factor`.
    pub fn zoomed(self, factor: f32) -> Self {
        Self { distance: (self.distance * factor).clamp(Self::NEAREST, Self::FURTHEST), ..self }
    }

    /// Rounds it to the digits that a link carries, so that the link gives the very same picture.
    pub fn rounded(self) -> Self {
        // Adding zero turns -0 into 0.
        let round = |value: f32, steps: f32| (value * steps).round() / steps + 0.0;
        let pan = self.pan.map(|axis| round(axis, 100.0));
        Self { yaw: round(self.yaw, 10.0), pitch: round(self.pitch, 10.0), distance: round(self.distance, 100.0), pan }
    }

    /// Gives the camera for a subject whose middle is `middle`. It sees as far as `far` metres.
    pub fn looking_at(self, middle: Vec3, far: f32, aspect: f32) -> Camera {
        let rotation = self.rotation();
        let target = middle + self.pan;
        let eye = target + rotation * Vec3::Z * self.distance;
        let vertical_field = 2.0 * (half_view() / aspect.min(1.0)).atan();
        let near = self.distance * 0.03;
        Camera {
            eye,
            view: view::look_at_mat4(eye, target, rotation * Vec3::Y),
            projection: directx::perspective(vertical_field, aspect, near, far),
        }
    }

    /// Gives the number of pixels that `size` metres cover at the point looked at, in a view of this width and height.
    pub fn pixels(self, size: f32, [width, height]: [u32; 2]) -> f32 {
        size / (2.0 * half_view() * self.distance) * width.min(height) as f32
    }
}
