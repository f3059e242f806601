//! Defines [`Transform`], a joint's place relative to its parent, and two small helpers for angles and easing.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A joint's place relative to its parent: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    /// The joint's position in its parent's space.
    pub translation: Vec3,
    /// The rotation, as a quaternion of length 1.
    pub rotation: Quat,
    /// Factors along the joint's own axes. Children inherit them.
    pub scale: Vec3,
}

impl Transform {
    /// The transform of a joint that coincides with its parent.
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The matrix from the joint's space to its parent's.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub(crate) fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, t),
            rotation: self.rotation.lerp(other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }
}

/// Converts a file's `turn`, which is degrees about z first, then x, then y.
pub fn turn_to_quat(degrees: Vec3) -> Quat {
    if degrees == Vec3::ZERO {
        return Quat::IDENTITY;
    }
    Quat::from_euler(EulerRot::YXZ, degrees.y.to_radians(), degrees.x.to_radians(), degrees.z.to_radians())
}

/// Smoothstep: rises from 0 to 1 as `t` does, and is level at both ends and beyond.
pub(crate) fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
