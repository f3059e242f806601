//! Checks `body-adrift`: in every motion, the body must be seen where blows land on it.

use monster_definition::{KeyPath, Layer, Lod};
use monster_runtime::{Placement, colliders_at};

use crate::bulk::{middle_of, spread};
use crate::fault::{Fault, Limit, Sample, highest};
use crate::specimen::{Frame, Specimen};
use crate::{Code, Unit};

/// How far the middle of the body may be from the nearest hurt volume.
const MOST_DRIFT: Limit = Limit::at_most(Code::BodyAdrift, 40.0, Unit::PercentOfSize);
/// How far a hurt volume that an attack moves may be from the nearest point of the body.
const MOST_IN_THE_AIR: Limit = Limit::at_most(Code::BodyAdrift, 10.0, Unit::PercentOfSize);
/// How small and how large the body may become, by the mean distance of its points from its middle.
const LEAST_SPREAD: Limit = Limit::at_least(Code::BodyAdrift, 50.0, Unit::PercentOfIdle);
const MOST_SPREAD: Limit = Limit::at_most(Code::BodyAdrift, 200.0, Unit::PercentOfIdle);

pub fn adrift(specimen: &Specimen) -> Vec<Fault<'_>> {
    let idle_spread = spread(&specimen.bulk_at(specimen.idle()));
    let mut faults = Vec::new();
    for track in specimen.living_tracks().filter(|_| idle_spread > 0.0) {
        let mut drifts = Vec::new();
        let mut spreads = Vec::new();
        for frame in track.fixture_frames() {
            let points = specimen.bulk_at(frame);
            let middle = middle_of(&points);
            let hurt = colliders_at(specimen.monster(), Layer::Hurt, &frame.moment(), Placement::default());
            let gap = hurt.map(|volume| volume.solid.nearest(middle).distance(middle)).reduce(f32::min);
            drifts.extend(gap.map(|gap| Sample { value: specimen.percent_of_size(gap), detail: (), frame }));
            spreads.push(Sample { value: spread(&points) / idle_spread * 100.0, detail: (), frame });
        }
        let smallest = spreads.iter().copied().min_by(|a, b| a.value.total_cmp(&b.value));
        for (limit, sample, subject, how) in [
            (MOST_DRIFT, highest(drifts), "place", "leaves its hurt volumes; move it with a lunge, and not a pose"),
            (LEAST_SPREAD, smallest, "size", "shrinks away from its hurt volumes; scale that pose less"),
            (MOST_SPREAD, highest(spreads), "size", "swells far past its hurt volumes; scale that pose less"),
        ] {
            if let Some(Sample { value, frame, .. }) = sample {
                faults.push(fault(specimen, limit, value, frame, how).about(format!("{} {subject}", track.id)));
            }
        }
    }
    faults
}

/// Checks that each hurt volume that an attack moves still has some of the body at it.
pub fn shifted_into_air(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let mut faults = Vec::new();
    for (index, attack) in monster.attacks.iter().enumerate() {
        let track = specimen.attack(index);
        for (place, shift) in attack.hurt.iter().enumerate() {
            let gaps = track.fixture_frames().filter_map(|frame| {
                let body = specimen.points(&specimen.pose(frame), Lod::Far);
                let hurt = colliders_at(monster, Layer::Hurt, &frame.moment(), Placement::default());
                let moved = hurt.filter(|volume| volume.part == shift.part);
                let gaps =
                    moved.flat_map(|volume| body.iter().map(move |&point| volume.solid.nearest(point).distance(point)));
                Some(Sample { value: specimen.percent_of_size(gaps.reduce(f32::min)?), detail: (), frame })
            });
            let Some(Sample { value, frame, .. }) = highest(gaps) else { continue };
            let message = format!(
                "{} carries the hurt volume {} into empty air; move it as the pose moves",
                attack.id, shift.part
            );
            let path = KeyPath::root("attacks").index(index).key("hurt").index(place);
            let fault = MOST_IN_THE_AIR.judge(value, message, path, frame);
            faults.push(fault.about(format!("{} {}", track.id, shift.part)).seen_with("overlay=hurt&camera=side"));
        }
    }
    faults
}

fn fault<'a>(specimen: &Specimen, limit: Limit, measured: f32, frame: Frame<'a>, how: &str) -> Fault<'a> {
    let message = format!("in {}, the body {how}", frame.description());
    let fault = limit.judge(measured, message, specimen.motion_path_at(frame), frame);
    fault.seen_with("overlay=hurt&camera=side").caused_by(specimen.pose_paths_at(frame))
}
