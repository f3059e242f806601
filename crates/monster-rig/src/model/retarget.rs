//! Plays another skeleton's clips on a model, through the joints that have the same role in both.
//!
//! Each paired joint turns as the lender's does. The whole body rides the lender's pelvis, at the scale of its own legs,
//! and each ankle goes where the lender's goes at that scale, so a planted foot stays planted.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use monster_definition::{LenderMapping, ModelMapping, Unknown};

use super::fit::{MOST_KEYS_IN_ALL, key_times};
use crate::pose::middle_joint;
use crate::{Channel, Clip, JointIndex, Model, Property, RigError, Transform};

/// The roles of each limb's three joints, without their side.
const ARM: [&str; 3] = ["shoulder", "elbow", "wrist"];
const LEG: [&str; 3] = ["hip", "knee", "ankle"];
/// The first of these roles that is paired leads the whole body.
const LEADERS: [&str; 4] = ["pelvis", "spine", "chest", "head"];
/// A wrist that rests under this share of its shoulder's height is a forefoot, and is planted as an ankle is.
const FOREFOOT_HEIGHT: f32 = 0.3;

/// A node of the model, and the lender's node with the same role.
#[derive(Clone, Copy)]
struct Pair {
    own: usize,
    lent: usize,
    /// The turn that points the model's bone at rest as the lender's is. It matches an A-pose with a T-pose.
    alignment: Quat,
}

struct Retargeter<'a> {
    model: &'a Model,
    lender: &'a Model,
    /// Turns the lender's space into the model's.
    to_own_space: Affine3A,
    own_rest: Vec<Affine3A>,
    /// The lender's rest pose, in the model's axes.
    lent_rest: Vec<Affine3A>,
    pairs: BTreeMap<String, Pair>,
    legs: Vec<[Pair; 3]>,
    leader: Option<Pair>,
    /// The model's units in one of the lender's.
    scale: f32,
}

fn position(world: Affine3A) -> Vec3 {
    world.translation.into()
}

fn rotation(world: Affine3A) -> Quat {
    let (_, rotation, _) = world.to_scale_rotation_translation();
    if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY }
}

/// Returns the shortest turn between two directions, or no turn if either has no length.
fn arc(from: Vec3, to: Vec3) -> Quat {
    from.try_normalize().zip(to.try_normalize()).map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))
}

impl Model {
    /// Adds the clips of one of its lenders. Its own nodes must have been renamed by `mapping` already.
    pub(super) fn borrow(&mut self, mapping: &ModelMapping, file: &str, lent: &LenderMapping) -> Result<(), RigError> {
        let key = format!("body.model.borrow.{file}");
        let files = || self.lenders.iter().map(|lender| &lender.file);
        let Some(index) = files().position(|known| known == file) else {
            return Err(RigError::Unknown { key, unknown: Unknown::new("file for another skeleton", file, files()) });
        };
        let lender = &self.lenders[index].model;
        let mut pairs = BTreeMap::new();
        for (role, label) in &lent.joints {
            let key = format!("{key}.joints.{role}");
            let own = self.require(role.as_str(), &key)?;
            pairs.insert(role.to_string(), Pair { own, lent: lender.require(label, &key)?, alignment: Quat::IDENTITY });
        }
        let own_upright = mapping.up.unwrap_or_default().upright(mapping.yaw);
        let retargeter =
            Retargeter::new(self, lender, pairs, own_upright, lent.up.unwrap_or_default().upright(lent.yaw));
        let lent_count: usize = self.lenders.iter().map(|lender| lender.model.clips.len()).sum();
        let most_keys = MOST_KEYS_IN_ALL / (lent_count * lent.joints.len()).max(1) as u32;
        let clips: Vec<Clip> = lender.clips.iter().map(|clip| retargeter.clip(clip, most_keys)).collect();
        self.clips.extend(clips);
        Ok(())
    }
}

impl<'a> Retargeter<'a> {
    fn new(
        model: &'a Model,
        lender: &'a Model,
        pairs: BTreeMap<String, Pair>,
        own_upright: Quat,
        lent_upright: Quat,
    ) -> Self {
        let to_own_space = Affine3A::from_quat(own_upright.conjugate() * lent_upright);
        let mut retargeter = Self {
            model,
            lender,
            to_own_space,
            own_rest: model.worlds(None),
            lent_rest: lender.worlds(None).into_iter().map(|world| to_own_space * world).collect(),
            leader: LEADERS.into_iter().find_map(|role| pairs.get(role).copied()),
            pairs,
            legs: Vec::new(),
            scale: 1.0,
        };
        retargeter.find_limbs(own_upright.conjugate() * Vec3::Y);
        retargeter.scale = retargeter.measure_scale();
        retargeter
    }

    /// Lists the legs, and aligns every limb. `up` is in the model's axes.
    fn find_limbs(&mut self, up: Vec3) {
        let height = |pair: Pair| position(self.own_rest[pair.own]).dot(up);
        let floor = self.model.points(&self.own_rest).into_iter().map(|point| point.dot(up)).fold(f32::MAX, f32::min);
        let tops: Vec<String> = self.pairs.keys().cloned().collect();
        for (top, names) in tops.iter().flat_map(|top| [(top, ARM), (top, LEG)]) {
            let Some(suffix) = top.strip_prefix(names[0]) else { continue };
            let roles = names.map(|name| format!("{name}{suffix}"));
            let limb = roles.each_ref().map(|role| self.pairs.get(role).copied());
            let mut aligned_count = 4;
            if let [Some(upper), Some(middle), Some(end)] = limb
                && (names == LEG || height(end) - floor < FOREFOOT_HEIGHT * (height(upper) - floor))
            {
                self.legs.push([upper, middle, end]);
                aligned_count = 2;
            }
            // A joint with no paired joint under it is aligned as the one above it is. A foot is level in both already.
            let mut alignment = Quat::IDENTITY;
            for (index, role) in roles.into_iter().chain([format!("hand{suffix}")]).take(aligned_count).enumerate() {
                if let Some(&[Some(from), Some(to)]) = limb.get(index..index + 2) {
                    let own_bone = position(self.own_rest[to.own]) - position(self.own_rest[from.own]);
                    alignment = arc(own_bone, position(self.lent_rest[to.lent]) - position(self.lent_rest[from.lent]));
                }
                if let Some(pair) = self.pairs.get_mut(&role) {
                    pair.alignment = alignment;
                }
            }
        }
    }

