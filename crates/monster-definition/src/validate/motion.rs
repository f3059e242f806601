//! Validates poses, waves and motions.

use std::collections::BTreeMap;

use super::skeleton::BodyNames;
use super::{Checker, Names};
use crate::tree::KeyPath;
use crate::{Gait, Id, MonsterDefinition, Motion, Phase, Pose, Wave, limits, mirror};

pub fn check(check: &mut Checker, monster: &MonsterDefinition, names: &BodyNames) {
    let body = &monster.body;
    let path = KeyPath::root("body");
    let bases: BTreeMap<&Id, &Id> =
        body.poses.iter().filter_map(|pose| Some((&pose.id, pose.base.as_ref()?))).collect();
    for (path, pose) in check.list(&path.key("poses"), &body.poses) {
        check_pose(check, &path, pose, names);
        let mut ancestors = std::iter::successors(Some(&pose.id), |id| bases.get(id).copied());
        if ancestors.nth(limits::REFERENCE_DEPTH + 1).is_some() {
            let limit = limits::REFERENCE_DEPTH;
            check.fault(&path.key("base"), format!("the pose is built on itself, or on more than {limit} others"));
        }
    }
    if let Some(stance) = &body.stance {
        check.refer(&path.key("stance"), "pose", stance.as_str(), &names.poses);
    }
    check_waves(check, &path, &body.waves, None, names);
    let has_model = monster.model_path().is_some();
    for (state, motion) in &body.states {
        check_motion(check, &path.key("states").key(state.as_str()), motion, has_model, names);
    }
    // A motion whose move is gone is allowed: a file may drop an inherited attack and keep the rest of the body.
    let mut ids = Names::new();
    for (path, motions) in check.list(&path.key("moves"), &body.moves) {
        check.declare(&path, motions.id.as_str(), &mut ids);
        for &phase in Phase::ALL {
            if let Some(motion) = motions.during(phase) {
                check_motion(check, &path.key(phase.as_str()), motion, has_model, names);
            }
        }
    }
}

fn check_joints(check: &mut Checker, path: &KeyPath, name: &str, names: &BodyNames) {
    for (joint, _) in mirror::sides(name) {
        names.joint(check, path, &joint);
    }
}

fn check_limbs(check: &mut Checker, path: &KeyPath, name: &str, names: &BodyNames) {
    for (limb, _) in mirror::sides(name) {
        check.refer(path, "limb", &limb, &names.limbs);
    }
}

fn check_pose(check: &mut Checker, path: &KeyPath, pose: &Pose, names: &BodyNames) {
    if let Some(base) = &pose.base {
        check.refer(&path.key("base"), "pose", base.as_str(), &names.poses);
    }
    for (key, values) in [("turn", &pose.turn), ("move", &pose.shift)] {
        for (joint, value) in values {
            check_joints(check, &path.key(key).key(joint), joint, names);
            check.vector(&path.key(key).key(joint), *value);
        }
    }
    for (joint, value) in &pose.scale {
        check_joints(check, &path.key("scale").key(joint), joint, names);
        check.size(&path.key("scale").key(joint), value.xyz());
    }
    for (limb, value) in &pose.reach {
        check_limbs(check, &path.key("reach").key(limb), limb, names);
        check.vector(&path.key("reach").key(limb), *value);
    }
    for (path, limb) in check.list(&path.key("free"), &pose.free) {
        check_limbs(check, &path, limb, names);
    }
}

fn check_waves(check: &mut Checker, owner: &KeyPath, waves: &[Wave], gait: Option<Gait>, names: &BodyNames) {
    for (path, wave) in check.items(&owner.key("waves"), waves, limits::POINTS) {
        check.require(!wave.joints.is_empty(), &path.key("joints"), "a wave needs at least one joint");
        for (path, joint) in check.items(&path.key("joints"), &wave.joints, limits::JOINTS) {
            check_joints(check, &path, joint, names);
        }
        check.vector(&path.key("turn"), wave.turn);
        check.vector(&path.key("move"), wave.shift);
        for axis in wave.swell.into_iter().flatten() {
            check.within(&path.key("swell"), axis, -1.0..=1.0);
        }
        check.duration(&path.key("period_ms"), wave.period_ms, 1);
        for (key, value) in [("per_stride", wave.per_stride), ("phase", wave.phase), ("spread", wave.spread)] {
            check.number(&path.key(key), value);
        }
        let timed_once = wave.period_ms.is_some() != wave.per_stride.is_some();
        check.require(timed_once, &path, "a wave needs either \"period_ms\" or \"per_stride\"");
        let message = "only a motion with a \"gait\" has strides";
        check.require(gait.is_some() || wave.per_stride.is_none(), &path.key("per_stride"), message);
    }
}

fn check_motion(check: &mut Checker, path: &KeyPath, motion: &Motion, has_model: bool, names: &BodyNames) {
    let posed = motion.pose.is_some() || !motion.keys.is_empty();
    check.require(posed || motion.clip.is_some(), path, "a motion needs \"pose\", \"keys\" or \"clip\"");
    if let Some(pose) = &motion.pose {
        check.refer(&path.key("pose"), "pose", pose.as_str(), &names.poses);
        let message = "a motion has \"pose\" or \"keys\", not both; set the inherited one to null";
        check.require(motion.keys.is_empty(), &path.key("pose"), message);
    }
    let mut last = -1.0;
    for (path, key) in check.items(&path.key("keys"), &motion.keys, limits::POINTS) {
        check.refer(&path.key("pose"), "pose", key.pose.as_str(), &names.poses);
        check.fraction(&path.key("at"), key.at);
        check.require(key.at > last, &path.key("at"), "each key must come later than the one before");
        last = key.at;
    }
    check_waves(check, path, &motion.waves, motion.gait, names);
    check.within(&path.key("ambient"), motion.ambient, 0.0..=4.0);
    if let Some(gait) = motion.gait {
        check.within(&path.key("gait").key("stride"), gait.stride, 0.01..=limits::MAGNITUDE);
        check.distance(&path.key("gait").key("lift"), gait.lift);
        check.within(&path.key("gait").key("duty"), gait.duty, 0.1..=0.9);
    }
    check.require(
        has_model || motion.clip.is_none(),
        &path.key("clip"),
        "only a \"glb\" or \"hybrid\" asset has clips",
    );
    check.within(&path.key("clip_stride"), motion.clip_stride, 0.01..=limits::MAGNITUDE);
    for end in motion.clip_range.into_iter().flatten() {
        check.fraction(&path.key("clip_range"), end);
    }
}
