//! Checks `missing-state`: each state must look different from the rest pose and from every state before it.
//!
//! Every state is played on the same clock, at the same pace and with no steering, so that only its own motion can set
//! it apart.

use glam::{Affine3A, Vec2, Vec3};
use monster_definition::{Lod, MoveIndex, State};
use monster_rig::{JointIndex, Pose, PoseInput, PoseSpan};

use crate::fault::Fault;
use crate::specimen::Specimen;
use crate::{Code, Measure};

/// Two states look alike if no point of them ever differs by this share of the height.
const LEAST_DIFFERENCE: f32 = 0.005;
/// Each state is played for this long, and posed at `SAMPLES` moments of that time.
const PLAYED_MS: i64 = 1000;
const SAMPLES: i64 = 6;
/// At most this many vertices are compared in each pose.
const MOST_VERTICES: usize = 400;

/// How a state looks: the positions of the joints and some vertices, at each sampled moment in turn.
struct Appearance {
    /// What a message calls it.
    name: String,
    points: Vec<Vec3>,
}

pub fn missing(specimen: &Specimen) -> Vec<Fault<'_>> {
    let at_rest = landmarks(specimen, &Pose::at_rest(&specimen.rig));
    let mut earlier = vec![Appearance { name: "the rest pose".to_owned(), points: at_rest.repeat(SAMPLES as usize) }];
    let attack_count = specimen.monster().attacks.len();
    let mut faults = Vec::new();
    for &state in State::ALL {
        // A windup, an attack and a recovery are each checked once for every attack.
        let attacks = if state.phase().is_some() && attack_count > 0 {
            (0..attack_count).map(Some).collect()
        } else {
            vec![None]
        };
        let mut first = None;
        for attack in attacks {
            let play = attack.map(MoveIndex::Attack);
            let (own, rivals) = if state == State::Recover {
                // A recovery may be nothing but the way back from the blow, so it is compared with idle's way back.
                let idle = appearance(specimen, &[State::Idle, State::Attack], play);
                (appearance(specimen, &[state, State::Attack], play), &[idle][..])
            } else {
                (appearance(specimen, &[state], play), &earlier[..])
            };
            for rival in rivals {
                let difference = own.furthest_from(rival) / specimen.height();
                if difference < LEAST_DIFFERENCE {
                    faults.push(fault(specimen, state, attack, &rival.name, difference));
                    break;
                }
            }
            first.get_or_insert(own);
        }
        earlier.extend(first);
    }
    faults
}

fn fault<'a>(specimen: &'a Specimen, state: State, attack: Option<usize>, rival: &str, difference: f32) -> Fault<'a> {
    let (subject, frame) = match attack {
        Some(index) => {
            let track = specimen.attack(index);
            let span = track.timeline.spans()[state.phase().map_or(0, |phase| phase as usize)];
            let [_, middle_ms, _] = span.points();
            (format!("the {state} state of {}", specimen.monster().attacks[index].id), track.at(middle_ms))
        }
        None => (format!("the {state} state"), specimen.state(state).middle()),
    };
    let message = format!("{subject} moves exactly like {rival}; give it a motion in body.states");
    let path = specimen.motion_path(state, attack.map(MoveIndex::Attack));
    Fault::new(Code::MissingState, message, Measure::of_height(difference, LEAST_DIFFERENCE), path, frame)
}

/// Plays the first of `states`. Any others are the states that led to it, latest first.
fn appearance(specimen: &Specimen, states: &[State], play: Option<MoveIndex>) -> Appearance {
    let mut points = Vec::new();
    for sample in 0..SAMPLES {
        let clock_ms = 130 + sample * PLAYED_MS / SAMPLES;
        let spans = states.iter().zip(0..).map(|(&state, spans_ago)| {
            let age_ms = clock_ms + spans_ago * PLAYED_MS;
            PoseSpan { state, play, age_ms, length_ms: PLAYED_MS as u32, walked: 0.0, velocity: Vec2::Y }
        });
        let spans: Vec<PoseSpan> = spans.collect();
        let pose = specimen.poser.pose(&PoseInput { steer: false, ..PoseInput::new(clock_ms, &spans) });
        points.extend(landmarks(specimen, &pose));
    }
    Appearance { name: states[0].to_string(), points }
}

/// Returns the points by which poses are compared: an even selection of the vertices, and then every joint.
fn landmarks(specimen: &Specimen, pose: &Pose) -> Vec<Vec3> {
    let rig = &*specimen.rig;
    let skin: Vec<Affine3A> = rig.skin(pose).collect();
    let vertices = &rig.mesh(Lod::Far).vertices;
    let chosen = vertices.iter().step_by(vertices.len() / MOST_VERTICES + 1).map(|vertex| rig.point(vertex, &skin));
    let joints = (0..specimen.rig.skeleton().joints().len()).map(|index| pose.position(JointIndex(index)));
    chosen.chain(joints).collect()
}

impl Appearance {
    /// Returns the greatest distance, in metres, between a point of this and the same point of the other.
    fn furthest_from(&self, other: &Self) -> f32 {
        self.points.iter().zip(&other.points).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
    }
}
