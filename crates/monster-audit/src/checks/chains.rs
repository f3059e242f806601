//! `flat-chain`.

use glam::{Quat, Vec3};
use monster_definition::{KeyPath, Lod, State};
use monster_rig::{JointIndex, Pose};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Measure};

const LIMBS: [(&str, [&str; 3]); 2] = [("shoulder", ["elbow", "wrist", "hand"]), ("hip", ["knee", "ankle", "foot"])];
/// The share of a rigid turn's travel that must reach each lower joint, and the surface around the lowest.
const LEAST_CARRIED: f32 = 0.5;
/// Vertices that count as the surface around a joint.
const AROUND: usize = 12;

pub fn flat(it: &Specimen) -> Vec<Fault<'_>> {
    let skeleton = it.rig.skeleton();
    let named = skeleton.joints().iter().enumerate().flat_map(|(index, joint)| {
        LIMBS.iter().filter_map(move |(top, lower)| {
            let side = joint.name.strip_prefix(top).filter(|side| side.starts_with('-'))?;
            Some((JointIndex(index), lower.iter().filter_map(|name| skeleton.find(&format!("{name}{side}"))).collect()))
        })
    });
    let mut chains: Vec<(JointIndex, Vec<JointIndex>)> =
        named.chain(it.rig.limbs().map(|[top, a, b]| (top, vec![a, b]))).collect();
    chains.sort_by_key(|(top, _)| *top);
    chains.dedup_by_key(|(top, _)| *top);
    let (rest, joints) = (it.points(&Pose::at_rest(&it.rig), Lod::Far), it.monster().body.all_joints());
    let faults = chains.iter().filter_map(|(top, lower)| {
        let (share, what, joint) = least_carried(it, *top, lower, &rest).filter(|found| found.0 < LEAST_CARRIED)?;
        let name = &skeleton.joint(joint).name;
        let advice = if what.is_empty() {
            "make each joint the parent of the next"
        } else {
            "hang its shapes on its own joints"
        };
        let message = format!("turning {} does not carry {what}{name}; {advice}", skeleton.joint(*top).name);
        let list = KeyPath::root("body").key("joints");
        let path =
            joints.iter().find(|(_, it)| it.id.as_str() == name).map_or(list.clone(), |(entry, _)| list.index(*entry));
        let measure = Measure::new(share * 100.0, LEAST_CARRIED * 100.0, "% of the turn");
        Some(
            Fault::new(Code::FlatChain, message, measure, path, it.state(State::Pursue).middle())
                .seen_with("overlay=skeleton&camera=close"),
        )
    });
    faults.collect()
}

/// Turns `top`, and finds what follows it least.
fn least_carried(
    it: &Specimen,
    top: JointIndex,
    lower: &[JointIndex],
    rest: &[Vec3],
) -> Option<(f32, &'static str, JointIndex)> {
    let at = |joint: JointIndex| it.rig.skeleton().rest_position(joint);
    let end = *lower.last()?;
    let turn = Quat::from_axis_angle((at(end) - at(top)).try_normalize()?.any_orthonormal_vector(), 1.0);
    let mut pose = Pose::at_rest(&it.rig);
    it.rig.turn_joint(&mut pose, top, turn);
    let carried = |before: Vec3, after: Vec3| {
        let rigid = (at(top) + turn * (before - at(top))).distance(before);
        if rigid < 1e-5 { 1.0 } else { after.distance(before) / rigid }
    };
    let joints = lower.iter().map(|&joint| (carried(at(joint), pose.position(joint)), "", joint));
    let mut pairs: Vec<(Vec3, Vec3)> = rest.iter().copied().zip(it.points(&pose, Lod::Far)).collect();
    pairs.sort_by(|a, b| a.0.distance_squared(at(end)).total_cmp(&b.0.distance_squared(at(end))));
    let surface = pairs.iter().take(AROUND).map(|&(before, after)| carried(before, after)).reduce(f32::max);
    joints.chain(surface.map(|share| (share, "the surface around ", end))).min_by(|a, b| a.0.total_cmp(&b.0))
}
