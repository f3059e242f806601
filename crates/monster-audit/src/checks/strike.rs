//! Checks that an attack looks like what it does: `strike-misses-volume` and `weak-telegraph`.

use monster_definition::{KeyPath, Layer, Lod, MoveIndex, State};
use monster_runtime::{Placement, Span, TrackId, volumes};

use crate::fault::{Fault, Sample, worst};
use crate::raster::{Silhouette, triangles};
use crate::specimen::{Frame, Specimen, Track};
use crate::{Code, Measure, Steering, Unit};

/// A socket that is this many metres outside its contact volume has missed it.
const LEAST_MISS: f32 = 0.001;
/// A windup whose silhouette always overlaps idle's by this share cannot be told from idle.
const MOST_OVERLAP: f32 = 0.85;
/// A player cannot react to a startup that is shorter than this.
const LEAST_STARTUP_MS: u32 = 300;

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
            // A projectile need only start at its socket.
            let checked_frames = if contact.projectile { 1 } else { usize::MAX };
            for frame in track.frames_through(span, 1, most_frames).take(checked_frames) {
                let moment = frame.moment();
                let mut volumes = volumes(monster, &moment, Placement::default());
                let Some(volume) = volumes.find(|volume| volume.layer == Layer::Attack) else { continue };
                let point = frame.root().to_world(socket.position(&specimen.pose(frame)));
                let gap = volume.solid.nearest(point).distance(point);
                gaps_by_attack[index].push(Sample { value: gap, detail: (), frame });
            }
        }
    }
    let mut faults = Vec::new();
    for (index, (gaps, attack)) in gaps_by_attack.into_iter().zip(&monster.attacks).enumerate() {
        let Some(gap) = worst(LEAST_MISS, gaps) else { continue };
        let message = format!(
            "{} cannot keep up with the contact of {}; bring the contact within reach, or pose the body toward it",
            attack.contact.socket, attack.id
        );
        let measure = Measure::new(gap.value * 100.0, 0.0, Unit::CentimetresOutside);
        let path = KeyPath::root("attacks").index(index).key("contact");
        let fault = Fault::new(Code::StrikeMissesVolume, message, measure, path, gap.frame);
        faults.push(fault.seen_with("overlay=sockets,attack&camera=side"));
    }
    faults
}

/// Checks `weak-telegraph`: each windup must last long enough, and look unlike idle from the battle camera.
pub fn weak_telegraphs(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let id = &attack.id;
        let track = specimen.attack(index);
        let startup = track.timeline.spans()[0];
        let last_frame = track.at(startup.end_ms() - 1);
        if startup.length_ms < LEAST_STARTUP_MS {
            let message = format!("the startup of {id} is too short to react to; lengthen startup_ms");
            let measure = Measure::new(startup.length_ms as f32, LEAST_STARTUP_MS as f32, Unit::Milliseconds);
            let path = KeyPath::root("attacks").index(index).key("startup_ms");
            faults.push(Fault::new(Code::WeakTelegraph, message, measure, path, last_frame));
        }
        if let Some(overlap) = likeness_to_idle(specimen, track, &startup) {
            let message = format!("from the battle camera, the windup of {id} looks like idle; pose it further away");
            let measure = Measure::new(overlap * 100.0, MOST_OVERLAP * 100.0, Unit::PercentOverlap);
            let path = specimen.motion_path_at(last_frame);
            let [_, middle_ms, _] = startup.points();
            let fault = Fault::new(Code::WeakTelegraph, message, measure, path, track.at(middle_ms));
            faults.push(fault.seen_with("overlay=silhouette").caused_by(specimen.pose_paths_at(last_frame)));
        }
    }
    faults
}

/// Returns the least overlap of a windup's silhouette with idle's, or `None` if some frame is unlike idle.
fn likeness_to_idle(specimen: &Specimen, track: &Track, startup: &Span) -> Option<f32> {
    let mut overlaps = Vec::new();
    for frame in track.frames_through(startup, 1, 12).skip(1) {
        // Idle is taken on the same clock, so that a wingbeat or a breath does not pass for a windup.
        let idle = specimen.state(State::Idle).at(frame.t_ms);
        let overlap = silhouette(specimen, frame).overlap(&silhouette(specimen, idle));
        if overlap < MOST_OVERLAP {
            return None;
        }
        overlaps.push(overlap);
    }
    overlaps.into_iter().reduce(f32::min)
}

fn silhouette(specimen: &Specimen, frame: Frame<'_>) -> Silhouette {
    // Steering moves the limb only just before the blow, too late to warn anyone.
    let pose = specimen.pose_with(frame, Steering::Off);
    let root = frame.root().position;
    let points: Vec<_> = specimen.points(&pose, Lod::Mid).into_iter().map(|point| point + root).collect();
    Silhouette::at_encounter(specimen.height(), triangles::of_mesh(&points, &specimen.rig.mesh(Lod::Mid).indices))
}
