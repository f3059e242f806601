//! Defines a model's own keyframe animations, and samples them.

use glam::{Quat, Vec4};
use serde::{Deserialize, Serialize};

use crate::{JointIndex, Transform};

/// One of a model's animations, as the artist keyed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// The name by which a motion's `clip` refers to it.
    pub name: String,
    /// The time of its last key, rounded to the nearest millisecond.
    pub duration_ms: u32,
    /// The keyed properties. Whatever has no channel stays at rest.
    pub channels: Vec<Channel>,
}

/// The part of a joint's [`Transform`] that a channel keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    /// The position, in the model's units. It is held in x, y and z of each value.
    Translation,
    /// Each value is a quaternion, as x, y, z and w.
    Rotation,
    /// The scale factors, held in x, y and z of each value.
    Scale,
}

impl Property {
    /// Every property.
    pub const ALL: [Self; 3] = [Self::Translation, Self::Rotation, Self::Scale];

    /// Returns this property of a transform, as a channel holds it.
    pub fn of(self, transform: &Transform) -> Vec4 {
        match self {
            Self::Translation => transform.translation.extend(0.0),
            Self::Rotation => transform.rotation.into(),
            Self::Scale => transform.scale.extend(0.0),
        }
    }
}

/// How a channel gets from one key to the next, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Each key holds until the next.
    Step,
    /// The value moves in a straight line, or for a rotation along the shorter arc.
    Linear,
    /// The value follows a spline. Each key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

/// The keys of one property of one joint. The first key holds before its time, and the last after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    /// In a [`Model`](crate::Model), an index into its nodes; in a rig, into its skeleton.
    pub joint: JointIndex,
    /// What its values replace in the joint's rest transform.
    pub property: Property,
    /// How the value moves between keys. This also decides how many `values` a key has.
    pub interpolation: Interpolation,
    /// The time of each key in seconds, in order. There is at least one.
    pub times: Vec<f32>,
    /// One value for each of `times`, or three if the channel is cubic. They are relative to the joint's parent.
    pub values: Vec<Vec4>,
}

impl Clip {
    /// Says whether the clip keys this property of this joint.
    pub fn keys(&self, joint: JointIndex, property: Property) -> bool {
        self.channels.iter().any(|channel| channel.joint == joint && channel.property == property)
    }

    /// Makes the clip hold a joint at `transform`, in each property that it does not key and in which that differs from
    /// the joint's `rest`.
    pub fn hold(&mut self, joint: JointIndex, transform: Transform, rest: Transform) {
        for property in Property::ALL {
            if property.of(&transform) != property.of(&rest) && !self.keys(joint, property) {
                self.channels.push(Channel::linear(joint, property, &[0.0], &[transform]));
            }
        }
    }

    /// Overwrites the properties that the clip keys, and leaves the rest.
    pub(crate) fn apply(&self, time_ms: f32, locals: &mut [Transform]) {
        for channel in &self.channels {
            let value = channel.value_at(time_ms / 1000.0);
            let local = &mut locals[channel.joint.0];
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
    /// Makes a channel from one property of the transform at each of `times`.
    pub(crate) fn linear(joint: JointIndex, property: Property, times: &[f32], keys: &[Transform]) -> Self {
        let values = keys.iter().map(|key| property.of(key)).collect();
        Self { joint, property, interpolation: Interpolation::Linear, times: times.to_vec(), values }
    }

    /// Returns the keys that shape the motion between two times in seconds, with the first of those times made 0.
    pub(crate) fn between(&self, start: f32, end: f32) -> Self {
        let first = self.times.partition_point(|&time| time <= start).saturating_sub(1);
        let past_last = (self.times.partition_point(|&time| time < end) + 1).clamp(first + 1, self.times.len());
        let values_per_key = self.values.len() / self.times.len();
        Self {
            times: self.times[first..past_last].iter().map(|time| time - start).collect(),
            values: self.values[first * values_per_key..past_last * values_per_key].to_vec(),
            ..*self
        }
    }

    fn key(&self, index: usize) -> Vec4 {
        self.values[if self.interpolation == Interpolation::Cubic { index * 3 + 1 } else { index }]
    }

    fn value_at(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.key(next.saturating_sub(1));
        }
        let from = self.key(next - 1);
        let to = self.key(next);
        let gap = self.times[next] - self.times[next - 1];
        let t = (seconds - self.times[next - 1]) / gap;
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => unit_quat(from).slerp(unit_quat(to), t).into(),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let leaving = self.values[next * 3 - 1] * gap;
                let arriving = self.values[next * 3] * gap;
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
            }
        }
    }
}
