//! Checks that a player can see what their blows have done: `weak-death` and `weak-stagger`.

use glam::Vec3;
use monster_definition::{KeyPath, State};

use crate::bulk::{mean_shift, middle_of, spread};
use crate::fault::{Fault, Limit, Sample, highest};
use crate::specimen::{Frame, Specimen, Track};
use crate::{Code, Steering, Unit};

/// How high the middle of a corpse may be, against that of the living body. Hovering is left out of both.
const MOST_HEIGHT_KEPT: Limit = Limit::at_most(Code::WeakDeath, 75.0, Unit::PercentOfIdle);
/// A body that has tipped by this many degrees is down, though it is as high as it was.
const TOPPLED_DEGREES: f32 = 60.0;
/// How far the mean point of a corpse must be from where idle has it, with hovering left out.
const LEAST_FALLEN: Limit = Limit::at_least(Code::WeakDeath, 10.0, Unit::PercentOfSize);
/// How far the mean point of a corpse must be from where every living pose has it, with place and size left out.
const LEAST_UNLIKE: Limit = Limit::at_least(Code::WeakDeath, 5.0, Unit::PercentOfSize);
/// A corpse whose top is at under this share of its living height has sunk or shrunk away, and needs no pose of its own.
const GONE_HEIGHT: f32 = 0.4;
/// How far above the floor a corpse may end.
const MOST_ALOFT: Limit = Limit::at_most(Code::WeakDeath, 10.0, Unit::PercentOfHeight);
/// How far the mean point of a corpse may still move.
const MOST_STIRRING: Limit = Limit::at_most(Code::WeakDeath, 2.0, Unit::PercentOfSize);
const QUICKEST_FALL: Limit = Limit::at_least(Code::WeakDeath, 300.0, Unit::Milliseconds);
const SLOWEST_FALL: Limit = Limit::at_most(Code::WeakDeath, 5000.0, Unit::Milliseconds);
/// A corpse is watched at these times after its fall.
const WATCHED_AFTER_MS: [i64; 5] = [0, 130, 370, 710, 1190];

const SHORTEST_STAGGER: Limit = Limit::at_least(Code::WeakStagger, 250.0, Unit::Milliseconds);
/// How far the mean point of the body must move from where idle has it.
const LEAST_RECOIL: Limit = Limit::at_least(Code::WeakStagger, 1.5, Unit::PercentOfSize);

pub fn weak_death(specimen: &Specimen) -> Vec<Fault<'_>> {
    if specimen.bulk.samples.is_empty() {
        return Vec::new();
    }
    let track = specimen.state(State::Defeated);
    let defeat_ms = specimen.monster().reactions.defeat_ms;
    let end = track.at(i64::from(defeat_ms) - 1);
    let corpse = specimen.bulk_at(end);
    let judge = |limit: Limit, measured: f32, subject: &str, message: &str| {
        let fault = limit.judge(measured, message.to_owned(), specimen.motion_path_at(end), end);
        fault.about(format!("state.defeated {subject}")).seen_with("camera=side").caused_by(specimen.pose_paths_at(end))
    };
    let hover = Vec3::Y * specimen.monster().locomotion.hover;
    let living: Vec<Vec3> = specimen.bulk_at(specimen.idle()).into_iter().map(|point| point - hover).collect();
    let fallen = specimen.percent_of_size(mean_shift(&living, &corpse));
    let mut faults =
        vec![judge(LEAST_FALLEN, fallen, "pose", "its corpse looks like idle; give the defeat a pose of its own")];
    let top_of = |points: &[Vec3]| points.iter().map(|point| point.y).fold(0.0, f32::max);
    if top_of(&corpse) > GONE_HEIGHT * top_of(&living)
        && let Some((metres, like)) = nearest_living_pose(specimen, &corpse)
    {
        let message = format!("its corpse is posed as it is in {}; give the defeat a pose of its own", like.track.id);
        faults.push(judge(LEAST_UNLIKE, specimen.percent_of_size(metres), "shape", &message));
    }
    if !has_toppled(specimen, end) {
        // A body that floats in its own poses has its middle at or under its origin.
        let kept = middle_of(&corpse).y / middle_of(&living).y.max(0.1 * specimen.height()) * 100.0;
        faults.push(judge(MOST_HEIGHT_KEPT, kept, "height", "its corpse stays standing; end the defeat lying down"));
    }
    let lowest = corpse.iter().map(|point| point.y).fold(f32::MAX, f32::min).max(0.0);
    let message = "its corpse hangs in the air; end the defeat on the floor";
    faults.push(judge(MOST_ALOFT, lowest / specimen.height() * 100.0, "gap", message));

    let later = WATCHED_AFTER_MS.map(|after_ms| {
        specimen.bulk.points(&specimen.rig, &specimen.pose_at_clock(end, Steering::On, end.t_ms + after_ms))
    });
    let stirring = later.iter().map(|points| mean_shift(&later[0], points)).fold(0.0, f32::max);
    let message = "its corpse goes on moving; give the defeat no waves, and an \"ambient\" of 0";
    faults.push(judge(MOST_STIRRING, specimen.percent_of_size(stirring), "motion", message));

    let path = KeyPath::root("reactions").key("defeat_ms");
    for (limit, message) in [
        (QUICKEST_FALL, "it falls too quickly to be seen to; lengthen defeat_ms"),
        (SLOWEST_FALL, "it seems alive for long after it is dead; shorten defeat_ms"),
    ] {
        faults.push(limit.judge(defeat_ms as f32, message.to_owned(), path.clone(), track.middle()));
    }
    faults
}

