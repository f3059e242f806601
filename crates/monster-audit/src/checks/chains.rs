//! Checks `flat-chain`: turning the top joint of a limb must carry the joints and the surface below it.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use monster_definition::{KeyPath, Lod, State};
use monster_rig::{JointIndex, Pose};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Measure, Unit};

/// The joint names that make an arm and a leg, from the top down. Each is followed by a side, as in `elbow-l`.
const LIMB_NAMES: [[&str; 4]; 2] = [["shoulder", "elbow", "wrist", "hand"], ["hip", "knee", "ankle", "foot"]];
/// The share of a rigid turn's travel that must reach each lower joint, and the surface around the lowest.
const LEAST_CARRIED: f32 = 0.5;
/// This many of the vertices nearest to a joint count as the surface around it.
const SURFACE_VERTICES: usize = 12;

/// Something that should move when the top of its limb turns.
struct Follower {
    joint: JointIndex,
    /// True for the surface around the joint, and false for the joint itself.
    is_surface: bool,
    /// How far it moved, as a share of how far it would if the limb were rigid.
    carried: f32,
}

pub fn flat(specimen: &Specimen) -> Vec<Fault<'_>> {
    let skeleton = specimen.rig.skeleton();
    let rest_points = specimen.points(&Pose::at_rest(&specimen.rig), Lod::Far);
    let written_joints = specimen.monster().body.all_joints();
    let mut faults = Vec::new();
    for (top, lower) in chains(specimen) {
        let laggard = least_carried(specimen, top, &lower, &rest_points);
        let Some(laggard) = laggard.filter(|follower| follower.carried < LEAST_CARRIED) else { continue };
        let top_name = &skeleton.joint(top).name;
        let name = &skeleton.joint(laggard.joint).name;
        let message = if laggard.is_surface {
            format!("turning {top_name} does not carry the surface around {name}; hang its shapes on its own joints")
        } else {
            format!("turning {top_name} does not carry {name}; make each joint the parent of the next")
        };
        let mut path = KeyPath::root("body").key("joints");
        if let Some((index, _)) = written_joints.iter().find(|(_, joint)| joint.id.as_str() == name) {
            path = path.index(*index);
        }
        let measure = Measure::new(laggard.carried * 100.0, LEAST_CARRIED * 100.0, Unit::PercentOfTurn);
        let frame = specimen.state(State::Pursue).middle();
        let fault = Fault::new(Code::FlatChain, message, measure, path, frame);
        faults.push(fault.seen_with("overlay=skeleton&camera=close"));
    }
    faults
}

/// Returns the lower joints of each limb, by its top joint. A limb is known by its joints' names or from `body.limbs`.
fn chains(specimen: &Specimen) -> BTreeMap<JointIndex, Vec<JointIndex>> {
    let skeleton = specimen.rig.skeleton();
    let mut chains = BTreeMap::new();
    for (index, joint) in skeleton.joints().iter().enumerate() {
        for [top_name, lower_names @ ..] in LIMB_NAMES {
            if let Some(side) = joint.name.strip_prefix(top_name).filter(|side| side.starts_with('-')) {
                let lower = lower_names.iter().filter_map(|name| skeleton.find(&format!("{name}{side}")));
                chains.insert(JointIndex(index), lower.collect());
            }
        }
    }
    for [top, middle, end] in specimen.rig.limbs() {
        chains.entry(top).or_insert_with(|| vec![middle, end]);
    }
    chains
}

/// Turns `top` by one radian, and returns what follows it least.
fn least_carried(specimen: &Specimen, top: JointIndex, lower: &[JointIndex], rest_points: &[Vec3]) -> Option<Follower> {
    let at_rest = |joint: JointIndex| specimen.rig.skeleton().rest_position(joint);
    let end = *lower.last()?;
    let pivot = at_rest(top);
    let turn = Quat::from_axis_angle((at_rest(end) - pivot).try_normalize()?.any_orthonormal_vector(), 1.0);
    let mut pose = Pose::at_rest(&specimen.rig);
    specimen.rig.turn_joint(&mut pose, top, turn);
    let carried = |before: Vec3, after: Vec3| {
        let rigid_travel = (pivot + turn * (before - pivot)).distance(before);
        if rigid_travel < 1e-5 { 1.0 } else { after.distance(before) / rigid_travel }
    };
    let mut followers = Vec::new();
    for &joint in lower {
        followers.push(Follower { joint, is_surface: false, carried: carried(at_rest(joint), pose.position(joint)) });
    }
    let mut moves: Vec<_> = rest_points.iter().copied().zip(specimen.points(&pose, Lod::Far)).collect();
    moves.sort_by(|(a, _), (b, _)| a.distance_squared(at_rest(end)).total_cmp(&b.distance_squared(at_rest(end))));
    let around_end = moves.iter().take(SURFACE_VERTICES).map(|&(before, after)| carried(before, after));
    if let Some(carried) = around_end.reduce(f32::max) {
        followers.push(Follower { joint: end, is_surface: true, carried });
    }
    followers.into_iter().min_by(|a, b| a.carried.total_cmp(&b.carried))
}
