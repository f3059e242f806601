//! Validates attacks, actions, movesets and colliders.

use super::skeleton::BodyNames;
use super::{Checker, Names};
use crate::tree::KeyPath;
use crate::{Attack, Breach, Collider, Contact, ContactShape, Layer, MonsterDefinition, Range, Step, Xyz, limits};

/// The IDs that steps, brains and phases may refer to.
#[derive(Default)]
pub struct MoveNames {
    attacks: Names,
    pub actions: Names,
    pub movesets: Names,
}

pub fn check(check: &mut Checker, monster: &MonsterDefinition, body: &BodyNames) -> MoveNames {
    let mut names = MoveNames::default();
    let mut moves = Names::new();
    for (path, attack) in check.list(&KeyPath::root("attacks"), &monster.attacks) {
        check.declare(&path, attack.id.as_str(), &mut moves);
        names.attacks.insert(attack.id.to_string());
        check_attack(check, &path, attack, body);
    }
    for (path, action) in check.list(&KeyPath::root("actions"), &monster.actions) {
        check.declare(&path, action.id.as_str(), &mut moves);
        names.actions.insert(action.id.to_string());
        check_timing(check, &path, [action.startup_ms, action.active_ms, action.recovery_ms], action.cooldown_ms);
    }
    for (path, moveset) in check.list(&KeyPath::root("movesets"), &monster.movesets) {
        check.declare(&path, moveset.id.as_str(), &mut names.movesets);
        check_range(check, &path.key("range"), moveset.range);
        check.duration(&path.key("loop_delay_ms"), moveset.loop_delay_ms, 0);
        check.require(!moveset.steps.is_empty(), &path.key("steps"), "a moveset needs at least one step");
        for (path, step) in check.list(&path.key("steps"), &moveset.steps) {
            check_step(check, &path, step, &names);
        }
    }
    for &layer in Layer::ALL {
        let list = KeyPath::root("colliders").key(layer.as_str());
        for (path, collider) in check.list(&list, monster.colliders.in_layer(layer)) {
            check_collider(check, &path, collider, body);
        }
    }
    names
}

pub fn check_range(check: &mut Checker, path: &KeyPath, range: Option<Range>) {
    let Some(Range { min, max }) = range else { return };
    check.distance(&path.key("min"), min);
    check.distance(&path.key("max"), max);
    if min > max {
        check.fault(path, format!("min ({min}) is more than max ({max})"));
    }
}

fn check_timing(check: &mut Checker, path: &KeyPath, phases: [u32; 3], cooldown_ms: u32) {
    for (key, ms) in ["startup_ms", "active_ms", "recovery_ms"].into_iter().zip(phases) {
        check.require(ms > 0, &path.key(key), "each phase lasts at least 1 ms");
        check.duration(&path.key(key), ms, 1);
    }
    check.duration(&path.key("cooldown_ms"), cooldown_ms, 0);
}

fn check_attack(check: &mut Checker, path: &KeyPath, attack: &Attack, body: &BodyNames) {
    check_timing(check, path, [attack.startup_ms, attack.active_ms, attack.recovery_ms], attack.cooldown_ms);
    check_range(check, &path.key("range"), attack.range);
    check_contact(check, &path.key("contact"), &attack.contact, body);
    check.vector(&path.key("lunge"), attack.lunge.map(|lunge| [lunge.startup, lunge.active, lunge.recovery]));
    check.require(attack.scaling_factor.thousandths() >= 0, &path.key("scaling_factor"), "cannot be negative");
    if let Some(qte) = attack.qte
        && qte.parry_window_ms > qte.dodge_window_ms
    {
        let parry = qte.parry_window_ms;
        let dodge = qte.dodge_window_ms;
        check.fault(&path.key("qte"), format!("the parry window ({parry} ms) exceeds the dodge window ({dodge} ms)"));
    }
}

