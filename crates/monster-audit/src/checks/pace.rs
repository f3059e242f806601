//! Checks that a blow is neither too slow nor too quick to be one: `lingering-contact` and `unseen-blow`.

use glam::Vec3;
use monster_definition::{Attack, EffectKind, KeyPath, MoveIndex};
use monster_runtime::{Placement, Span, contact_solid};

use crate::fault::{Fault, Limit};
use crate::specimen::Specimen;
use crate::{Code, Unit};

/// How long a contact may be live while it moves too slowly to be a blow.
const MOST_LINGERING: Limit = Limit::at_most(Code::LingeringContact, 350.0, Unit::Milliseconds);
/// The same, for one that a beam or a large cloud shows all the while.
const MOST_SUSTAINED: Limit = Limit::at_most(Code::LingeringContact, 1500.0, Unit::Milliseconds);
/// A cloud that is less than this share of the monster's size across is only the dust of a limb's blow.
const LARGE_CLOUD: f32 = 0.75;
/// A limb is striking while it moves at this many times the monster's size in a second.
const SLOWEST_STRIKE: f32 = 3.0;
/// A projectile is in flight while it moves at this many metres a second.
const SLOWEST_FLIGHT: f32 = 2.0;
const ACTIVE_STEPS: u32 = 32;

/// A shorter active window may fall between two frames of a slow screen.
const LEAST_ACTIVE: Limit = Limit::at_least(Code::UnseenBlow, 60.0, Unit::Milliseconds);
const FASTEST_LUNGE: Limit = Limit::at_most(Code::UnseenBlow, 15.0, Unit::MetresASecond);
const FASTEST_FLIGHT: Limit = Limit::at_most(Code::UnseenBlow, 50.0, Unit::MetresASecond);

/// Checks `lingering-contact`. A wave has a rule of its own, `effect-mismatch`.
pub fn lingering(specimen: &Specimen) -> Vec<Fault<'_>> {
    let monster = specimen.monster();
    let mut faults = Vec::new();
    for (index, attack) in monster.attacks.iter().enumerate() {
        let strike = SLOWEST_STRIKE * specimen.size();
        let (limit, slowest) = match monster.effect(MoveIndex::Attack(index)).map(|effect| effect.kind) {
            _ if attack.contact.is_let_go() => (MOST_LINGERING, SLOWEST_FLIGHT),
            Some(EffectKind::Wave) => continue,
            Some(EffectKind::Beam) => (MOST_SUSTAINED, strike),
            Some(EffectKind::Cloud) if length_of(attack) >= LARGE_CLOUD * specimen.size() => (MOST_SUSTAINED, strike),
            _ => (MOST_LINGERING, strike),
        };
        let track = specimen.attack(index);
        let slow_steps = speeds(attack, &track.timeline.spans()[1]).filter(|&speed| speed < slowest).count();
        let slow_ms = attack.active_ms as f32 * slow_steps as f32 / ACTIVE_STEPS as f32;
        let message = format!("{} goes on hurting while nothing strikes; shorten active_ms", attack.id);
        let path = KeyPath::root("attacks").index(index);
        let fault = limit.judge(slow_ms, message, path.key("active_ms"), track.middle());
        faults.push(fault.seen_with("overlay=attack&camera=side").caused_by(vec![path]));
    }
    faults
}

/// Checks `unseen-blow`.
pub fn unseen(specimen: &Specimen) -> Vec<Fault<'_>> {
    let mut faults = Vec::new();
    for (index, attack) in specimen.monster().attacks.iter().enumerate() {
        let id = &attack.id;
        let track = specimen.attack(index);
        let spans = track.timeline.spans();
        let path = KeyPath::root("attacks").index(index);
        let mut judge = |limit: Limit, measured: f32, key: &str, span: &Span, message: String| {
            let [_, middle_ms, _] = span.points();
            let fault = limit.judge(measured, message, path.key(key), track.at(middle_ms));
            faults.push(fault.seen_with("overlay=attack,trail&camera=side").caused_by(vec![path.clone()]));
        };
        let message = format!("the blow of {id} is over before it can be seen; lengthen active_ms");
        judge(LEAST_ACTIVE, attack.active_ms as f32, "active_ms", &spans[1], message);
        let speed_in = |span: &Span| (span.ahead[1] - span.ahead[0]).abs() / span.length_ms as f32 * 1000.0;
        let fastest = spans.iter().max_by(|first, second| speed_in(first).total_cmp(&speed_in(second)));
        if attack.lunge.is_some()
            && let Some((span, phase)) = fastest.and_then(|span| Some((span, span.phase()?)))
        {
            let message = format!(
                "{id} jumps from place to place in its {phase} phase; shorten its lunge, or lengthen {phase}_ms"
            );
            judge(FASTEST_LUNGE, speed_in(span), "lunge", span, message);
        }
        if attack.contact.is_let_go() {
            let what = if attack.contact.is_ring() { "ring" } else { "projectile" };
            let message = format!("the {what} of {id} moves too fast to be seen; lengthen active_ms");
            judge(FASTEST_FLIGHT, speeds(attack, &spans[1]).fold(0.0, f32::max), "contact", &spans[1], message);
        }
    }
    faults
}

/// Returns the contact's longest measure, in metres.
fn length_of(attack: &Attack) -> f32 {
    let solid = contact_solid(&attack.contact, 1.0, Placement::default());
    let [from, to] = solid.spine();
    let along = (to - from).normalize_or(Vec3::Z);
    (solid.furthest(along) - solid.furthest(-along)).dot(along)
}

/// Returns the contact's speed over the ground, in metres a second, in each even step of its active window.
fn speeds<'a>(attack: &'a Attack, active: &'a Span) -> impl Iterator<Item = f32> + 'a {
    let point_at = |step: u32| {
        let progress = step as f32 / ACTIVE_STEPS as f32;
        let ahead = active.ahead_at((progress * active.length_ms as f32) as i64);
        let forward =
            if attack.contact.is_let_go() { attack.contact.ring_radius(progress).unwrap_or(0.0) } else { ahead };
        attack.contact.point_at(progress) + Vec3::Z * forward
    };
    let step_seconds = active.length_ms as f32 / ACTIVE_STEPS as f32 / 1000.0;
    (0..ACTIVE_STEPS).map(move |step| point_at(step).distance(point_at(step + 1)) / step_seconds)
}
