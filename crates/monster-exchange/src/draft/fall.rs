//! Generates the pose in which a model with no death of its own ends: lying on the ground, with its limbs limp.
//!
//! Each way of falling is tried on the real body, and the one that lies lowest is kept. A tail rules out the back, and
//! spread wings rule out the side.

use glam::{EulerRot, Quat, Vec3};
use monster_definition::State;
use monster_rig::{JointIndex, Model, Pose};
use monster_runtime::TrackId;
use serde_json::{Value, json};

use super::DraftError;
use super::borrowed::backbone;
use super::poses::{Poses, xyz};
use super::prototype::Prototype;
use super::study::{Bounds, mean};

/// The pose's ID.
pub const POSE: &str = "fallen";
/// A less natural fall is kept only if the body's middle then lies under this share of the height that it had.
const MUCH_LOWER: f32 = 0.8;
/// Each part that goes limp: the role at which it starts, and the most degrees by which it turns.
const LIMP_PARTS: [(&str, f32); 13] = [
    ("neck", 40.0),
    ("tail", 70.0),
    ("wing-l", 95.0),
    ("wing-r", 95.0),
    ("shoulder-l", 80.0),
    ("shoulder-r", 80.0),
    ("hip-l", 80.0),
    ("hip-r", 80.0),
    ("hip-2-l", 80.0),
    ("hip-2-r", 80.0),
    ("hip-3-l", 80.0),
    ("hip-3-r", 80.0),
    ("head", 25.0),
];

/// Returns the poses in which the body might lie, the most natural first. None has been set down on the floor yet.
pub fn candidates(poses: &mut Poses<'_>) -> Vec<Value> {
    let size = Bounds::of(&poses.standing_points).size();
    let [on_back, on_side, on_face, belly_up] = [Vec3::X * -88.0, Vec3::Z * 88.0, Vec3::X * 88.0, Vec3::Z * 172.0];
    let is_winged = poses.prototype.joint("wing-l").is_some();
    let turns = if !backbone(poses).is_empty() {
        vec![belly_up, on_side]
    } else if size.z < size.y {
        vec![on_back, on_side, on_face]
    } else if is_winged {
        vec![belly_up, on_side]
    } else {
        vec![on_side, belly_up]
    };
    turns.into_iter().map(|turn| lying(poses, turn)).collect()
}

/// Returns the pose of a body that has been tipped over whole by these degrees.
fn lying(poses: &mut Poses<'_>, degrees: Vec3) -> Value {
    let prototype = poses.prototype;
    let tipped = Quat::from_euler(EulerRot::YXZ, 0.0, degrees.x.to_radians(), degrees.z.to_radians());
    let down = tipped.conjugate() * Vec3::NEG_Y;
    let parts: Vec<(&str, JointIndex, f32)> =
        LIMP_PARTS.iter().filter_map(|&(role, most)| Some((role, prototype.joint(role)?, most))).collect();
    let is_limp = prototype.carried_by(&parts.iter().map(|&(_, joint, _)| joint).collect::<Vec<_>>());
    let trunk = prototype
        .vertices()
        .iter()
        .zip(&poses.standing_points)
        .filter(|(vertex, _)| !is_limp[prototype.joint_of(vertex).0]);
    let floor = trunk.map(|(_, point)| point.dot(down)).fold(f32::MIN, f32::max);

    let mut pose = json!({ "id": POSE, "turn": { "body": xyz(degrees) }, "free": poses.leg_ids() });
    let has_neck = prototype.joint("neck").is_some();
    for &(role, joint, most_degrees) in parts.iter().filter(|(role, ..)| *role != "head" || !has_neck) {
        let turn = slump(poses, joint, down, floor);
        let (axis, angle) = turn.to_axis_angle();
        pose["turn"][role] =
            xyz(in_parent_axes(poses, joint, Quat::from_axis_angle(axis, angle.min(most_degrees.to_radians()))));
    }
    let joints = backbone(poses);
    for joint in &joints {
        pose["turn"][joint] = xyz(down * 170.0 / joints.len() as f32);
    }
    pose
}

