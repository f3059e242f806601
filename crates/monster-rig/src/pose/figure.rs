//! Holds the joint transforms of a pose while it is solved, with the operations on them: turning, swinging and IK.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3};

use crate::motion::{Channels, Limb};
use crate::transform::turn_to_quat;
use crate::{JointIndex, MonsterRig, Skeleton, Transform};

/// One set of joint transforms. Every list but those of `channels` has one entry for each joint.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub channels: Channels,
    /// Each joint's transform relative to its parent.
    pub locals: Vec<Transform>,
    /// Working space for blending clips.
    pub scratch: Vec<Transform>,
    /// Each joint's transform in root space.
    pub world: Vec<Affine3A>,
    /// Each joint's rotation in root space. A squashed joint's cannot be read back from `world`.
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

    pub fn joints_only(&self) -> Self {
        Self { locals: self.locals.clone(), world: self.world.clone(), ..Self::default() }
    }

    pub fn reset(&mut self, skeleton: &Skeleton) {
        for (local, joint) in self.locals.iter_mut().zip(skeleton.joints()) {
            *local = joint.rest;
        }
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
        self.place(skeleton, top);
        self.follow_parents(skeleton, top.0 + 1..skeleton.joints().len());
    }

    /// Recomputes `world` for one joint, and marks it as moved.
    fn place(&mut self, skeleton: &Skeleton, joint: JointIndex) {
        let (world, rotation) = self.above(skeleton, joint);
        self.world[joint.0] = world * self.locals[joint.0].matrix();
        self.rotations[joint.0] = rotation * self.locals[joint.0].rotation;
        self.moved[joint.0] = true;
    }

    /// Recomputes `world` for each of these joints whose parent has moved.
    fn follow_parents(&mut self, skeleton: &Skeleton, joints: Range<usize>) {
        for joint in joints.map(JointIndex) {
            if skeleton.joint(joint).parent.is_some_and(|parent| self.moved[parent.0]) {
                self.place(skeleton, joint);
            }
        }
    }

    /// Swings some joints, which must be in order, in one pass down the skeleton. `aim` is given each one's place in the
    /// list, once all above it have swung. It gives the point that is to be carried, and the point to carry it toward.
    pub fn swing_each(
        &mut self,
        skeleton: &Skeleton,
        joints: impl Iterator<Item = JointIndex>,
        aim: impl Fn(usize, &Self) -> [Vec3; 2],
    ) {
        self.moved.fill(false);
        let mut next = 0;
        for (number, joint) in joints.enumerate() {
            self.follow_parents(skeleton, next..joint.0 + 1);
            next = joint.0 + 1;
            let [from, to] = aim(number, self);
            if let Some(rotation) = self.arc(joint, from, to) {
                self.turn_locally(skeleton, joint, rotation);
                self.place(skeleton, joint);
            }
        }
        if next > 0 {
            self.follow_parents(skeleton, next..skeleton.joints().len());
        }
    }

    /// The transform and the rotation of a joint's parent, in root space.
    fn above(&self, skeleton: &Skeleton, joint: JointIndex) -> (Affine3A, Quat) {
        match skeleton.joint(joint).parent {
            Some(parent) => (self.world[parent.0], self.rotations[parent.0]),
            None => (Affine3A::IDENTITY, Quat::IDENTITY),
        }
    }

    /// Turns a joint, and all that hangs from it, by a rotation in root space.
    pub fn turn(&mut self, skeleton: &Skeleton, joint: JointIndex, rotation: Quat) {
        self.turn_locally(skeleton, joint, rotation);
        self.update(skeleton, joint);
    }

    fn turn_locally(&mut self, skeleton: &Skeleton, joint: JointIndex, rotation: Quat) {
        let (_, above) = self.above(skeleton, joint);
        self.locals[joint.0].rotation = (above.conjugate() * rotation * self.rotations[joint.0]).normalize();
    }

    /// Turns a joint so that what lay toward the point `from` lies toward the point `to`.
    pub fn swing(&mut self, skeleton: &Skeleton, joint: JointIndex, from: Vec3, to: Vec3) {
        if let Some(rotation) = self.arc(joint, from, to) {
            self.turn(skeleton, joint, rotation);
        }
    }

    /// Gives the rotation about a joint from one point toward another, unless either is at the joint.
    fn arc(&self, joint: JointIndex, from: Vec3, to: Vec3) -> Option<Quat> {
        let pivot = self.position(joint);
        let (from, to) = (from - pivot).try_normalize().zip((to - pivot).try_normalize())?;
        // The half-way form stays exact for tiny angles, where `from_rotation_arc` snaps to no turn at all.
        let arc = from.cross(to).extend(1.0 + from.dot(to)).try_normalize().map(Quat::from_vec4);
        Some(arc.unwrap_or_else(|| Quat::from_rotation_arc(from, to)))
    }

    /// Two-bone IK: brings `tip`, a point carried by the limb's lower bone, to `target` or as near as it goes.
    /// The limb folds the way that the pose already had it.
    pub fn reach(&mut self, rig: &MonsterRig, limb: &Limb, tip: Vec3, target: Vec3) {
        let [upper, middle, _] = limb.joints;
        let skeleton = &rig.skeleton;
        let shoulder = self.position(upper);
        let elbow = self.position(middle);

        // The fold is nudged toward that of the rest pose, so that a straight limb has one. An artist's clip says where
        // the elbow goes, so there the nudge is tiny, or the elbow would twitch as IK takes hold.
        let bias = if rig.clips.is_empty() { 0.15 } else { 0.002 };
        let rest_fold = self.rotations[upper.0] * skeleton.joint(upper).rest_rotation.conjugate() * limb.fold;
        let nudge = rest_fold * shoulder.distance(elbow) * bias;
        let Some(bent) = middle_joint([shoulder, elbow, tip], target, nudge) else { return };

        let local_tip = self.world[middle.0].inverse().transform_point3(tip);
        self.swing(skeleton, upper, elbow, bent);
        let moved_tip = self.world[middle.0].transform_point3(local_tip);
        self.swing(
            skeleton,
            middle,
            moved_tip,
            shoulder + (target - shoulder).normalize() * span([shoulder, elbow, tip], target),
        );
    }
}

