//! Checks `through-body`: a limb, or what it holds, must not stay deep inside the trunk or the head, nor may the
//! head stay in the trunk.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use monster_rig::{JointIndex, Pose, Vertex};

use crate::bulk::Bulk;
use crate::fault::{Fault, Limit, Sample, highest};
use crate::hull::Hull;
use crate::memory::Key;
use crate::pause::pause;
use crate::specimen::{Frame, Specimen};
use crate::{Code, Unit};

/// How much deeper than at rest a part may be held in the trunk.
const MOST_DEPTH: Limit = Limit::at_most(Code::ThroughBody, 50.0, Unit::PercentOfDepth);
/// The same for the head, whose chin may be tucked in.
const MOST_DEPTH_OF_HEAD: Limit = Limit::at_most(Code::ThroughBody, 65.0, Unit::PercentOfDepth);
/// A part counts as held if it is inside for this many watched frames in a row. A swing that clips is over sooner.
const HELD_FRAMES: usize = 3;
/// This many points of the whole surface find the shape of the trunk.
const HULL_POINTS: usize = 30_000;
/// One in this many of those that lie on the other parts is followed through the motions.
const PROBE_STEP: usize = 12;
/// A frame's depth is the mean of this many of its deepest probes, which stand for half a percent of the surface. The
/// very deepest alone would change with every change of the mesh.
const DEEPEST_PROBES: usize = 12;
/// A joint pivots on the trunk if it is within this percentage of the size from its surface.
const ROOTED_WITHIN: f32 = 20.0;
/// A joint that is scaled to under this share of its volume is taken as hidden.
const HIDDEN_VOLUME: f32 = 0.05;

struct SurfacePoint {
    vertex: Vertex,
    at_rest: Vec3,
    /// The joint that weighs most on it.
    joint: JointIndex,
}

/// A point on a part that should stay out of the trunk.
struct Probe {
    vertex: Vertex,
    joint: JointIndex,
    depth_at_rest: f32,
}

/// A solid part of the body, and points of the parts that should stay out of it.
struct Enclosure {
    hull: Hull,
    probes: Vec<Probe>,
}

/// What is kept out of the trunk and the head, and what out of the trunk alone. Either may have no inside.
struct Enclosures {
    of_limbs: Option<Enclosure>,
    of_head: Option<Enclosure>,
}

/// How deep the deepest probes are in one pose, and the joint that the very deepest hangs on.
#[derive(Clone, Copy)]
struct Depth {
    share: f32,
    joint: JointIndex,
}

pub async fn through_body(specimen: &Specimen) -> Vec<Fault<'_>> {
    let trunk = trunk_joints(specimen);
    let key = specimen.shape_key().and(trunk.iter().map(|joint| joint.0).collect::<Vec<_>>());
    let key = key.and((specimen.head().map(|head| head.0), specimen.size().to_bits()));
    let enclosures = specimen.memory.recall(key, || Arc::new(enclosures(specimen, &trunk)));
    let mut faults = Vec::new();
    if let Some(of_limbs) = &enclosures.of_limbs {
        faults = intrusions(specimen, of_limbs, key.and("limbs"), MOST_DEPTH).await;
    }
    if let Some(of_head) = &enclosures.of_head {
        let of_head = intrusions(specimen, of_head, key.and("head"), MOST_DEPTH_OF_HEAD).await;
        faults.extend(of_head.into_iter().map(|fault| {
            let subject = format!("{} head", fault.frame.track.id);
            fault.about(subject)
        }));
    }
    faults
}

fn enclosures(specimen: &Specimen, trunk: &BTreeSet<JointIndex>) -> Enclosures {
    let rig = &*specimen.rig;
    let skeleton = rig.skeleton();
    let bulk = Bulk::new(rig, HULL_POINTS);
    let surface = bulk.samples.iter().zip(bulk.points(rig, &Pose::at_rest(rig)));
    let surface: Vec<SurfacePoint> = surface
        .map(|(&vertex, at_rest)| SurfacePoint { vertex, at_rest, joint: main_joint(specimen, &vertex) })
        .collect();
    let on_joints = |joints: &BTreeSet<JointIndex>| -> Vec<(Vec3, JointIndex)> {
        surface.iter().filter(|point| joints.contains(&point.joint)).map(|point| (point.at_rest, point.joint)).collect()
    };

    let with_head = trunk.iter().copied().chain(specimen.head().into_iter().flat_map(|head| skeleton.lineage(head)));
    let with_head: BTreeSet<JointIndex> = with_head.collect();
    let solid = on_joints(&with_head);
    let rooted = rooted_joints(specimen, &with_head, &solid);
    let is_cloth = |joint: JointIndex| skeleton.lineage(joint).any(|joint| skeleton.joint(joint).is_secondary());
    let is_of_a_limb = |joint: JointIndex| !with_head.contains(&joint) && !rooted.contains(&joint) && !is_cloth(joint);
    let on_limbs = surface.iter().filter(|point| is_of_a_limb(point.joint));

    // A head with no neck is set into the trunk, and sinks into it as it turns.
    let has_neck = |head: &JointIndex| skeleton.joint(*head).parent.is_some_and(|neck| !trunk.contains(&neck));
    let of_head = specimen
        .head()
        .filter(has_neck)
        .and_then(|head| Enclosure::new(&on_joints(trunk), surface.iter().filter(|point| point.joint == head)));
    Enclosures { of_limbs: Enclosure::new(&solid, on_limbs), of_head }
}

