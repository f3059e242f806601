//! Checks that the body is seen to deal each blow: `strike-misses-volume` and `no-strike`.

use glam::{Vec3, Vec3Swizzles};
use monster_definition::{EffectKind, KeyPath, Layer, MoveIndex, State};
use monster_runtime::{Placement, Solid, TrackId, volumes};

use crate::fault::{Fault, Limit, Sample, worst};
use crate::specimen::{Specimen, pose_input, pose_spans};
use crate::{Code, Measure, Steering, Unit};

/// A socket that is this many metres outside its contact volume has missed it.
const LEAST_MISS: f32 = 0.001;
/// How far apart the two furthest points of the socket's path must be.
const LEAST_TRAVEL: Limit = Limit::at_least(Code::NoStrike, 8.0, Unit::PercentOfSize);
/// A strike may begin this long before the active window, as a slam does whose shock is what hurts.
const STRIKE_LEAD_MS: i64 = 150;
/// Waves are held at this time, so that a wingbeat or a wagging tail does not pass for a strike.
const STOPPED_CLOCK_MS: i64 = 0;
const STRIKE_STEPS: i64 = 12;

/// Checks `strike-misses-volume`: the striking socket must stay inside the contact volume while the attack is active.
pub fn misses(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let mut gaps_by_attack = vec![Vec::new(); monster.attacks.len()];
    for track in &specimen.tracks {
        // Movesets are sampled too, because there the step before still weighs on the pose.
        let most_frames = match track.id {
            TrackId::Attack(_) => 500,
            TrackId::Moveset(_) => 16,
            _ => continue,
        };
        for span in track.timeline.spans().iter().filter(|span| span.state == State::Attack) {
            let Some(MoveIndex::Attack(index)) = span.play else { continue };
            let contact = &monster.attacks[index].contact;
            let Some(socket) = specimen.rig.socket(contact.socket.as_str()) else { continue };
            // A projectile or a ring need only start at its socket.
            let checked_frames = if contact.is_let_go() { 1 } else { usize::MAX };
            for frame in track.frames_through(span, 1, most_frames).take(checked_frames) {
                let moment = frame.moment();
                let mut volumes = volumes(monster, &moment, Placement::default());
                let Some(volume) = volumes.find(|volume| volume.layer == Layer::Attack) else { continue };
                // No other check looks at every millisecond, so these poses are not worth keeping.
                let spans = pose_spans(&moment);
                let position = specimen.poser.socket_position(socket, &pose_input(&moment, &spans, Steering::On));
                let point = Placement::default().at(&moment).to_world(position);
                let gap = match volume.solid {
                    Solid::Ring { center, radius, width, .. } => {
                        point.xz().distance(center.xz()) - radius - width / 2.0
                    }
                    solid => solid.nearest(point).distance(point),
                };
                gaps_by_attack[index].push(Sample { value: gap, detail: position, frame });
            }
        }
    }
    let mut faults = Vec::new();
    for (index, (gaps, attack)) in gaps_by_attack.into_iter().zip(&monster.attacks).enumerate() {
        let Some(gap) = worst(LEAST_MISS, gaps) else { continue };
        let (socket, id) = (&attack.contact.socket, &attack.id);
        let message = if attack.contact.is_ring() {
            let [x, _, z] = gap.detail.to_array();
            format!(
                "the ring of {id} does not start under {socket}, at x {x:.2} and z {z:.2}; move its \"at\" there, or raise its radius"
            )
        } else {
            format!(
                "{socket} cannot keep up with the contact of {id}; bring the contact within reach, or pose the body toward it"
            )
        };
        let measure = Measure::new(gap.value * 100.0, 0.0, Unit::CentimetresOutside);
        let path = KeyPath::root("attacks").index(index).key("contact");
        let fault = Fault::new(Code::StrikeMissesVolume, message, measure, path, gap.frame);
        faults.push(fault.seen_with("overlay=sockets,attack&camera=side"));
    }
    faults
}

/// Checks `no-strike`: the striking socket must travel as the blow is dealt, both as it is posed and as it is steered.
pub fn missing(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let Some(socket) = specimen.rig.socket(attack.contact.socket.as_str()) else { continue };
        let track = specimen.attack(index);
        let active = track.timeline.spans()[1];
        let from_ms = (active.start_ms - STRIKE_LEAD_MS).max(0);
        let length_ms = active.end_ms() - 1 - from_ms;
        let frames = (0..=STRIKE_STEPS).map(|step| track.at(from_ms + length_ms * step / STRIKE_STEPS));
        let travel_with = |steering: Steering| {
            extent_of(
                &frames
                    .clone()
                    .map(|frame| socket.position(&specimen.pose_at_clock(frame, steering, STOPPED_CLOCK_MS)))
                    .collect::<Vec<_>>(),
            )
        };
        let mut travel = travel_with(Steering::Off).min(travel_with(Steering::On));
        let effect = specimen.monster().effect(MoveIndex::Attack(index));
        if attack.contact.projectile || effect.is_some_and(|effect| effect.kind != EffectKind::Slash) {
            // The socket may be a bow or a staff that is held still, while the rest of the body lets the blow go.
            let posed: Vec<Vec<Vec3>> = frames
                .map(|frame| {
                    specimen.bulk.points(&specimen.rig, &specimen.pose_at_clock(frame, Steering::Off, STOPPED_CLOCK_MS))
                })
                .collect();
            let paths = (0..specimen.bulk.samples.len())
                .map(|index| posed.iter().map(|points| points[index]).collect::<Vec<_>>());
            travel = paths.map(|path| extent_of(&path)).fold(travel, f32::max);
        }
        let message = format!(
            "{} hardly moves as {} lands, so nothing is seen to strike; give the active phase a pose of its own",
            socket.id, attack.id
        );
        let frame = track.middle();
        let fault =
            LEAST_TRAVEL.judge(specimen.percent_of_size(travel), message, specimen.motion_path_at(frame), frame);
        let causes = [specimen.pose_paths_at(frame), vec![KeyPath::root("attacks").index(index)]].concat();
        faults.push(fault.about(&track.id).caused_by(causes).seen_with("overlay=trail,attack&camera=side"));
    }
    faults
}

/// Returns the distance between the two furthest points of a path.
fn extent_of(path: &[Vec3]) -> f32 {
    path.iter().flat_map(|from| path.iter().map(|to| from.distance_squared(*to))).fold(0.0, f32::max).sqrt()
}
