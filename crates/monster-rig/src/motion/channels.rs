//! A pose as plain numbers that add and blend linearly, so that a key can overshoot or turn past half a circle.

use glam::{Vec3, Vec4};

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointChange {
    /// Degrees.
    pub turn: Vec3,
    pub shift: Vec3,
    /// The logarithm of the scale.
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channels {
    pub joints: Vec<JointChange>,
    /// By limb: IK's target times its weight, and the weight. In this form, blending toward a free limb is linear too.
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
