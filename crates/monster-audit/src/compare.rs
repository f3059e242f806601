//! Finds the frames at which two versions of a monster are posed most differently.

use std::sync::Arc;

use glam::Affine3A;
use monster_definition::{Lod, MoveIndex, Phase, State};
use monster_rig::{JointIndex, Pose, PoseSpan};
use monster_runtime::TrackId;

use crate::fault::{Sample, highest};
use crate::specimen::{Frame, Rigged, Specimen, Steering, Track, pose_input, pose_spans};

/// Each span is compared at this many even steps.
const SPAN_STEPS: i64 = 8;
/// A large mesh is thinned to about this many vertices.
const MOST_VERTICES: usize = 2500;
/// No point that has moved by less than this many metres counts as changed.
const LEAST_CHANGE: f32 = 0.005;

/// The frame of one state or move at which the two versions differ most.
#[derive(Clone, Debug, PartialEq)]
pub struct PoseChange {
    /// The state, attack or action.
    pub track: TrackId,
    /// The frame's phase, if it is in a move.
    pub phase: Option<Phase>,
    /// The frame's time in the earlier version's track.
    pub before_ms: i64,
    /// The frame's time in the later version's track.
    pub after_ms: i64,
    /// The fixture of the later version that is nearest to it.
    pub fixture: String,
    /// The joint that carries the point which has moved furthest.
    pub joint: String,
    /// How far that point has moved.
    pub metres: f32,
}

/// Compares each state and move that both versions have, the most changed first. Both are played with the later one's
/// timing, so a change of timing alone gives nothing.
pub fn pose_changes(before: &Rigged, after: &Rigged) -> Vec<PoseChange> {
    let pair = Pair::new(before, after);
    pair.changes(|_, _| true, |earlier, frame| pair.at_the_same_share(earlier, frame))
}

/// Compares, at the same millisecond, each state and move whose timing differs, the most changed first.
pub fn retimed_poses(before: &Rigged, after: &Rigged) -> Vec<PoseChange> {
    let pair = Pair::new(before, after);
    let lengths = |track: &Track| track.timeline.spans().iter().map(|span| span.length_ms).collect::<Vec<_>>();
    pair.changes(
        |earlier, later| lengths(earlier) != lengths(later),
        |earlier, frame| (frame.t_ms, pair.before.pose(earlier.at(frame.t_ms))),
    )
}

struct Pair {
    before: Specimen,
    after: Specimen,
    /// For each of the later rig's bindings, the earlier rig's joint of the same name.
    earlier_joints: Vec<Option<JointIndex>>,
}

impl Pair {
    fn new(before: &Rigged, after: &Rigged) -> Self {
        let name_of = |joint: JointIndex| &after.rig.skeleton().joint(joint).name;
        let earlier_joints =
            after.rig.bindings().iter().map(|binding| before.rig.skeleton().find(name_of(binding.joint)));
        Self { earlier_joints: earlier_joints.collect(), before: before.into(), after: after.into() }
    }

    /// `counterpart` gives the time and the pose of the earlier version that a frame of the later one is compared with.
    fn changes(
        &self,
        is_wanted: impl Fn(&Track, &Track) -> bool,
        counterpart: impl Fn(&Track, Frame<'_>) -> (i64, Arc<Pose>),
    ) -> Vec<PoseChange> {
        let mut changes = Vec::new();
        for later in self.after.living_tracks().chain([self.after.state(State::Defeated)]) {
            let Some(earlier) = self.before.track(&later.id).filter(|earlier| is_wanted(earlier, later)) else {
                continue;
            };
            let frames = later.timeline.spans().iter().flat_map(|span| {
                let [start_ms, _, end_ms] = span.points();
                (1..=SPAN_STEPS).map(move |step| later.at(start_ms + (end_ms - start_ms) * step / SPAN_STEPS))
            });
            let furthest = highest(frames.filter_map(|frame| {
                let (before_ms, earlier_pose) = counterpart(earlier, frame);
                let moved = self.furthest_moved(&earlier_pose, frame)?;
                // A held pose gives many frames that differ only by rounding, which is not the same on every machine.
                let metres = (moved.value * 1000.0).round() / 1000.0;
                Some(Sample { value: metres, detail: (before_ms, moved.detail), frame })
            }));
            if let Some(Sample { value, detail: (before_ms, binding), frame }) = furthest
                && value >= LEAST_CHANGE
            {
                changes.push(PoseChange {
                    track: later.id.clone(),
                    phase: frame.moment().current().state.phase(),
                    before_ms,
                    after_ms: frame.t_ms,
                    fixture: frame.nearest_fixture().id.clone(),
                    joint: self.after.joint_name_of_binding(binding).to_owned(),
                    metres: value,
                });
            }
        }
        changes.sort_by(|a, b| b.metres.total_cmp(&a.metres));
        changes
    }

    /// Poses the earlier version as if it had the later one's timing, and gives the time that is as far through its own.
    fn at_the_same_share(&self, earlier: &Track, frame: Frame<'_>) -> (i64, Arc<Pose>) {
        let moment = frame.moment();
        let own_span = earlier.timeline.spans()[moment.current().state.phase().map_or(0, |phase| phase as usize)];
        let before_ms = own_span.start_ms + (moment.progress * own_span.length_ms as f32) as i64;
        let own_move = |_: MoveIndex| own_span.play;
        let spans = pose_spans(&moment).into_iter().map(|span| PoseSpan { play: span.play.and_then(own_move), ..span });
        let spans: Vec<PoseSpan> = spans.collect();
        (before_ms, self.before.poser.pose(&pose_input(&moment, &spans, Steering::On)))
    }

    /// Hangs the later mesh on both skeletons, since the two meshes need have no vertex in common. It gives the binding
    /// of the vertex that moves furthest.
    fn furthest_moved<'a>(&self, earlier_pose: &Pose, frame: Frame<'a>) -> Option<Sample<'a, u16>> {
        let rig = &self.after.rig;
        let later_skin: Vec<Affine3A> = rig.skin(&self.after.pose(frame)).collect();
        let mut earlier_skin = later_skin.clone();
        for ((matrix, binding), joint) in earlier_skin.iter_mut().zip(rig.bindings()).zip(&self.earlier_joints) {
            let Some(joint) = *joint else { continue };
            let from_rest = earlier_pose.world(joint) * self.before.rig.skeleton().joint(joint).rest_world.inverse();
            if from_rest.is_finite() {
                *matrix = from_rest * rig.skeleton().joint(binding.joint).rest_world * binding.inverse_bind;
            }
        }
        let vertices = &rig.mesh(Lod::Mid).vertices;
        highest(vertices.iter().step_by(vertices.len() / MOST_VERTICES + 1).map(|vertex| Sample {
            value: vertex.skinned(&earlier_skin).distance(vertex.skinned(&later_skin)),
            detail: vertex.bindings[0],
            frame,
        }))
    }
}
