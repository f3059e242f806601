//! Checks that a player has a chance to strike back: `seldom-hittable` and `no-opening`.

use glam::Vec3;
use monster_definition::{KeyPath, Layer, MoveIndex, State};
use monster_runtime::{Placement, Solid, Span, colliders};

use crate::fault::{Fault, Limit};
use crate::specimen::Specimen;
use crate::{Code, Unit};

/// A state is shut to blows if its hurt volumes hold less than this percentage of the surface.
const LEAST_OPEN: f32 = 45.0;
/// A recovery and a stagger are the player's reward, so neither may be shut.
const LEAST_IN_AN_OPENING: Limit = Limit::at_least(Code::SeldomHittable, LEAST_OPEN, Unit::PercentOfSurface);
/// How much of a moveset may be shut. That leaves room for a dodge, or a blow that cannot be traded with.
const MOST_SHUT: Limit = Limit::at_most(Code::SeldomHittable, 20.0, Unit::PercentOfTime);
/// How high its lowest hurt volume may begin.
const HIGHEST_UNDERSIDE: Limit = Limit::at_most(Code::SeldomHittable, 1.5, Unit::Metres);
/// How long a moveset must, at least once, leave off winding up and striking.
const LEAST_OPENING: Limit = Limit::at_least(Code::NoOpening, 250.0, Unit::Milliseconds);

pub fn seldom_hittable(specimen: &Specimen) -> Vec<Fault<'_>> {
    let path = KeyPath::root("colliders").key("hurt");
    let at_idle = hurt_volumes(specimen, State::Idle);
    let percents: Vec<f32> = State::ALL.iter().map(|&state| percent_covered(specimen, state)).collect();
    // Hurt volumes that do not fit even at idle get `collider-coverage` instead.
    if percents[State::Idle as usize] < LEAST_OPEN {
        return Vec::new();
    }
    let underside = at_idle.iter().map(|volume| volume.furthest(Vec3::NEG_Y).y).fold(f32::MAX, f32::min).max(0.0);
    let message = "its hurt volumes are above a hero's reach; bring it lower".to_owned();
    let mut faults = vec![HIGHEST_UNDERSIDE.judge(underside, message, path.clone(), specimen.idle())];
    for state in [State::Recover, State::Stagger] {
        let track = specimen.state(state);
        let message = format!(
            "blows pass through it in the {state} state, which is the player's opening; turn its hurt volumes on"
        );
        faults.push(
            LEAST_IN_AN_OPENING.judge(percents[state as usize], message, path.clone(), track.middle()).about(&track.id),
        );
    }
    for track in specimen.movesets() {
        let shut: Vec<&Span> =
            track.timeline.spans().iter().filter(|span| percents[span.state as usize] < LEAST_OPEN).collect();
        let Some(longest) = shut.iter().max_by_key(|span| span.length_ms) else { continue };
        let shut_ms: f32 = shut.iter().map(|span| span.length_ms as f32).sum();
        let message = format!(
            "blows pass through it for much of {}, as in the {} state; keep its hurt volumes on",
            track.id, longest.state
        );
        let [_, middle_ms, _] = longest.points();
        let percent = shut_ms / track.timeline.duration_ms() as f32 * 100.0;
        faults.push(MOST_SHUT.judge(percent, message, path.clone(), track.at(middle_ms)).about(&track.id));
    }
    faults.into_iter().map(|fault| fault.seen_with("overlay=hurt&camera=close")).collect()
}

/// Checks `no-opening` in each moveset that has an attack.
pub fn missing(specimen: &Specimen) -> Vec<Fault<'_>> {
    let is_threat = |span: &Span| matches!(span.play, Some(MoveIndex::Attack(_))) && span.state != State::Recover;
    let mut faults = Vec::new();
    for (index, track) in specimen.movesets().enumerate() {
        let spans = track.timeline.spans();
        let Some(last_threat) = spans.iter().rposition(is_threat) else { continue };
        // What comes before the first windup is no opening, since the monster is then closing in.
        let pauses = spans.split(is_threat).skip(1);
        let longest_ms = pauses.map(|pause| pause.iter().map(|span| span.length_ms as f32).sum()).fold(0.0, f32::max);
        let recovery = &spans[last_threat + 1];
        let message = format!("{} never pauses for long enough to be answered; lengthen a recovery", track.id);
        let fault = LEAST_OPENING.judge(
            longest_ms,
            message,
            KeyPath::root("movesets").index(index),
            track.at(recovery.start_ms),
        );
        let causes = recovery.play.map(|play| KeyPath::of_move(play).key("recovery_ms"));
        faults.push(fault.caused_by(causes.into_iter().collect()));
    }
    faults
}

fn hurt_volumes(specimen: &Specimen, state: State) -> Vec<Solid> {
    colliders(specimen.monster(), Layer::Hurt, state, Placement::default()).map(|volume| volume.solid).collect()
}

/// A state's volumes may be made for its own pose, or be those of idle, so the better fit of the two counts.
fn percent_covered(specimen: &Specimen, state: State) -> f32 {
    let volumes = hurt_volumes(specimen, state);
    let percents = [specimen.idle(), specimen.state(state).middle()].map(|frame| {
        let points = specimen.bulk_at(frame);
        let inside = points.iter().filter(|&&point| volumes.iter().any(|volume| volume.contains(point))).count();
        inside as f32 / points.len().max(1) as f32 * 100.0
    });
    percents.into_iter().fold(0.0, f32::max)
}
