//! Bakes poses into glTF animations, with more keys wherever a straight blend between two would stray from the motion.

use glam::{Affine3A, Vec3, Vec4};
use monster_rig::{JointIndex, MonsterRig, Pose, Transform};
use serde_json::{Value, json};

use super::writer::Writer;

/// Keys are at most this far apart, in a take of up to `MOST_STEPS` such steps. A longer take has longer steps.
const STEP_MS: u32 = 32;
const MOST_STEPS: u32 = 600;
/// All takes together have about this many keys at most, counting each joint of each. Past that they are keyed more coarsely.
const MOST_JOINT_KEYS: usize = 6_000_000;
/// A step is halved at most this many times.
const MOST_HALVINGS: u32 = 5;
/// How far a point half the height from a joint, such as a blade's tip, may stray, as a share of the height.
const TOLERANCE: f32 = 0.0005;

type Poser<'a> = dyn Fn(u32, &mut Pose) + 'a;

/// A stretch of motion to bake into a clip.
pub struct Take<'a> {
    /// The clip's name in the file, such as `attack.rake`.
    pub name: String,
    /// The milliseconds that must get a key, in order. The first is 0 and the last is the take's length.
    pub edges: Vec<u32>,
    /// Poses the rig at a millisecond.
    pub pose: Box<Poser<'a>>,
    /// Any JSON, written as the clip's `extras`.
    pub extras: Value,
}

/// The whole skeleton at one moment of a take.
struct Key {
    ms: u32,
    /// Each joint's transform from its parent.
    locals: Vec<Transform>,
}

/// One animated property of one joint.
#[derive(Clone, Copy)]
struct Channel {
    joint: usize,
    property: Property,
}

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Translation,
    Rotation,
    Scale,
}

/// Writes each take as an animation. What moves in any take is keyed in all of them, so that none depends on the one
/// that was played before it. The weights of morph targets are keyed on `mesh_node`.
pub fn write(rig: &MonsterRig, takes: &[Take<'_>], mesh_node: Option<usize>, file: &mut Writer) {
    let most_keys = (MOST_JOINT_KEYS / rig.skeleton().joints().len() / takes.len().max(1)).max(2);
    let baked: Vec<Vec<Key>> = takes.iter().map(|take| bake(rig, take, most_keys as u32)).collect();
    let targets = &rig.morphs().targets;
    let mut moving = Vec::new();
    for (index, joint) in rig.skeleton().joints().iter().enumerate() {
        for property in [Property::Translation, Property::Rotation, Property::Scale] {
            let channel = Channel { joint: index, property };
            if !baked.iter().all(|keys| channel.stays_at(property.of(&joint.rest), keys)) {
                moving.push(channel);
            }
        }
    }
    if moving.is_empty() {
        return;
    }
    for (take, keys) in takes.iter().zip(&baked) {
        write_animation(
            take,
            keys,
            &moving,
            mesh_node.filter(|_| !targets.is_empty()).map(|node| (node, &targets[..])),
            file,
        );
    }
}

/// `morphs` has the mesh's node, and the joint that holds each of its targets' weights.
fn write_animation(
    take: &Take<'_>,
    keys: &[Key],
    moving: &[Channel],
    morphs: Option<(usize, &[JointIndex])>,
    file: &mut Writer,
) {
    let seconds: Vec<f32> = keys.iter().map(|key| key.ms as f32 / 1000.0).collect();
    let all_times = file.floats_with_bounds(&seconds, 1, None);
    let end_times = file.floats_with_bounds(&[seconds[0], seconds[seconds.len() - 1]], 1, None);
    let mut samplers = Vec::new();
    let mut channels = Vec::new();
    for &channel in moving {
        // A channel that holds still in this take needs only two keys, and any two will do.
        let is_still = channel.stays_at(channel.value_in(&keys[0]), keys);
        let (input, keys) = if is_still { (end_times, &keys[..2]) } else { (all_times, keys) };
        let output = file.floats(&channel.components(keys), channel.property.width(), None);
        let target = json!({ "node": channel.joint, "path": channel.property.name() });
        channels.push(json!({ "sampler": samplers.len(), "target": target }));
        samplers.push(json!({ "input": input, "output": output }));
    }
    if let Some((node, targets)) = morphs {
        let weights: Vec<f32> =
            keys.iter().flat_map(|key| targets.iter().map(|target| key.locals[target.0].scale.x - 1.0)).collect();
        channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": "weights" } }));
        samplers.push(json!({ "input": all_times, "output": file.floats(&weights, 1, None) }));
    }
    let animation = json!({ "name": take.name, "channels": channels, "samplers": samplers, "extras": take.extras });
    file.push("animations", animation);
}

impl Property {
    fn name(self) -> &'static str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        }
    }

    /// Returns the number of components in one value.
    fn width(self) -> usize {
        if self == Self::Rotation { 4 } else { 3 }
    }

    fn of(self, local: &Transform) -> Vec4 {
        match self {
            Self::Translation => local.translation.extend(0.0),
            Self::Rotation => local.rotation.normalize().into(),
            Self::Scale => local.scale.extend(0.0),
        }
    }
}

