//! Checks `overturned-joint`: no neck, spine or limb may be turned further than one could be. A joint is known by its
//! name, or as the middle of a limb. Any other, such as a wheel's, may turn freely.

use glam::Vec3;
use monster_rig::{JointIndex, Pose};

use super::facing::yaw_degrees;
use crate::fault::{Fault, Limit, Sample, highest};
use crate::specimen::Specimen;
use crate::{Code, Steering, Unit};

const fn degrees(most: f32) -> Limit {
    Limit::at_most(Code::OverturnedJoint, most, Unit::Degrees)
}

/// How far a joint may turn from its rest, in any direction. A side, as in `hip-l`, is no part of its name.
const MOST_TURNS: [(&str, Limit); 7] = [
    ("spine", degrees(80.0)),
    ("chest", degrees(80.0)),
    ("neck", degrees(100.0)),
    ("head", degrees(100.0)),
    ("jaw", degrees(100.0)),
    ("ankle", degrees(120.0)),
    ("hip", degrees(135.0)),
];
/// How far the head may be turned to one side of the chest, and the chest to one side of the pelvis.
const MOST_TWIST: Limit = degrees(110.0);
/// How far the head may be tipped against the chest, and the chest against the pelvis, by all the joints between them.
const MOST_TIP: Limit = degrees(95.0);
/// How far an elbow or a knee may bend the wrong way.
const MOST_BACKWARD: Limit = degrees(45.0);
/// A limb that is bent by less than this many degrees at rest does not show which way it folds.
const LEAST_REST_BEND: f32 = 8.0;

/// One angle of the skeleton that has a limit.
#[derive(Clone, Copy)]
enum Angle {
    /// How far a joint has turned against its parent.
    Turn { joint: JointIndex, parent: JointIndex, limit: Limit },
    /// How far one joint has turned about the vertical against another.
    Twist { upper: JointIndex, lower: JointIndex },
    /// How far one joint's up is from another's.
    Tip { upper: JointIndex, lower: JointIndex },
    /// `axis` is the one about which the limb is bent at rest.
    Backward { joints: [JointIndex; 3], axis: Vec3 },
}

pub fn overturned(specimen: &Specimen) -> Vec<Fault<'_>> {
    let angles = angles(specimen);
    let mut faults = Vec::new();
    for track in specimen.living_tracks().filter(|_| !angles.is_empty()) {
        // Steering is no part of a pose, and an author could not ease it.
        let posed: Vec<_> =
            track.watched_frames().map(|frame| (frame, specimen.pose_with(frame, Steering::Off))).collect();
        for (index, angle) in angles.iter().enumerate() {
            let samples = posed.iter().map(|(frame, pose)| Sample {
                value: angle.degrees(specimen, pose),
                detail: (),
                frame: *frame,
            });
            let Some(Sample { value, frame, .. }) = highest(samples) else { continue };
            let (joint, limit, kind, how) = match *angle {
                Angle::Turn { joint, limit, .. } => (joint, limit, "turn", "is turned further than it could be"),
                Angle::Twist { upper, .. } => (upper, MOST_TWIST, "twist", "is twisted round"),
                Angle::Tip { upper, .. } => (upper, MOST_TIP, "tip", "is tipped over further than it could be"),
                Angle::Backward { joints: [_, middle, _], .. } => {
                    (middle, MOST_BACKWARD, "bend", "bends the wrong way")
                }
            };
            let name = &specimen.rig.skeleton().joint(joint).name;
            let message = format!("{name} {how} in {}; ease that pose", frame.description());
            let fault = limit.judge(value, message, specimen.motion_path_at(frame), frame);
            let fault = fault.seen_with("overlay=skeleton&camera=close").caused_by(specimen.pose_paths_at(frame));
            faults.push((index, fault.about(format!("{} {name} {kind}", track.id))));
        }
    }
    super::without_echoes_of_idle(specimen, faults)
}

fn angles(specimen: &Specimen) -> Vec<Angle> {
    let skeleton = specimen.rig.skeleton();
    let mut angles = Vec::new();
    for (index, joint) in skeleton.joints().iter().enumerate() {
        let name = joint.name.strip_suffix("-l").or(joint.name.strip_suffix("-r")).unwrap_or(&joint.name);
        // A chest that hangs from `body` turns the whole monster.
        if let Some(parent) = joint.parent.filter(|&parent| parent != JointIndex::BODY || name != "chest")
            && let Some(&(_, limit)) = MOST_TURNS.iter().find(|(limited, _)| *limited == name)
        {
            angles.push(Angle::Turn { joint: JointIndex(index), parent, limit });
        }
    }
    for (upper, lower) in [("head", "chest"), ("chest", "pelvis")] {
        if let Some((upper, lower)) = skeleton.find(upper).zip(skeleton.find(lower)) {
            angles.extend([Angle::Twist { upper, lower }, Angle::Tip { upper, lower }]);
        }
    }
    for joints in specimen.rig.limbs() {
        let [top, middle, end] = joints.map(|joint| skeleton.rest_position(joint));
        let name = &skeleton.joint(joints[1]).name;
        let is_hinge = name.starts_with("elbow") || name.starts_with("knee");
        if is_hinge && (middle - top).angle_between(end - middle).to_degrees() >= LEAST_REST_BEND {
            let axis = (middle - top).cross(end - middle).normalize_or_zero();
            angles.push(Angle::Backward { joints, axis });
        }
    }
    angles
}

impl Angle {
    fn degrees(self, specimen: &Specimen, pose: &Pose) -> f32 {
        let turn_of = |joint: JointIndex| specimen.turn_of(joint, pose);
        match self {
            Self::Turn { joint, parent, .. } => turn_of(joint).angle_between(turn_of(parent)).to_degrees(),
            Self::Twist { upper, lower } => yaw_degrees(turn_of(lower).conjugate() * turn_of(upper)),
            Self::Tip { upper, lower } => {
                (turn_of(upper) * Vec3::Y).angle_between(turn_of(lower) * Vec3::Y).to_degrees()
            }
            Self::Backward { joints, axis } => {
                let [top, middle, end] = joints.map(|joint| pose.position(joint));
                let [upper, lower] = [middle - top, end - middle].map(Vec3::normalize_or_zero);
                // A bend straight backward counts in full. A slanting one counts for little, since the bone above it
                // could have rolled.
                let backward = -upper.cross(lower).normalize_or_zero().dot(turn_of(joints[0]) * axis);
                upper.dot(lower).clamp(-1.0, 1.0).acos().to_degrees() * backward.max(0.0).powi(3)
            }
        }
    }
}
