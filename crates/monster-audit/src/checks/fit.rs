//! Checks `wrong-fit`: the signs that an artist's model has been stood, turned or given its clips wrongly.

use glam::Vec3;
use monster_definition::{KeyPath, State};
use monster_rig::{JointIndex, Pose};

use crate::bulk::{mean_shift, middle_of};
use crate::fault::{Fault, Limit};
use crate::specimen::{Frame, Specimen};
use crate::{Code, Unit, stepping};

/// How far the legs may point from straight down, taken together.
const MOST_TIPPED: Limit = Limit::at_most(Code::WrongFit, 60.0, Unit::Degrees);
/// How far the way that the feet step may be from straight ahead.
const MOST_ASTRAY: Limit = Limit::at_most(Code::WrongFit, 60.0, Unit::Degrees);
/// How far the mean point must get from the rest pose in a clip.
const LEAST_MOVED: Limit = Limit::at_least(Code::WrongFit, 0.01, Unit::PercentOfSize);
/// A gait shows its direction if this share of the planted feet's moves agree.
const CLEAR_GAIT: f32 = 0.4;
/// Legs show which way is down if their middle is this share of the height from the hips'.
const CLEAR_LEGS: f32 = 0.08;
/// Legs that are further apart than this sprawl.
const SPRAWL_DEGREES: f32 = 70.0;
const CLIP_STEPS: usize = 32;

pub fn wrong(specimen: &Specimen) -> Vec<Fault<'_>> {
    if specimen.monster().model_path().is_none() || specimen.bulk.samples.is_empty() {
        return Vec::new();
    }
    let mut faults: Vec<Fault<'_>> = lying(specimen).into_iter().chain(walking_astray(specimen)).collect();
    let states = State::ALL.iter().filter(|state| state.phase().is_none()).map(|&state| specimen.state(state).middle());
    let blows = specimen
        .monster()
        .attacks
        .iter()
        .enumerate()
        .map(|(index, attack)| specimen.attack(index).at(attack.startup_ms.into()));
    faults.extend(states.chain(blows).filter_map(|frame| moving_nothing(specimen, frame)));
    faults
}

fn model_key(key: &str) -> KeyPath {
    KeyPath::root("body").key("model").key(key)
}

/// Returns the indices of the bulk's samples that a joint carries.
fn carried_by(specimen: &Specimen, top: JointIndex) -> Vec<usize> {
    let is_carried = |&sample: &usize| {
        let joint = specimen.rig.bindings()[usize::from(specimen.bulk.samples[sample].bindings[0])].joint;
        specimen.rig.skeleton().lineage(joint).any(|above| above == top)
    };
    (0..specimen.bulk.samples.len()).filter(is_carried).collect()
}

fn hips(specimen: &Specimen) -> Option<[JointIndex; 2]> {
    let skeleton = specimen.rig.skeleton();
    Some([skeleton.find("hip-l")?, skeleton.find("hip-r")?])
}

/// A flier may trail its legs, so a body with wings is left alone. So is one whose legs sprawl apart, as a spider's do.
fn lying(specimen: &Specimen) -> Option<Fault<'_>> {
    let hips = hips(specimen).filter(|_| specimen.rig.skeleton().find("wing-l").is_none())?;
    let idle = specimen.idle();
    let pose = specimen.pose(idle);
    let points = specimen.bulk_at(idle);
    let [left, right] = hips.map(|hip| {
        let from_hip = carried_by(specimen, hip).into_iter().map(|sample| points[sample] - pose.position(hip));
        middle_of(&from_hip.collect::<Vec<Vec3>>())
    });
    let to_legs = left.midpoint(right);
    let sits_up =
        specimen.head().is_some_and(|head| pose.position(head).y - pose.position(hips[0]).y > 2.0 * to_legs.length());
    if to_legs.length() < CLEAR_LEGS * specimen.height()
        || left.angle_between(right).to_degrees() > SPRAWL_DEGREES
        || sits_up
    {
        return None;
    }
    let message = "it lies face down, or on its back or side; give the model the up axis that stands it on its legs";
    let fault =
        MOST_TIPPED.judge(to_legs.angle_between(Vec3::NEG_Y).to_degrees(), message.to_owned(), model_key("up"), idle);
    Some(fault.about("up").seen_with("camera=side"))
}

/// Returns the bulk's points at even steps through the part of a clip that a frame's motion plays.
fn film(specimen: &Specimen, frame: Frame<'_>) -> Option<(usize, Vec<Vec<Vec3>>)> {
    let span = *frame.moment().current();
    let body = &specimen.monster().body;
    let own_move = span
        .play
        .and_then(|play| specimen.monster().timing(play))
        .and_then(|timing| body.moves.iter().find(|motions| motions.id == *timing.id));
    let motion = own_move
        .zip(span.state.phase())
        .and_then(|(motions, phase)| motions.during(phase))
        .or(body.states.get(&span.state))?;
    let clip = specimen.rig.clips().iter().position(|clip| Some(&clip.name) == motion.clip.as_ref())?;
    let [from, to] = motion.clip_range.unwrap_or([0.0, 1.0]);
    if from == to {
        return None;
    }
    let length_ms = specimen.rig.clips()[clip].duration_ms as f32;
    let mut pose = Pose::at_rest(&specimen.rig);
    let frames = (0..=CLIP_STEPS).map(|step| {
        specimen.rig.pose_clip_in_place(
            clip,
            (from + (to - from) * step as f32 / CLIP_STEPS as f32) * length_ms,
            &mut pose,
        );
        specimen.bulk.points(&specimen.rig, &pose)
    });
    Some((clip, frames.collect()))
}

fn walking_astray(specimen: &Specimen) -> Option<Fault<'_>> {
    let frame = specimen.state(State::Pursue).middle();
    let (clip, frames) = film(specimen, frame)?;
    let mut feet = hips(specimen)?.map(|hip| carried_by(specimen, hip)).concat();
    let lowest_y = |sample: usize| frames.iter().map(|points| points[sample].y).fold(f32::MAX, f32::min);
    feet.retain(|&sample| lowest_y(sample) < 0.06 * specimen.height());
    let steps = stepping(&frames, &feet, specimen.size());
    let way = specimen.rig.clip_travel(clip).try_normalize().or((steps.length() > CLEAR_GAIT).then_some(steps))?;
    let message = "it walks backward or sideways; turn the model, or give pursue a clip that goes forward".to_owned();
    Some(
        MOST_ASTRAY
            .judge(way.angle_between(Vec3::Z).to_degrees(), message, model_key("yaw"), frame)
            .about("yaw")
            .seen_with("camera=side"),
    )
}

fn moving_nothing<'a>(specimen: &'a Specimen, frame: Frame<'a>) -> Option<Fault<'a>> {
    let (clip, frames) = film(specimen, frame)?;
    let rest = specimen.bulk.points(&specimen.rig, &Pose::at_rest(&specimen.rig));
    let moved = frames.iter().map(|points| mean_shift(&rest, points)).fold(0.0, f32::max);
    let message = format!(
        "the clip {} moves nothing that is shown; give {} another",
        specimen.rig.clips()[clip].name,
        frame.track.id
    );
    Some(
        LEAST_MOVED
            .judge(specimen.percent_of_size(moved), message, specimen.motion_path_at(frame), frame)
            .about(&frame.track.id),
    )
}
