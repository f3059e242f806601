//! Validates statuses, hazards, summons, moving hurt volumes and breakable parts.

use super::skeleton::BodyNames;
use super::{Checker, Names};
use crate::tree::KeyPath;
use crate::{Action, Attack, Factor, Id, MonsterDefinition, Status, limits};

/// The most health that a status or a part can be worth, as for a stat.
const MOST_HEALTH: u32 = 1_000_000;
const MOST_TURNS: u32 = 99;

/// The IDs that a move's mechanics may refer to.
struct Known {
    statuses: Names,
    hurt_parts: Names,
}

pub fn check(check: &mut Checker, monster: &MonsterDefinition, body: &BodyNames) {
    let mut statuses = check_statuses(check, &KeyPath::root("statuses"), &monster.statuses);
    statuses.extend(Status::bundled().iter().map(|status| status.id.to_string()));
    let hurt_parts = monster.colliders.hurt.iter().map(|collider| collider.part.clone()).collect();
    let known = Known { statuses, hurt_parts };
    for (path, attack) in check.list(&KeyPath::root("attacks"), &monster.attacks) {
        check_attack(check, &path, attack, &known);
    }
    for (path, action) in check.list(&KeyPath::root("actions"), &monster.actions) {
        check_action(check, &path, action, &known);
    }
    let summoned: Names = monster.summons().map(|summon| summon.monster.to_string()).collect();
    let too_many = format!("the limit is {} different monsters in all of its summons", limits::SUMMONED_KINDS);
    check.require(summoned.len() <= limits::SUMMONED_KINDS, &KeyPath::root("actions"), &too_many);

    let moves: Names = monster.moves().map(|(_, timing)| timing.id.to_string()).collect();
    let mut parts = Names::new();
    for (path, part) in check.items(&KeyPath::root("breakable"), &monster.breakable, limits::MECHANICS) {
        check.declare(&path, part.id.as_str(), &mut parts);
        check.refer(&path.key("id"), "part of a hurt volume", part.id.as_str(), &known.hurt_parts);
        check.within(&path.key("health"), part.health, 1..=MOST_HEALTH);
        check.require(!part.disables.is_empty(), &path.key("disables"), "needs the ID of a move that is lost with it");
        for (path, id) in check.list(&path.key("disables"), &part.disables) {
            check.refer(&path, "move", id.as_str(), &moves);
        }
        if let Some(joint) = &part.hides {
            body.joint(check, &path.key("hides"), joint);
        }
    }
    let can_be_hit = monster.colliders.hurt.iter().any(|collider| !parts.contains(&collider.part));
    let message = "every hurt volume can be broken, after which nothing could hit it; leave one out of this list";
    check.require(parts.is_empty() || can_be_hit, &KeyPath::root("breakable"), message);
}

/// Checks a list of statuses, and returns their IDs.
pub fn check_statuses(check: &mut Checker, list: &KeyPath, statuses: &[Status]) -> Names {
    let mut ids = Names::new();
    let [tenth, fourfold, none] = [100, 4000, 0].map(Factor::from_thousandths);
    for (path, status) in check.list(list, statuses) {
        check.declare(&path, status.id.as_str(), &mut ids);
        check.within(&path.key("turns"), status.turns, 1..=MOST_TURNS);
        for (key, health) in [("damage", status.damage), ("heal", status.heal), ("shield", status.shield)] {
            check.within(&path.key(key), health, 0..=MOST_HEALTH);
        }
        check.within(&path.key("speed"), status.speed, tenth..=Factor::ONE);
        check.within(&path.key("deals"), status.deals, none..=fourfold);
        check.within(&path.key("takes"), status.takes, none..=fourfold);
    }
    ids
}

fn check_status_ids(check: &mut Checker, list: &KeyPath, ids: &[Id], known: &Known) {
    for (path, id) in check.items(list, ids, limits::MECHANICS) {
        check.refer(&path, "status", id.as_str(), &known.statuses);
    }
}

fn check_attack(check: &mut Checker, path: &KeyPath, attack: &Attack, known: &Known) {
    check_status_ids(check, &path.key("inflicts"), &attack.inflicts, known);
    check.items(&path.key("broken_by"), &attack.broken_by, limits::MECHANICS);
    if let Some(hazard) = &attack.hazard {
        let path = path.key("hazard");
        check.within(&path.key("radius"), hazard.radius, 0.1..=20.0);
        check.within(&path.key("turns"), hazard.turns, 1..=limits::HAZARD_TURNS);
        check.require(!hazard.inflicts.is_empty(), &path.key("inflicts"), "needs the ID of a status");
        check_status_ids(check, &path.key("inflicts"), &hazard.inflicts, known);
    }
    let mut shifted = Names::new();
    for (path, shift) in check.items(&path.key("hurt"), &attack.hurt, limits::MECHANICS) {
        check.refer(&path.key("part"), "part of a hurt volume", &shift.part, &known.hurt_parts);
        check.require(shifted.insert(shift.part.clone()), &path.key("part"), "is moved twice");
        check.vector(&path.key("startup"), shift.startup);
        check.vector(&path.key("active"), shift.active);
    }
}

fn check_action(check: &mut Checker, path: &KeyPath, action: &Action, known: &Known) {
    check_status_ids(check, &path.key("grants"), &action.grants, known);
    let is_of_the_kind = action.summons.is_empty() || action.is("summon");
    check.require(is_of_the_kind, &path.key("summons"), "needs \"kind\": \"summon\"");
    for (path, summon) in check.items(&path.key("summons"), &action.summons, limits::MECHANICS) {
        check.within(&path.key("count"), summon.count, 1..=limits::SUMMONED);
        check.within(&path.key("cap"), summon.cap, 1..=limits::SUMMONED);
        let Some(written) = &summon.definition else { continue };
        let path = path.key("definition");
        check.require(written.id == summon.monster, &path.key("id"), "must be the same as \"monster\"");
        check.require(written.model_path().is_none(), &path.key("asset"), "a summoned monster cannot have a model");
        if written.summons().next().is_some() {
            check.fault(&path.key("actions"), "a summoned monster summons nothing itself");
            continue;
        }
        for fault in super::validate(written) {
            check.fault(&KeyPath([path.0.clone(), fault.path.0].concat()), fault.message);
        }
    }
}
