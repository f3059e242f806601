//! A model's own keyframe animation.

use glam::{Quat, Vec4};

use crate::{JointIndex, Transform};

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    /// The time of its last key, rounded to the nearest millisecond.
    pub duration_ms: u32,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Three values a key: the tangent in, the value, and the tangent out.
    Cubic,
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub joint: JointIndex,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Seconds, in order. Never empty.
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

impl Clip {
    /// Overwrites the properties that the clip keys, and leaves the rest.
    pub(crate) fn apply(&self, time_ms: f32, locals: &mut [Transform]) {
        for channel in &self.channels {
            let (value, local) = (channel.value_at(time_ms / 1000.0), &mut locals[channel.joint.0]);
            match channel.property {
                Property::Translation => local.translation = value.truncate(),
                Property::Rotation => local.rotation = unit_quat(value),
                Property::Scale => local.scale = value.truncate(),
            }
        }
    }
}

fn unit_quat(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Channel {
    fn key(&self, index: usize) -> Vec4 {
        self.values[if self.interpolation == Interpolation::Cubic { index * 3 + 1 } else { index }]
    }

    fn value_at(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.key(next.saturating_sub(1));
        }
        let (from, to) = (self.key(next - 1), self.key(next));
        let gap = self.times[next] - self.times[next - 1];
        let t = (seconds - self.times[next - 1]) / gap;
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => unit_quat(from).slerp(unit_quat(to), t).into(),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let (leaving, arriving) = (self.values[next * 3 - 1] * gap, self.values[next * 3] * gap);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
            }
        }
    }
}