/// Returns how far a limb of two bones gets toward `target`.
fn span([shoulder, elbow, tip]: [Vec3; 3], target: Vec3) -> f32 {
    let upper_length = shoulder.distance(elbow);
    let lower_length = elbow.distance(tip);
    shoulder.distance(target).max((upper_length - lower_length).abs() + 1e-4).min(upper_length + lower_length)
}

/// Returns where the elbow of a limb of two bones goes, for its tip to reach `target`. The limb folds the way that it
/// would now if its elbow were moved by `nudge`. Returns `None` if the tip or the target is at the shoulder.
pub fn middle_joint(limb: [Vec3; 3], target: Vec3, nudge: Vec3) -> Option<Vec3> {
    let [shoulder, elbow, tip] = limb;
    let upper_length = shoulder.distance(elbow);
    let lower_length = elbow.distance(tip);
    let toward_tip = (tip - shoulder).try_normalize()?;
    let toward_target = (target - shoulder).try_normalize()?;

    // The law of cosines gives how far the elbow lies along the line to the target, and how far off it.
    let span = span(limb, target);
    let along = (upper_length * upper_length - lower_length * lower_length + span * span) / (2.0 * span);
    let off_line = (upper_length * upper_length - along * along).max(0.0).sqrt();
    let fold = (elbow - shoulder + nudge).reject_from_normalized(toward_tip).normalize_or_zero();
    Some(shoulder + toward_target * along + Quat::from_rotation_arc(toward_tip, toward_target) * fold * off_line)
}