    /// Compares the lengths of the legs, or with no legs how far the paired joints are from the leader.
    fn measure_scale(&self) -> f32 {
        let mut bones: Vec<[Pair; 2]> = self.legs.iter().flat_map(|leg| leg.array_windows().copied()).collect();
        if bones.is_empty() {
            bones.extend(self.pairs.values().filter_map(|&pair| Some([self.leader?, pair])));
        }
        let length = |from: Affine3A, to: Affine3A| position(from).distance(position(to));
        let own: f32 = bones.iter().map(|[from, to]| length(self.own_rest[from.own], self.own_rest[to.own])).sum();
        let lent: f32 = bones.iter().map(|[from, to]| length(self.lent_rest[from.lent], self.lent_rest[to.lent])).sum();
        if (own / lent).is_normal() { own / lent } else { 1.0 }
    }

    fn clip(&self, clip: &Clip, most_keys: u32) -> Clip {
        let times = key_times(clip.duration_ms, most_keys);
        let frames: Vec<Vec<Transform>> = times.iter().map(|seconds| self.locals_at(clip, seconds * 1000.0)).collect();
        let mut channels = Vec::new();
        for (index, node) in self.model.nodes.iter().enumerate() {
            let keys: Vec<Transform> = frames.iter().map(|locals| locals[index]).collect();
            for property in [Property::Translation, Property::Rotation] {
                if keys.iter().any(|key| property.of(key) != property.of(&node.rest)) {
                    channels.push(Channel::linear(JointIndex(index), property, &times, &keys));
                }
            }
        }
        Clip { name: clip.name.clone(), duration_ms: clip.duration_ms, channels }
    }

    fn locals_at(&self, clip: &Clip, time_ms: f32) -> Vec<Transform> {
        let lent = self.lender.worlds(Some((clip, time_ms)));
        let lent_now = |pair: Pair| self.to_own_space * lent[pair.lent];
        let turn_of = |pair: Pair| rotation(lent_now(pair)) * rotation(self.lent_rest[pair.lent]).conjugate();
        let place_of = |pair: Pair| {
            position(self.own_rest[pair.own])
                + (position(lent_now(pair)) - position(self.lent_rest[pair.lent])) * self.scale
        };
        let rotation_of = |pair: Pair| turn_of(pair) * pair.alignment * rotation(self.own_rest[pair.own]);

        let mut body = Body { model: self.model, locals: self.model.nodes.iter().map(|node| node.rest).collect() };
        if let Some(leader) = self.leader {
            let turn = turn_of(leader);
            body.carry(turn, place_of(leader) - turn * position(self.own_rest[leader.own]));
        }
        let mut parents_first: Vec<Pair> = self.pairs.values().copied().collect();
        parents_first.sort_by_key(|pair| pair.own);
        for pair in parents_first {
            body.turn_to(pair.own, rotation_of(pair));
        }
        for &[upper, middle, end] in &self.legs {
            // A straight leg folds as the lender's does.
            let lent_fold = position(lent_now(middle)) - position(lent_now(upper)).midpoint(position(lent_now(end)));
            body.reach([upper.own, middle.own, end.own], place_of(end), lent_fold * self.scale);
            body.turn_to(end.own, rotation_of(end));
        }
        body.locals
    }
}

/// The model in one frame, while that is worked out.
struct Body<'a> {
    model: &'a Model,
    locals: Vec<Transform>,
}

impl Body<'_> {
    fn world(&self, node: usize) -> Affine3A {
        self.model.lineage(node).fold(Affine3A::IDENTITY, |below, above| self.locals[above].matrix() * below)
    }

    /// Turns the whole body about the origin, and then moves it.
    fn carry(&mut self, turn: Quat, shift: Vec3) {
        for (index, (local, node)) in self.locals.iter_mut().zip(&self.model.nodes).enumerate() {
            if node.parent.is_none() && !self.model.morphs.targets.contains(&JointIndex(index)) {
                local.translation = turn * local.translation + shift;
                local.rotation = turn * local.rotation;
            }
        }
    }

    /// Gives a node this rotation in the model's space.
    fn turn_to(&mut self, node: usize, wanted: Quat) {
        let change = rotation(self.world(node)).conjugate() * wanted;
        self.locals[node].rotation = (self.locals[node].rotation * change).normalize();
    }

    /// Turns a node so that the node `tip`, which hangs from it, lies toward `target`.
    fn swing(&mut self, node: usize, tip: usize, target: Vec3) {
        let world = self.world(node);
        let turn = arc(position(self.world(tip)) - position(world), target - position(world));
        self.turn_to(node, turn * rotation(world));
    }

    /// Bends a limb so that its last joint is at `target`, or as near as it goes.
    fn reach(&mut self, limb: [usize; 3], target: Vec3, nudge: Vec3) {
        let [upper, middle, end] = limb;
        let [hip, knee, ankle] = limb.map(|node| position(self.world(node)));
        if let Some(bent) = middle_joint([hip, knee, ankle], target, nudge * 0.1) {
            self.swing(upper, middle, bent);
            self.swing(middle, end, target);
        }
    }
}
