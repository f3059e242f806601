//! Fits an attack's contact volume to the path that its striking tip really takes, so that the attack lands.

use glam::Vec3;
use monster_audit::landing_range;
use monster_definition::{Attack, Lunge, MonsterDefinition, Range};
use monster_rig::JointIndex;
use monster_runtime::TrackId;
use serde_json::{Value, json};

use super::DraftError;
use super::attack::AttackPlan;
use super::guess::{Group, Guesser, Topic};
use super::prototype::Prototype;
use crate::{round, round_to_cm};

/// An attack should land over at least this many metres of distance.
const LEAST_SPAN: f32 = 0.45;
/// The radius of the person that an attack is tried against, in metres.
const TARGET_RADIUS: f32 = 0.35;
/// The contacts that are tried in turn, each as multiples of the usual radius and of the usual lunge.
const TRIES: [[f32; 2]; 6] = [[1.0, 0.0], [1.0, 1.0], [1.5, 1.0], [2.0, 1.5], [3.0, 1.5], [5.0, 2.0]];

/// The distances at which an attack lands.
struct Landing {
    range: Range,
    /// The metres of `range` in which a target has room to stand.
    span: f32,
}

/// Sets the `contact`, `range` and `lunge` of the attack at `index`, whose entry in the file is `entry`. The contact
/// follows the tip, and is widened or given a lunge until it lands on a person. This makes the guess `attack.N.reach`.
pub fn fit(
    plan: &AttackPlan,
    prototype: &Prototype,
    index: usize,
    entry: &mut Value,
    guesser: &mut Guesser<'_>,
) -> Result<(), DraftError> {
    let monster = &prototype.loaded.definition;
    let height = prototype.height();
    let mut attack = monster.attacks[index].clone();

    let steps = (attack.active_ms / 30).clamp(3, 10);
    let shares: Vec<f32> = (0..=steps).map(|step| step as f32 / steps as f32).collect();
    let poses = prototype.poses_in_span(&TrackId::Attack(attack.id.clone()), 1, &shares);
    attack.contact.path =
        poses.iter().map(|pose| plan.tip.position(prototype, pose).to_array().map(round_to_cm)).collect();
    let pivot = match pivot_joint(prototype, plan.tip.part) {
        Some(joint) => poses[0].position(joint).midpoint(poses[poses.len() - 1].position(joint)),
        None => Vec3::Y * height / 2.0,
    };
    let pivot = pivot.to_array().map(round_to_cm);
    attack.contact.at = Some(pivot);

    let usual_radius = (0.11 * height).max(0.15);
    let usual_lunge = (0.35 * height).clamp(0.5, 1.0);
    let tries = TRIES.map(|[radii, lunges]| [usual_radius * radii, usual_lunge * lunges].map(round_to_cm));
    // Generated poses always get a lunge.
    let tries = if plan.blow.is_some() { &tries[..] } else { &tries[1..] };
    let lands_well = |&[radius, lunge]: &[f32; 2]| {
        landing(monster, &attack, radius, lunge).is_some_and(|landing| landing.span >= LEAST_SPAN)
    };
    let guess = tries.iter().copied().find(lands_well).unwrap_or(tries[0]);
    let topic = Topic::new(Group::Attacks, format!("attack.{}.reach", plan.slot))
        .why("the contact's radius, and the metres that it lunges");
    let [radius, lunge] = guesser.numbers(topic, guess, 0.0..=100.0)?;
    let radius = radius.max(0.01);

    let range = landing(monster, &attack, radius, lunge).map_or(Range::MELEE, Landing::with_margin);
    let path: Vec<[f64; 3]> = attack.contact.path.iter().map(|point| point.map(round)).collect();
    entry["range"] = json!({ "min": round(round_to_cm(range.min)), "max": round(round_to_cm(range.max)) });
    entry["contact"] = json!({
        "socket": plan.socket(), "shape": "sweep", "radius": round(radius), "at": pivot.map(round), "path": path,
    });
    if lunge > 0.0 {
        entry["lunge"] = json!({ "active": round(lunge) });
    }
    Ok(())
}

/// Returns the joint that a striking part swings from.
fn pivot_joint(prototype: &Prototype, part: &str) -> Option<JointIndex> {
    match part.split_once('-') {
        Some(("arm", side)) => prototype.joint(&format!("shoulder-{side}")),
        Some((_, side)) => prototype.joint(&format!("hip-{side}")),
        None => ["neck", "chest", "spine", "pelvis"].into_iter().find_map(|role| prototype.joint(role)),
    }
}

/// Plays an attack with this contact radius and lunge, both in metres.
fn landing(monster: &MonsterDefinition, attack: &Attack, radius: f32, lunge: f32) -> Option<Landing> {
    let mut attack = attack.clone();
    attack.contact.radius = Some(radius);
    attack.lunge = (lunge != 0.0).then_some(Lunge { startup: 0.0, active: lunge, recovery: 0.0 });
    let range = landing_range(monster, &attack)?;
    let nearest = monster.locomotion.radius + TARGET_RADIUS;
    Some(Landing { range, span: range.max - range.min.max(nearest) })
}

impl Landing {
    /// Narrows the range a little, since a target is never quite straight ahead.
    fn with_margin(self) -> Range {
        let margin = (self.span * 0.15).min(0.12);
        let min = if self.range.min > 0.0 { self.range.min + margin } else { 0.0 };
        Range { min, max: self.range.max - margin }
    }
}
