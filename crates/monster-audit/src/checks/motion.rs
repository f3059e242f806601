//! Checks how the body moves: `foot-slide`, `ground-penetration` and `pose-pop`. Every length is a share of its height.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat4, Vec3, Vec4};
use monster_definition::{KeyPath, LimbKind, Lod, State};
use monster_rig::JointIndex;
use monster_runtime::{Scenario, TrackId};

use crate::fault::{Fault, Sample, worst};
use crate::pause::pause;
use crate::specimen::{Frame, Specimen, Track};
use crate::surface::FloorProbe;
use crate::{Code, Measure};

/// How far a planted foot may move.
const MOST_SLIDE: f32 = 0.02;
/// How deep a living body may go under the floor.
const MOST_SINKING: f32 = 0.03;
/// How far a joint may move in the millisecond across a span's edge.
const MOST_JUMP: f32 = 0.02;
/// No motion can be smooth across a phase shorter than this.
const SHORTEST_SMOOTH_MS: u32 = 40;
/// A foot is planted while it is within this of its lowest point.
const PLANTED: f32 = 0.01;
/// A foot whose lowest point is this far above its height at rest never touches the ground, and is not checked.
const AIRBORNE: f32 = 0.05;

/// Checks `foot-slide` in each state that travels.
pub fn sliding(specimen: &Specimen) -> Vec<Fault<'_>> {
    let feet = feet(specimen);
    if feet.is_empty() {
        return Vec::new();
    }
    let mut faults = Vec::new();
    for state in [State::Investigate, State::Pursue, State::Reposition] {
        let Some(slide) = worst(MOST_SLIDE, slides(specimen, specimen.state(state), &feet)) else { continue };
        let foot = &specimen.rig.skeleton().joint(slide.detail).name;
        let message = format!(
            "{foot} skates while it is planted in {state}; \
             give the state a gait with enough lift, and let no wave drag its feet"
        );
        let measure = Measure::of_height(slide.value, MOST_SLIDE);
        let fault = Fault::new(Code::FootSlide, message, measure, specimen.motion_path(state, None), slide.frame);
        faults.push(fault.seen_with("overlay=skeleton&camera=side"));
    }
    faults
}

/// Returns the end joint of each leg, and every joint named like an ankle.
fn feet(specimen: &Specimen) -> BTreeSet<JointIndex> {
    let mut feet = BTreeSet::new();
    for ([_, _, end], (_, limb)) in specimen.rig.limbs().zip(specimen.monster().body.all_limbs()) {
        if limb.kind == LimbKind::Leg {
            feet.insert(end);
        }
    }
    for (index, joint) in specimen.rig.skeleton().joints().iter().enumerate() {
        if joint.name.starts_with("ankle-") {
            feet.insert(JointIndex(index));
        }
    }
    feet
}

/// Measures, at each frame in which a foot is planted, how far it is from where it landed.
fn slides<'a>(specimen: &Specimen, track: &'a Track, feet: &BTreeSet<JointIndex>) -> Vec<Sample<'a, JointIndex>> {
    let height = specimen.height();
    let frames: Vec<Frame<'_>> = (0..track.timeline.duration_ms()).step_by(8).map(|t_ms| track.at(t_ms)).collect();
    let poses: Vec<_> = frames.iter().map(|&frame| specimen.pose(frame)).collect();
    let walked = |frame: Frame<'_>| Vec3::Z * track.timeline.spans()[0].velocity.y * frame.t_ms as f32 / 1000.0;
    let mut slides = Vec::new();
    for &foot in feet {
        let path: Vec<_> =
            frames.iter().zip(&poses).map(|(&frame, pose)| (pose.position(foot) + walked(frame), frame)).collect();
        let lowest = path.iter().map(|(position, _)| position.y).fold(f32::MAX, f32::min);
        if lowest >= specimen.rig.skeleton().rest_position(foot).y + AIRBORNE * height {
            continue;
        }
        for stance in path.split(|(position, _)| position.y > lowest + PLANTED * height) {
            let Some(&(landing, _)) = stance.first() else { continue };
            for &(position, frame) in stance {
                slides.push(Sample { value: position.distance(landing) / height, detail: foot, frame });
            }
        }
    }
    slides
}