/// Returns the living frame that is most like a corpse, and the mean distance between the two once the corpse has been
/// moved and scaled to match.
fn nearest_living_pose<'a>(specimen: &'a Specimen, corpse: &[Vec3]) -> Option<(f32, Frame<'a>)> {
    let corpse_middle = middle_of(corpse);
    let corpse_spread = spread(corpse).max(f32::EPSILON);
    let frames = specimen.living_tracks().flat_map(Track::fixture_frames);
    let distances = frames.map(|frame| {
        let living = specimen.bulk_at(frame);
        let middle = middle_of(&living);
        let scale = spread(&living) / corpse_spread;
        let matched: Vec<Vec3> = corpse.iter().map(|&point| middle + (point - corpse_middle) * scale).collect();
        (mean_shift(&living, &matched), frame)
    });
    distances.min_by(|(first, _), (second, _)| first.total_cmp(second))
}

/// Returns whether three quarters of the body has tipped over.
fn has_toppled(specimen: &Specimen, end: Frame<'_>) -> bool {
    let living = &specimen.pose(specimen.idle());
    let dead = &specimen.pose(end);
    let is_tipped = |binding: u16| {
        let joint = specimen.rig.bindings()[usize::from(binding)].joint;
        let up = specimen.turn_of(joint, dead) * specimen.turn_of(joint, living).conjugate() * Vec3::Y;
        up.angle_between(Vec3::Y).to_degrees() > TOPPLED_DEGREES
    };
    let samples = &specimen.bulk.samples;
    samples.iter().filter(|sample| is_tipped(sample.bindings[0])).count() * 4 > samples.len() * 3
}

pub fn weak_stagger(specimen: &Specimen) -> Vec<Fault<'_>> {
    let track = specimen.state(State::Stagger);
    let stagger_ms = specimen.monster().reactions.stagger_ms as f32;
    let message = "its stagger is over before it can be used; lengthen stagger_ms".to_owned();
    let path = KeyPath::root("reactions").key("stagger_ms");
    let mut faults = vec![SHORTEST_STAGGER.judge(stagger_ms, message, path, track.middle())];
    let furthest = highest(track.watched_frames().map(|frame| {
        let idle = specimen.bulk_at(specimen.state(State::Idle).at(frame.t_ms));
        Sample { value: mean_shift(&idle, &specimen.bulk_at(frame)), detail: (), frame }
    }));
    if let Some(Sample { value, frame, .. }) = furthest.filter(|_| !specimen.bulk.samples.is_empty()) {
        let message = "its stagger looks like idle; pose it further away".to_owned();
        let fault = LEAST_RECOIL.judge(specimen.percent_of_size(value), message, specimen.motion_path_at(frame), frame);
        faults.push(fault.caused_by(specimen.pose_paths_at(frame)));
    }
    faults
}
