//! Checks `facing-away`: a monster must face its target while it waits, pursues and strikes.

use std::sync::Arc;

use glam::Quat;
use monster_definition::State;
use monster_rig::{JointIndex, Pose};
use monster_runtime::Span;

use crate::fault::{Fault, Limit, Sample, highest};
use crate::specimen::{Specimen, Track};
use crate::{Code, Unit};

/// How far the chest or the head may be turned from straight ahead for most of a span.
const MOST_TURNED: Limit = Limit::at_most(Code::FacingAway, 80.0, Unit::Degrees);
/// A socket that is this percentage of the size behind the chest is on a tail, which has to be swung round to strike.
const TAIL_BEHIND: f32 = 25.0;
const SPAN_STEPS: i64 = 8;

pub fn away(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for state in [State::Idle, State::Pursue] {
        let track = specimen.state(state);
        faults.extend(judge(specimen, track, &track.timeline.spans()[0]));
    }
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let track = specimen.attack(index);
        if !is_on_a_tail(specimen, attack.contact.socket.as_str()) {
            faults.extend(judge(specimen, track, &track.timeline.spans()[1]));
        }
    }
    super::without_echoes_of_idle(specimen, faults)
}

/// Takes the middle one of a span's angles, so that a whirl which passes the target is not taken for a turned back.
fn judge<'a>(specimen: &'a Specimen, track: &'a Track, span: &Span) -> Option<(JointIndex, Fault<'a>)> {
    let [start_ms, _, end_ms] = span.points();
    let frames = (0..=SPAN_STEPS).map(|step| track.at(start_ms + (end_ms - start_ms) * step / SPAN_STEPS));
    let poses: Vec<Arc<Pose>> = frames.clone().map(|frame| specimen.pose(frame)).collect();
    let median_of = |joint: JointIndex| {
        let ahead = turn_when_facing_ahead(specimen, joint);
        let sample = |(frame, pose): (_, &Arc<Pose>)| Sample {
            value: yaw_degrees(specimen.turn_of(joint, pose) * ahead.conjugate()),
            detail: joint,
            frame,
        };
        let mut samples: Vec<_> = frames.clone().zip(&poses).map(sample).collect();
        samples.sort_by(|a, b| a.value.total_cmp(&b.value));
        samples[samples.len() / 2]
    };
    let Sample { value, detail: joint, frame } =
        highest(specimen.chest().into_iter().chain(specimen.head()).map(median_of))?;
    let name = &specimen.rig.skeleton().joint(joint).name;
    let message = format!("{name} is turned away from the target in {}; turn that pose back", frame.description());
    let fault = MOST_TURNED.judge(value, message, specimen.motion_path_at(frame), frame);
    Some((joint, fault.about(&track.id).seen_with("overlay=skeleton,attack").caused_by(specimen.pose_paths_at(frame))))
}

/// A model's rest pose need not face as its clips do, so there the idle clip says what is ahead.
fn turn_when_facing_ahead(specimen: &Specimen, joint: JointIndex) -> Quat {
    let Some(idle) = specimen.monster().body.states.get(&State::Idle) else { return Quat::IDENTITY };
    let clips = specimen.rig.clips();
    let Some(clip) = clips.iter().position(|clip| Some(&clip.name) == idle.clip.as_ref()) else {
        return Quat::IDENTITY;
    };
    let mut pose = Pose::at_rest(&specimen.rig);
    let [start_share, _] = idle.clip_range.unwrap_or_default();
    specimen.rig.pose_clip(clip, start_share * clips[clip].duration_ms as f32, &mut pose);
    specimen.turn_of(joint, &pose)
}

fn is_on_a_tail(specimen: &Specimen, socket: &str) -> bool {
    let Some((socket, chest)) = specimen.rig.socket(socket).zip(specimen.chest()) else { return false };
    let at_idle = specimen.pose(specimen.idle());
    let at_rest = Pose::at_rest(&specimen.rig);
    let behind_in = |pose: &Pose| specimen.percent_of_size(pose.position(chest).z - socket.position(pose).z);
    behind_in(&at_rest).min(behind_in(&at_idle)) > TAIL_BEHIND
}

/// Returns the part of a turn that is about the vertical, from 0 to 180 degrees.
pub fn yaw_degrees(turn: Quat) -> f32 {
    2.0 * turn.y.abs().atan2(turn.w.abs()).to_degrees()
}