/// Checks `ground-penetration` in every span of every track, apart from defeat.
pub async fn sinking(specimen: &Specimen) -> Vec<Fault<'_>> {
    let probe = FloorProbe::new(&specimen.rig.mesh(Lod::Near).vertices);
    let mut depths = Vec::new();
    for track in &specimen.tracks {
        // Each state and move is sampled closely in its own track. Other tracks only add the joins between them.
        let is_own_track = match track.id {
            TrackId::State(state) => state.phase().is_none(),
            TrackId::Attack(_) | TrackId::Action(_) => true,
            TrackId::Moveset(_) | TrackId::Scenario(_) => false,
        };
        let most_frames = if is_own_track { 48 } else { 1 };
        let living = track.timeline.spans().iter().filter(|span| span.state != State::Defeated);
        for frame in living.flat_map(|span| track.frames_through(span, 25, most_frames)) {
            let pose = specimen.pose(frame);
            let y_rows: Vec<Vec4> = specimen.rig.skin(&pose).map(|matrix| Mat4::from(matrix).row(1)).collect();
            if let Some(lowest) = probe.lowest_under(-MOST_SINKING * specimen.height(), &y_rows) {
                depths.push(Sample { value: -lowest.y / specimen.height(), detail: lowest.binding, frame });
            }
            pause().await;
        }
    }
    let mut faults = Vec::new();
    for Sample { value, detail: binding, frame } in
        worst_per_path(MOST_SINKING, depths, |frame| specimen.motion_path_at(frame))
    {
        let joint = specimen.joint_name_of_binding(binding);
        let message = format!("the body sinks into the floor at {joint} in {}; raise that pose", frame.description());
        let measure = Measure::of_height(value, MOST_SINKING);
        let fault = Fault::new(Code::GroundPenetration, message, measure, specimen.motion_path_at(frame), frame);
        faults.push(fault.seen_with("overlay=silhouette&camera=side").caused_by(specimen.pose_paths_at(frame)));
    }
    faults
}

/// Checks `pose-pop` at every edge between two spans.
pub fn popping(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut jumps = Vec::new();
    // A reset is meant to be a jump.
    for track in specimen.tracks.iter().filter(|track| track.id != TrackId::Scenario(Scenario::Reset)) {
        let edges = track.timeline.edges(0, track.timeline.duration_ms());
        jumps.extend(edges.filter_map(|edge| largest_jump(specimen, track.at(edge.at_ms))));
    }
    let path_of = |frame: Frame<'_>| too_short_phase(frame).unwrap_or_else(|| specimen.motion_path_at(frame));
    let mut faults = Vec::new();
    for Sample { value, detail: joint, frame } in worst_per_path(MOST_JUMP, jumps, path_of) {
        let message = format!(
            "{} jumps on entering {}; put its first key later, or lengthen the spans around that edge",
            specimen.rig.skeleton().joint(joint).name,
            frame.description()
        );
        let fault = Fault::new(Code::PosePop, message, Measure::of_height(value, MOST_JUMP), path_of(frame), frame);
        faults.push(fault.seen_with("overlay=skeleton&camera=close").caused_by(specimen.pose_paths_at(frame)));
    }
    faults
}

/// Finds the joint that moves furthest in the millisecond before a frame.
fn largest_jump<'a>(specimen: &Specimen, frame: Frame<'a>) -> Option<Sample<'a, JointIndex>> {
    let before = specimen.pose(frame.track.at(frame.t_ms - 1));
    let after = specimen.pose(frame);
    let jumps = (0..specimen.rig.skeleton().joints().len()).map(JointIndex).map(|joint| {
        let distance = before.position(joint).distance(after.position(joint));
        Sample { value: distance / specimen.height(), detail: joint, frame }
    });
    jumps.max_by(|a, b| a.value.total_cmp(&b.value))
}

/// If a phase on either side of an edge is too short for any motion to be smooth, returns the path of its length.
fn too_short_phase(frame: Frame<'_>) -> Option<KeyPath> {
    let moment = frame.moment();
    let mut too_short = moment.recent().iter().take(2).filter(|span| span.planned_ms < SHORTEST_SMOOTH_MS);
    too_short.find_map(|span| Some(KeyPath::of_move(span.play?).key(&format!("{}_ms", span.state.phase()?))))
}

/// Keeps one sample for each place in the file, however many tracks play its motion. The worst comes first.
fn worst_per_path<'a, T>(
    limit: f32,
    samples: Vec<Sample<'a, T>>,
    path_of: impl Fn(Frame<'a>) -> KeyPath,
) -> Vec<Sample<'a, T>> {
    let mut by_path: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for sample in samples.into_iter().filter(|sample| sample.value >= limit) {
        by_path.entry(path_of(sample.frame).to_string()).or_default().push(sample);
    }
    let mut kept: Vec<_> = by_path.into_values().filter_map(|samples| worst(limit, samples)).collect();
    kept.sort_by(|a, b| b.value.total_cmp(&a.value));
    kept
}
