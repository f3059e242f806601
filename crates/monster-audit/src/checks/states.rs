//! `missing-state`.

use glam::{Vec2, Vec3};
use monster_definition::{Lod, MoveIndex, State};
use monster_rig::{JointIndex, Pose, PoseInput, PoseSpan};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Measure};

/// Two states that never differ by this much are one pose.
const LEAST_DIFFERENCE: f32 = 0.005;
const SAMPLES: i64 = 6;
const MOST_POINTS: usize = 400;

/// Every state is played on the same clock, at the same pace and with no steering, so that only its own motion can
/// set it apart.
pub fn missing(it: &Specimen) -> Vec<Fault<'_>> {
    let marks = |pose: &Pose| {
        let points = it.points(pose, Lod::Far);
        let joints = (0..it.rig.skeleton().joints().len()).map(|index| pose.position(JointIndex(index)));
        points.iter().copied().step_by(points.len() / MOST_POINTS + 1).chain(joints).collect::<Vec<Vec3>>()
    };
    let played = |state: State, play: Option<MoveIndex>, after_blow: bool| {
        let ages = (0..SAMPLES).map(|sample| 130 + sample * 1000 / SAMPLES);
        let span = |state, age_ms| PoseSpan { state, play, age_ms, length_ms: 1000, walked: 0.0, velocity: Vec2::Y };
        let pose = |age_ms| {
            let spans = [span(state, age_ms), span(State::Attack, age_ms + 1000)];
            it.pose_input(&PoseInput { steer: false, ..PoseInput::new(age_ms, &spans[..=usize::from(after_blow)]) })
        };
        ages.flat_map(|age_ms| marks(&pose(age_ms))).collect::<Vec<Vec3>>()
    };
    let mut known = vec![("the rest pose".to_owned(), marks(&Pose::at_rest(&it.rig)).repeat(SAMPLES as usize))];
    let mut faults = Vec::new();
    for &state in State::ALL {
        let attacks = if state.phase().is_some() { it.monster().attacks.len() } else { 0 };
        let plays = (0..attacks.max(1)).map(|index| (index < attacks).then_some(index));
        let mut first = None;
        for attack in plays {
            // A recovery may be nothing but the way back from the blow, so it is held against idle's way back.
            let (play, is_recovery) = (attack.map(MoveIndex::Attack), state == State::Recover);
            let own = played(state, play, is_recovery);
            let way_back = is_recovery.then(|| [(State::Idle.to_string(), played(State::Idle, play, true))]);
            let rivals = way_back.as_ref().map_or(&known[..], |it| &it[..]);
            let apart =
                |other: &[Vec3]| own.iter().zip(other).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max) / it.height();
            let same = rivals.iter().map(|(name, other)| (name, apart(other))).find(|it| it.1 < LEAST_DIFFERENCE);
            if let Some((other, difference)) = same {
                let (of, frame) = match attack {
                    Some(index) => {
                        let track = it.attack(index);
                        let span = track.timeline.spans()[state.phase().map_or(0, |phase| phase as usize)];
                        (format!(" of {}", it.monster().attacks[index].id), track.at(span.points()[1]))
                    }
                    None => (String::new(), it.state(state).middle()),
                };
                let message =
                    format!("the {state} state{of} moves exactly like {other}; give it a motion in body.states");
                let path = it.motion_path(state, play);
                faults.push(Fault::new(
                    Code::MissingState,
                    message,
                    Measure::of_height(difference, LEAST_DIFFERENCE),
                    path,
                    frame,
                ));
            }
            first.get_or_insert(own);
        }
        known.extend(first.map(|marks| (state.to_string(), marks)));
    }
    faults
}
