//! Poses baked into keys, with more of them wherever straight lines between them would stray.

use glam::{Affine3A, Vec3, Vec4};
use monster_rig::{JointIndex, MonsterRig, Pose, Transform};
use serde_json::{Value, json};

use super::writer::Writer;

/// Keys are at most this far apart, in a take of up to `MOST_STEPS` such steps.
const STEP_MS: u32 = 32;
const MOST_STEPS: u32 = 600;
/// A step is halved at most this often.
const DEPTH: u32 = 5;
/// How far a joint, or a point half the height from it, such as a blade's tip, may be off, as a share of the height.
const TOLERANCE: f32 = 0.0005;
const PATHS: [(&str, usize); 3] = [("translation", 3), ("rotation", 4), ("scale", 3)];

type Poser<'a> = dyn Fn(u32, &mut Pose) + 'a;

/// A stretch of motion to bake into a clip.
pub struct Take<'a> {
    /// The clip's name in the file, such as `attack.rake`.
    pub name: String,
    /// Milliseconds that get a key, in order. The first is 0 and the last is the take's length.
    pub edges: Vec<u32>,
    /// Poses the rig at a millisecond.
    pub pose: Box<Poser<'a>>,
    /// Any JSON, written as the clip's `extras`.
    pub extras: Value,
}

/// A millisecond, and each joint's transform then.
type Key = (u32, Vec<Transform>);

struct Baker<'a> {
    rig: &'a MonsterRig,
    take: &'a Take<'a>,
    pose: Pose,
    keys: Vec<Key>,
}

impl Baker<'_> {
    fn key(&mut self, ms: u32) -> Key {
        (self.take.pose)(ms, &mut self.pose);
        (ms, (0..self.rig.skeleton().joints().len()).map(|joint| self.pose.local(JointIndex(joint))).collect())
    }

    /// Adds `end`, and before it whatever keys the way from the last one needs.
    fn reach(&mut self, end: Key, depth: u32) {
        let start_ms = self.keys.last().map_or(end.0, |it| it.0);
        let is_off = |ms: u32| {
            (self.take.pose)(ms, &mut self.pose);
            strays(self.rig, &self.pose, [&self.keys[self.keys.len() - 1], &end], ms)
        };
        let gap = end.0 - start_ms;
        if depth > 0 && gap > 1 && [2, 1, 3].map(|quarter| start_ms + gap * quarter / 4).into_iter().any(is_off) {
            let middle = self.key(start_ms + gap / 2);
            self.reach(middle, depth - 1);
            return self.reach(end, depth - 1);
        }
        self.keys.push(end);
    }
}

/// Whether the blend of two keys is too far from the true pose at a time between them.
fn strays(rig: &MonsterRig, pose: &Pose, [from, to]: [&Key; 2], ms: u32) -> bool {
    let (t, mut worlds) = ((ms - from.0) as f32 / (to.0 - from.0) as f32, Vec::<Affine3A>::new());
    rig.skeleton().joints().iter().zip(from.1.iter().zip(&to.1)).enumerate().any(|(index, (joint, (a, b)))| {
        let (scale, translation) = (a.scale.lerp(b.scale, t), a.translation.lerp(b.translation, t));
        let local = Transform { translation, rotation: a.rotation.slerp(b.rotation, t), scale };
        worlds.push(joint.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent.0]) * local.matrix());
        let arm = rig.height() / 2.0 / joint.rest_world.x_axis.length();
        [Vec3::X * arm, Vec3::Z * -arm].into_iter().any(|point| {
            let exact = pose.world(JointIndex(index)).transform_point3(point);
            worlds[index].transform_point3(point).distance(exact) > TOLERANCE * rig.height()
        })
    })
}

fn bake(rig: &MonsterRig, take: &Take<'_>) -> Vec<Key> {
    let mut baker = Baker { rig, take, pose: Pose::at_rest(rig), keys: Vec::new() };
    let step = STEP_MS.max(take.edges.last().map_or(0, |length| length / MOST_STEPS));
    let times = take.edges.windows(2).flat_map(|it| (it[0]..it[1]).step_by(step as usize));
    for ms in times.chain(take.edges.last().copied()) {
        let key = baker.key(ms);
        baker.reach(key, DEPTH);
    }
    baker.keys
}

fn value(local: &Transform, path: usize) -> Vec4 {
    [local.translation.extend(0.0), local.rotation.normalize().into(), local.scale.extend(0.0)][path]
}

/// What moves in any clip is keyed in all, so that none depends on the one played before.
pub fn write(rig: &MonsterRig, takes: &[Take<'_>], file: &mut Writer) {
    let baked: Vec<Vec<Key>> = takes.iter().map(|take| bake(rig, take)).collect();
    let joints = rig.skeleton().joints();
    let is_still = |keys: &[Key], (joint, path): (usize, usize), at: Vec4| {
        keys.iter().all(|key| value(&key.1[joint], path).abs_diff_eq(at, 1e-6 * at.length()))
    };
    let moving: Vec<(usize, usize)> = (0..joints.len() * 3)
        .map(|index| (index / 3, index % 3))
        .filter(|&it| !baked.iter().all(|keys| is_still(keys, it, value(&joints[it.0].rest, it.1))))
        .collect();
    for (take, keys) in takes.iter().zip(&baked).filter(|_| !moving.is_empty()) {
        let times: Vec<f32> = keys.iter().map(|key| key.0 as f32 / 1000.0).collect();
        let ends = [times[0], times[times.len() - 1]];
        let [every, ends] = [&times[..], &ends].map(|times| (file.bounded(times, 1, None), times.len()));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for &(joint, path) in &moving {
            let first = value(&keys[0].1[joint], path);
            let ((input, count), (name, width)) =
                (if is_still(keys, (joint, path), first) { ends } else { every }, PATHS[path]);
            let values = keys[..count].iter().scan(first, |before, key| {
                let next = value(&key.1[joint], path);
                // A rotation has two signs, and not every program takes the short way between them.
                *before = if width == 4 && next.dot(*before) < 0.0 { -next } else { next };
                Some(before.to_array().into_iter().take(width))
            });
            let output = file.floats(&values.flatten().collect::<Vec<_>>(), width, None);
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": joint, "path": name } }));
            samplers.push(json!({ "input": input, "output": output }));
        }
        let (name, extras) = (&take.name, &take.extras);
        file.push("animations", json!({ "name": name, "channels": channels, "samplers": samplers, "extras": extras }));
    }
}