/// Returns the turn that lays a part on the floor, or as near to it as it reaches. The floor is the plane that is `floor`
/// metres along `down`, in the space of the standing body.
fn slump(poses: &Poses<'_>, joint: JointIndex, down: Vec3, floor: f32) -> Quat {
    let pivot = poses.standing.position(joint);
    let part = poses.prototype.center_of(joint, &poses.standing_points) - pivot;
    let length = part.length();
    // The far end of a part is about twice as far as its middle, and is what comes to rest.
    let drop = ((floor - pivot.dot(down)) * 0.35).clamp(0.0, 0.6 * length);
    // A part that points straight at the floor, or away from it, slides outward and toward its own end of the body.
    let middle = mean(poses.standing_points.iter().copied());
    let outward = (pivot - middle).normalize_or_zero() + Vec3::new(0.0, -0.2, -0.2);
    let level = (part + outward * 0.3 * length).reject_from_normalized(down).normalize_or_zero();
    let laid = level * (length * length - drop * drop).sqrt() + down * drop;
    part.try_normalize()
        .zip(laid.try_normalize())
        .map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))
}

/// Writes a turn of the standing body as a pose's degrees, which are about the axes that the joint's parent has at rest.
fn in_parent_axes(poses: &Poses<'_>, joint: JointIndex, turn: Quat) -> Vec3 {
    let rig = &poses.prototype.rig;
    let parent = rig.skeleton().joint(joint).parent.unwrap_or(JointIndex::ROOT);
    let (_, parent_turn, _) =
        (poses.standing.world(parent) * Pose::at_rest(rig).world(parent).inverse()).to_scale_rotation_translation();
    let (y, x, z) = (parent_turn.conjugate() * turn * parent_turn).normalize().to_euler(EulerRot::YXZ);
    let degrees = Vec3::new(x, y, z).map(f32::to_degrees);
    if degrees.is_finite() { degrees.round() } else { Vec3::ZERO }
}

/// Adds the best of the candidates to the file's poses, moved so that it rests on the floor where the body stood.
pub fn keep_lowest(
    candidates: Vec<Value>,
    file: &mut Value,
    model: &Model,
    earlier: &Prototype,
) -> Result<(), DraftError> {
    let others = file["body"]["poses"].as_array().cloned().unwrap_or_default();
    let mut best: Option<(Value, f32)> = None;
    for mut pose in candidates {
        file["body"]["poses"] = [&others[..], std::slice::from_ref(&pose)].concat().into();
        let trial = Prototype::new(file, model, Some(earlier))?;
        let points = trial.points(&trial.poses_in_span(&TrackId::State(State::Defeated), 0, &[0.95])[0]);
        let bounds = Bounds::of(&points);
        // The tip of a horn or a claw may go into the floor, so that it does not prop the whole body up.
        let mut heights: Vec<f32> = points.iter().map(|point| point.y).collect();
        let (_, &mut nearly_lowest, _) = heights.select_nth_unstable_by(points.len() / 25, f32::total_cmp);
        let floor = nearly_lowest.min(bounds.min.y + 0.08 * trial.height());
        let middle = mean(points.iter().copied());
        let standing_middle = mean(trial.points(&trial.idle_pose()));
        // It comes to lie a little way off, in the direction of its fall.
        pose["move"] = json!({ "body": xyz(((standing_middle - middle) * 0.65).with_y(-floor)) });
        if best.as_ref().is_none_or(|(_, height)| middle.y - floor < MUCH_LOWER * height) {
            best = Some((pose, middle.y - floor));
        }
    }
    file["body"]["poses"] = others.into_iter().chain(best.map(|(pose, _)| pose)).collect();
    Ok(())
}