impl Channel {
    fn value_in(self, key: &Key) -> Vec4 {
        self.property.of(&key.locals[self.joint])
    }

    fn stays_at(self, value: Vec4, keys: &[Key]) -> bool {
        keys.iter().all(|key| self.value_in(key).abs_diff_eq(value, 1e-6 * value.length()))
    }

    /// Returns the components of the channel's value in each key, one after another.
    fn components(self, keys: &[Key]) -> Vec<f32> {
        let mut components = Vec::new();
        let mut previous = self.value_in(&keys[0]);
        for key in keys {
            let mut value = self.value_in(key);
            // A rotation has two signs, and not every program takes the short way between them.
            if self.property == Property::Rotation && value.dot(previous) < 0.0 {
                value = -value;
            }
            components.extend(&value.to_array()[..self.property.width()]);
            previous = value;
        }
        components
    }
}

fn bake(rig: &MonsterRig, take: &Take<'_>, most_keys: u32) -> Vec<Key> {
    let mut baker = Baker { rig, take, pose: Pose::at_rest(rig), keys: Vec::new() };
    let length_ms = take.edges.last().copied().unwrap_or(0);
    let step_ms = STEP_MS.max(length_ms / MOST_STEPS.min(most_keys));
    let times = take.edges.array_windows().flat_map(|&[from, to]| (from..to).step_by(step_ms as usize));
    let times: Vec<u32> = times.chain(take.edges.last().copied()).collect();
    for (done, &ms) in times.iter().enumerate() {
        let key = baker.key_at(ms);
        // Halving a step N times can add 2 to the N keys, less one.
        let spare_keys = most_keys.saturating_sub((baker.keys.len() + times.len() - done) as u32);
        baker.add(key, MOST_HALVINGS.min((spare_keys + 1).ilog2()));
    }
    baker.keys
}

struct Baker<'a> {
    rig: &'a MonsterRig,
    take: &'a Take<'a>,
    /// Room to pose the rig in.
    pose: Pose,
    keys: Vec<Key>,
}

impl Baker<'_> {
    fn key_at(&mut self, ms: u32) -> Key {
        (self.take.pose)(ms, &mut self.pose);
        let joints = (0..self.rig.skeleton().joints().len()).map(JointIndex);
        Key { ms, locals: joints.map(|joint| self.pose.local(joint)).collect() }
    }

    /// Adds `key`, and before it whatever keys the way from the last one needs.
    fn add(&mut self, key: Key, halvings_left: u32) {
        if halvings_left > 0
            && let Some(middle_ms) = self.needed_before(&key)
        {
            let middle = self.key_at(middle_ms);
            self.add(middle, halvings_left - 1);
            self.add(key, halvings_left - 1);
        } else {
            self.keys.push(key);
        }
    }

    /// Returns the time halfway from the last key to `next`, if the blend between the two strays from the motion.
    fn needed_before(&mut self, next: &Key) -> Option<u32> {
        let last = self.keys.last()?;
        let gap_ms = next.ms - last.ms;
        if gap_ms <= 1 {
            return None;
        }
        for quarter in [2, 1, 3] {
            let ms = last.ms + gap_ms * quarter / 4;
            (self.take.pose)(ms, &mut self.pose);
            if blend_strays(self.rig, &self.pose, last, next, ms) {
                return Some(last.ms + gap_ms / 2);
            }
        }
        None
    }
}

/// Returns whether the blend of two keys, at a time between them, is too far from the `exact` pose at that time.
fn blend_strays(rig: &MonsterRig, exact: &Pose, from: &Key, to: &Key, ms: u32) -> bool {
    let share = (ms - from.ms) as f32 / (to.ms - from.ms) as f32;
    let mut worlds: Vec<Affine3A> = Vec::new();
    for (index, joint) in rig.skeleton().joints().iter().enumerate() {
        let [start, end] = [from, to].map(|key| &key.locals[index]);
        let local = Transform {
            translation: start.translation.lerp(end.translation, share),
            rotation: start.rotation.slerp(end.rotation, share),
            scale: start.scale.lerp(end.scale, share),
        };
        let parent = joint.parent.map_or(Affine3A::IDENTITY, |JointIndex(parent)| worlds[parent]);
        let world = parent * local.matrix();
        let lever = rig.height() / 2.0 / joint.rest_world.x_axis.length();
        for point in [Vec3::X * lever, Vec3::Z * -lever] {
            let exact_point = exact.world(JointIndex(index)).transform_point3(point);
            if world.transform_point3(point).distance(exact_point) > TOLERANCE * rig.height() {
                return true;
            }
        }
        worlds.push(world);
    }
    false
}