impl Enclosure {
    fn new<'a>(solid: &[(Vec3, JointIndex)], parts: impl Iterator<Item = &'a SurfacePoint>) -> Option<Self> {
        let hull = Hull::around(solid)?;
        let probe_at = |&SurfacePoint { vertex, at_rest, joint }: &SurfacePoint| Probe {
            vertex,
            joint,
            depth_at_rest: hull.cell_at(at_rest).depth,
        };
        Some(Self { probes: parts.step_by(PROBE_STEP).map(probe_at).collect(), hull })
    }
}

/// Measures, in each living motion, how deep some parts stay within an enclosure. `key` is the enclosure's.
async fn intrusions<'a>(specimen: &'a Specimen, enclosure: &Enclosure, key: Key, limit: Limit) -> Vec<Fault<'a>> {
    let rig = &*specimen.rig;
    let sample_at = |frame: Frame<'a>| {
        let pose = specimen.pose(frame);
        let depth = specimen.memory.recall(key.and_pose(rig, &pose), || deepest(specimen, enclosure, &pose))?;
        Some(Sample { value: depth.share, detail: depth.joint, frame })
    };
    let mut faults = Vec::new();
    for track in specimen.living_tracks() {
        let depths: Vec<_> = track.watched_frames().filter_map(sample_at).collect();
        let shallowest = |run: &[_]| run.iter().copied().min_by(|a: &Sample<'_, _>, b| a.value.total_cmp(&b.value));
        if let Some(Sample { value, detail: joint, frame }) =
            highest(depths.windows(HELD_FRAMES).filter_map(shallowest))
        {
            let name = &rig.skeleton().joint(joint).name;
            let message =
                format!("what hangs on {name} passes through the body in {}; pose it clear", frame.description());
            let fault = limit.judge(value * 100.0, message, specimen.motion_path_at(frame), frame);
            let fault = fault.seen_with("overlay=skeleton&camera=close").caused_by(specimen.pose_paths_at(frame));
            faults.push(((), fault.about(&track.id)));
        }
        pause().await;
    }
    super::without_echoes_of_idle(specimen, faults)
}

/// Returns the joint of the chest and the one that the hips hang from, with all that are above them.
fn trunk_joints(specimen: &Specimen) -> BTreeSet<JointIndex> {
    let skeleton = specimen.rig.skeleton();
    let hips = ["hip-l", "hip-r"].into_iter().filter_map(|name| skeleton.joint(skeleton.find(name)?).parent);
    specimen.chest().into_iter().chain(hips).flat_map(|joint| skeleton.lineage(joint)).collect()
}

/// Returns the joints that pivot on the trunk itself. A thigh, a jaw or a wing's root sinks into it as it turns.
fn rooted_joints(
    specimen: &Specimen,
    trunk: &BTreeSet<JointIndex>,
    surface: &[(Vec3, JointIndex)],
) -> BTreeSet<JointIndex> {
    let skeleton = specimen.rig.skeleton();
    let mut rooted = BTreeSet::new();
    for (index, joint) in skeleton.joints().iter().enumerate() {
        let Some(parent) = joint.parent else { continue };
        let pivot = skeleton.rest_position(JointIndex(index));
        let shares_a_rooted_pivot = rooted.contains(&parent) && pivot.abs_diff_eq(skeleton.rest_position(parent), 1e-4);
        let is_near = |(point, _): &(Vec3, JointIndex)| specimen.percent_of_size(point.distance(pivot)) < ROOTED_WITHIN;
        if shares_a_rooted_pivot || (trunk.contains(&parent) && surface.iter().any(is_near)) {
            rooted.insert(JointIndex(index));
        }
    }
    rooted
}

fn main_joint(specimen: &Specimen, vertex: &Vertex) -> JointIndex {
    let binding = vertex.bindings[glam::Vec4::from(vertex.weights).max_position()];
    specimen.rig.bindings()[usize::from(binding)].joint
}

fn deepest(specimen: &Specimen, Enclosure { hull, probes }: &Enclosure, pose: &Pose) -> Option<Depth> {
    let skin: Vec<Affine3A> = specimen.rig.skin(pose).collect();
    let from_rest = |joint: JointIndex| pose.world(joint) * specimen.rig.skeleton().joint(joint).rest_world.inverse();
    let is_shown = |joint: JointIndex| from_rest(joint).matrix3.determinant().abs() > HIDDEN_VOLUME;
    let shown: Vec<bool> = (0..specimen.rig.skeleton().joints().len()).map(JointIndex).map(is_shown).collect();
    let to_rest = hull.joints().filter(|joint| shown[joint.0]).map(|joint| (joint, from_rest(joint).inverse()));
    let to_rest: Vec<(JointIndex, Affine3A)> = to_rest.collect();
    let samples = probes.iter().map(|probe| {
        let point = probe.vertex.skinned(&skin);
        // The trunk bends, so each of its joints answers only for the cells that it carries.
        let cells = to_rest.iter().map(|(joint, to_rest)| (joint, hull.cell_at(to_rest.transform_point3(point))));
        let depth =
            cells.filter(|(joint, cell)| cell.joint == Some(**joint)).map(|(_, cell)| cell.depth).fold(0.0, f32::max);
        let share = if shown[probe.joint.0] { (depth - probe.depth_at_rest).max(0.0) } else { 0.0 };
        Depth { share, joint: probe.joint }
    });
    let mut sunk: Vec<_> = samples.filter(|depth| depth.share > 0.0).collect();
    sunk.sort_by(|a, b| b.share.total_cmp(&a.share));
    let share = sunk.iter().take(DEEPEST_PROBES).fold(0.0, |sum, depth| sum + depth.share) / DEEPEST_PROBES as f32;
    Some(Depth { share, joint: sunk.first().map_or(probes.first()?.joint, |deepest| deepest.joint) })
}
