//! Joint transforms being worked on, and the moves that can be made on them.

use glam::{Affine3A, Quat, Vec3};

use crate::motion::{Channels, Limb};
use crate::transform::turn_to_quat;
use crate::{JointIndex, MonsterRig, Skeleton, Transform};

#[derive(Clone, Debug)]
pub struct Figure {
    pub channels: Channels,
    pub locals: Vec<Transform>,
    pub scratch: Vec<Transform>,
    pub world: Vec<Affine3A>,
    /// Kept beside `world`, from which a squashed joint's rotation cannot be read back.
    pub rotations: Vec<Quat>,
    /// Which joints the current update has reached.
    moved: Vec<bool>,
}

impl Figure {
    pub fn at_rest(rig: &MonsterRig) -> Self {
        let joints = rig.skeleton.joints();
        let locals: Vec<Transform> = joints.iter().map(|joint| joint.rest).collect();
        Self {
            channels: rig.motions.rest().clone(),
            scratch: locals.clone(),
            locals,
            world: joints.iter().map(|joint| joint.rest_world).collect(),
            rotations: joints.iter().map(|joint| joint.rest_rotation).collect(),
            moved: vec![false; joints.len()],
        }
    }

    pub fn reset(&mut self, skeleton: &Skeleton) {
        self.locals.iter_mut().zip(skeleton.joints()).for_each(|(local, joint)| *local = joint.rest);
    }

    pub fn position(&self, joint: JointIndex) -> Vec3 {
        self.world[joint.0].translation.into()
    }

    /// Adds `channels` to `locals`. A file's axes are root space's, whatever axes a model gave its joints.
    pub fn apply_channels(&mut self, skeleton: &Skeleton) {
        for ((local, change), joint) in self.locals.iter_mut().zip(&self.channels.joints).zip(skeleton.joints()) {
            let parent = skeleton.joint(joint.parent.unwrap_or(JointIndex::ROOT));
            if change.turn != Vec3::ZERO {
                let axes = parent.rest_rotation;
                local.rotation = axes.conjugate() * turn_to_quat(change.turn) * axes * local.rotation;
            }
            if change.shift != Vec3::ZERO {
                local.translation += parent.rest_world.inverse().transform_vector3(change.shift);
            }
            if change.swell != Vec3::ZERO {
                local.scale *= change.swell.clamp(Vec3::splat(-12.0), Vec3::splat(8.0)).exp();
            }
        }
    }

    /// Recomputes `world` for a joint and all that hangs from it.
    pub fn update(&mut self, skeleton: &Skeleton, top: JointIndex) {
        self.moved.fill(false);
        for (index, joint) in skeleton.joints().iter().enumerate().skip(top.0) {
            self.moved[index] = index == top.0 || joint.parent.is_some_and(|parent| self.moved[parent.0]);
            if self.moved[index] {
                let (world, rotation) = self.above(skeleton, JointIndex(index));
                self.world[index] = world * self.locals[index].matrix();
                self.rotations[index] = rotation * self.locals[index].rotation;
            }
        }
    }

    fn above(&self, skeleton: &Skeleton, joint: JointIndex) -> (Affine3A, Quat) {
        let parent = skeleton.joint(joint).parent;
        parent.map_or((Affine3A::IDENTITY, Quat::IDENTITY), |parent| (self.world[parent.0], self.rotations[parent.0]))
    }

    /// `rotation` is in root space.
    pub fn turn(&mut self, skeleton: &Skeleton, joint: JointIndex, rotation: Quat) {
        let (_, above) = self.above(skeleton, joint);
        self.locals[joint.0].rotation = (above.conjugate() * rotation * self.rotations[joint.0]).normalize();
        self.update(skeleton, joint);
    }

    /// Turns a joint so that what lay toward the point `from` lies toward the point `to`.
    pub fn swing(&mut self, skeleton: &Skeleton, joint: JointIndex, from: Vec3, to: Vec3) {
        let pivot = self.position(joint);
        if let Some((from, to)) = (from - pivot).try_normalize().zip((to - pivot).try_normalize()) {
            // The half-way form stays exact for tiny angles, where `from_rotation_arc` snaps to no turn at all.
            let arc = from.cross(to).extend(1.0 + from.dot(to)).try_normalize().map(Quat::from_vec4);
            self.turn(skeleton, joint, arc.unwrap_or_else(|| Quat::from_rotation_arc(from, to)));
        }
    }

    /// Two-bone IK: brings `tip`, a point carried by the limb's lower bone, to `target` or as near as it goes.
    /// The limb folds the way that the pose already had it.
    pub fn reach(&mut self, rig: &MonsterRig, limb: &Limb, tip: Vec3, target: Vec3) {
        let ([upper, middle, _], skeleton) = (limb.joints, &rig.skeleton);
        // An artist's clip says where the elbow goes, and it must not twitch as IK takes hold.
        let bias = if rig.clips.is_empty() { 0.15 } else { 0.002 };
        let (start, joint) = (self.position(upper), self.position(middle));
        let (first, second) = (start.distance(joint), joint.distance(tip));
        let Some((was, toward)) = (tip - start).try_normalize().zip((target - start).try_normalize()) else { return };
        let span = start.distance(target).max((first - second).abs() + 1e-4).min(first + second);
        let along = (first * first - second * second + span * span) / (2.0 * span);
        let rest_fold = self.rotations[upper.0] * skeleton.joint(upper).rest_rotation.conjugate() * limb.fold;
        let fold = (joint - start + rest_fold * first * bias).reject_from_normalized(was).normalize_or_zero();
        let fold = Quat::from_rotation_arc(was, toward) * fold;
        let carried = self.world[middle.0].inverse().transform_point3(tip);
        self.swing(
            skeleton,
            upper,
            joint,
            start + toward * along + fold * (first * first - along * along).max(0.0).sqrt(),
        );
        self.swing(skeleton, middle, self.world[middle.0].transform_point3(carried), start + toward * span);
    }
}