fn check_volume(
    check: &mut Checker,
    path: &KeyPath,
    shape: &str,
    radius: Option<f32>,
    axis: Option<Xyz>,
    size: Option<Xyz>,
) {
    let present = [("radius", radius.is_some()), ("axis", axis.is_some()), ("size", size.is_some())];
    let needs: &[&str] = match shape {
        "box" => &["size"],
        "capsule" => &["radius", "axis"],
        _ => &["radius"],
    };
    // The other shapes' keys are allowed, so that a file can change an inherited volume's shape.
    check.keys_of(path, shape, &present, needs, &["radius", "axis", "size"]);
    check.positive(&path.key("radius"), radius);
    check.vector(&path.key("axis"), axis);
    check.size(&path.key("size"), size);
}

fn check_contact(check: &mut Checker, path: &KeyPath, contact: &Contact, body: &BodyNames) {
    check.breaching(Breach::MissingSocket, |check| {
        check.refer(&path.key("socket"), "socket", contact.socket.as_str(), &body.sockets);
    });
    check_volume(check, path, contact.shape.as_str(), contact.radius, contact.axis, contact.size);
    check.vector(&path.key("at"), contact.at);
    for (path, point) in check.items(&path.key("path"), &contact.path, limits::POINTS) {
        check.vector(&path, *point);
    }
    check_spread(check, path, contact);
    let moves = contact.path.len() >= 2;
    if contact.shape == ContactShape::Sweep {
        check.require(moves && contact.at.is_some(), path, "a sweep needs a pivot \"at\" and a \"path\" of two points");
    } else {
        let placed_once = contact.at.is_some() == contact.path.is_empty();
        check.require(placed_once, path, "needs either \"at\" or \"path\"; set an inherited one to null to drop it");
    }
    check.require(moves || !contact.projectile, &path.key("projectile"), "a projectile needs a \"path\" of two points");
}

/// Checks the keys of a ring, and of a fan of projectiles.
fn check_spread(check: &mut Checker, path: &KeyPath, contact: &Contact) {
    for (key, metres) in [("end_radius", contact.end_radius), ("width", contact.width), ("height", contact.height)] {
        check.positive(&path.key(key), metres);
        check.require(metres.is_some() || !contact.is_ring(), &path.key(key), &format!("a ring needs the key {key:?}"));
    }
    check.within(&path.key("count"), contact.count, 1..=limits::SHOTS);
    check.within(&path.key("fan"), contact.fan, 0.0..=360.0);
}

fn check_collider(check: &mut Checker, path: &KeyPath, collider: &Collider, body: &BodyNames) {
    check_volume(check, path, collider.shape.as_str(), collider.radius, collider.axis, collider.size);
    check.vector(&path.key("offset"), collider.offset);
    for stance in collider.stances.iter().flatten().filter(|stance| stance.as_str() != Collider::DEFAULT_STANCE) {
        check.refer(&path.key("stances"), "pose", stance.as_str(), &body.poses);
    }
}

fn check_step(check: &mut Checker, path: &KeyPath, step: &Step, names: &MoveNames) {
    let present =
        [("duration_ms", step.duration_ms.is_some()), ("recovery_extra_ms", step.recovery_extra_ms.is_some())];
    match (step.intent, &step.attack, &step.action) {
        (Some(intent), None, None) => {
            check.require(intent.is_intent(), &path.key("intent"), "must be idle, investigate, pursue or reposition");
            check.keys_of(path, "step with an intent", &present, &["duration_ms"], &[]);
            check.duration(&path.key("duration_ms"), step.duration_ms, 1);
        }
        (None, Some(attack), None) => {
            check.refer(&path.key("attack"), "attack", attack.as_str(), &names.attacks);
            check.keys_of(path, "step with an attack", &present, &[], &["recovery_extra_ms"]);
            let longest_ms = limits::DURATION_MS as i32;
            check.within(&path.key("recovery_extra_ms"), step.recovery_extra_ms, -longest_ms..=longest_ms);
        }
        (None, None, Some(action)) => {
            check.refer(&path.key("action"), "action", action.as_str(), &names.actions);
            check.keys_of(path, "step with an action", &present, &[], &[]);
        }
        _ => check.fault(path, "a step needs exactly one of \"intent\", \"attack\" and \"action\""),
    }
}
