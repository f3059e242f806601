//! Holds a pose as plain numbers that add and blend linearly, so that a key can overshoot or turn past half a circle.

use glam::{Vec3, Vec4};

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

/// How one joint differs from its rest pose, along the axes of root space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointChange {
    /// Degrees about x, y and z.
    pub turn: Vec3,
    /// Metres along x, y and z.
    pub shift: Vec3,
    /// The natural logarithm of the scale, so that 0 is no change.
    pub swell: Vec3,
}

impl JointChange {
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.turn += other.turn * weight;
        self.shift += other.shift * weight;
        self.swell += other.swell * weight;
    }

    pub fn mirrored(self) -> Self {
        Self { turn: self.turn * -MIRROR, shift: self.shift * MIRROR, swell: self.swell }
    }

    pub fn on_side(self, mirrored: bool) -> Self {
        if mirrored { self.mirrored() } else { self }
    }
}

/// A whole pose, before IK has placed the limbs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channels {
    pub joints: Vec<JointChange>,
    /// For each limb, its IK target times a weight, and in w the weight. This makes blending to a free limb linear too.
    pub reaches: Vec<Vec4>,
}

impl Channels {
    /// Copies without allocating.
    pub fn set(&mut self, other: &Self) {
        self.joints.clone_from(&other.joints);
        self.reaches.clone_from(&other.reaches);
    }

    pub fn blend(&mut self, toward: &Self, t: f32) {
        for (joint, target) in self.joints.iter_mut().zip(&toward.joints) {
            joint.turn = joint.turn.lerp(target.turn, t);
            joint.shift = joint.shift.lerp(target.shift, t);
            joint.swell = joint.swell.lerp(target.swell, t);
        }
        for (reach, target) in self.reaches.iter_mut().zip(&toward.reaches) {
            *reach = reach.lerp(*target, t);
        }
    }
}

pub fn mirrored_reach(reach: Vec4) -> Vec4 {
    reach * MIRROR.extend(1.0)
}
