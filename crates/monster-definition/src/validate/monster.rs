//! Validates stats, brains, boss phases and the rest of a definition's top level.

use super::combat::{self, MoveNames};
use super::skeleton::BodyNames;
use super::{Checker, Names};
use crate::tree::KeyPath;
use crate::{AssetKind, BossPhase, Brain, MonsterDefinition, Stats, limits};

/// The largest stat allowed, which keeps every product of stats and factors far inside an `i64`.
const LARGEST_STAT: u32 = 1_000_000;

pub fn check(check: &mut Checker, monster: &MonsterDefinition, body: &BodyNames, moves: &MoveNames) {
    let path = KeyPath::root("asset");
    let has_source = monster.asset.kind == AssetKind::Procedural || monster.asset.source.is_some();
    check.require(has_source, &path.key("kind"), "a model needs its path in \"source\"");
    let most = crate::limits::CLIP_SOURCES;
    check.require(monster.asset.clips.len() <= most, &path.key("clips"), &format!("the limit is {most} files"));
    check.within(&path.key("meters_per_unit"), monster.asset.meters_per_unit, 1e-6..=1e6);

    let path = KeyPath::root("locomotion");
    let locomotion = &monster.locomotion;
    check.within(&path.key("radius"), locomotion.radius, 0.01..=100.0);
    check.within(&path.key("height"), locomotion.height, 0.01..=100.0);
    check.distance(&path.key("step_height"), locomotion.step_height);
    check.distance(&path.key("hover"), locomotion.hover);

    let path = KeyPath::root("reactions");
    check.duration(&path.key("stagger_ms"), monster.reactions.stagger_ms, 1);
    check.duration(&path.key("defeat_ms"), monster.reactions.defeat_ms, 1);

    check.within(&KeyPath::root("body").key("ghostliness"), monster.body.ghostliness, 0.0..=1.0);
    if let Some(voice) = monster.body.voice {
        let path = KeyPath::root("body").key("voice");
        check.within(&path.key("pitch"), voice.pitch, 30.0..=3000.0);
        check.within(&path.key("tremor"), voice.tremor, 0.0..=100.0);
        for (key, share) in [("tone", voice.tone), ("rasp", voice.rasp), ("breath", voice.breath), ("ring", voice.ring)]
        {
            check.fraction(&path.key(key), share);
        }
    }

    check_stats(check, &KeyPath::root("stats"), &monster.stats);
    check_brain(check, &KeyPath::root("brain"), monster.brain.as_ref(), moves);
    let mut ids = Names::new();
    for (path, phase) in check.items(&KeyPath::root("phases"), &monster.phases, limits::POINTS) {
        if let Some(id) = &phase.id {
            check.declare(&path, id.as_str(), &mut ids);
        }
        check_stats(check, &path.key("stats"), &monster.stats.with(&phase.stats));
        check_phase(check, &path, phase, body, moves);
    }
    if let Some(behavior) = &monster.behavior {
        let path = KeyPath::root("behavior");
        check.distance(&path.key("leash"), behavior.leash);
        check.distance(&path.key("wake_distance"), behavior.wake_distance);
        check.within(&path.key("flee_below_pct"), behavior.flee_below_pct, 0..=100);
        combat::check_range(check, &path.key("keep"), behavior.keep);
    }
    for (path, loot) in check.list(&KeyPath::root("loot"), &monster.loot) {
        check.within(&path.key("chance"), loot.chance, 0.0..=1.0);
    }
    for (path, exception) in check.list(&KeyPath::root("exceptions"), &monster.exceptions) {
        check.require(!exception.reason.trim().is_empty(), &path.key("reason"), "an exception needs a written reason");
    }
}

fn check_stats(check: &mut Checker, path: &KeyPath, stats: &Stats) {
    check.within(&path.key("tier"), stats.tier, 1..=10);
    check.within(&path.key("max_health"), stats.max_health, 1..=LARGEST_STAT);
    for (key, value) in [
        ("posture", stats.posture),
        ("damage_min", stats.damage_min),
        ("damage_max", stats.damage_max),
        ("defense", stats.defense),
        ("resistance", stats.resistance),
    ] {
        check.within(&path.key(key), value, 0..=LARGEST_STAT);
    }
    if let (Some(min), Some(max)) = (stats.damage_min, stats.damage_max)
        && min > max
    {
        check.fault(&path.key("damage_min"), format!("is {min}, which is more than damage_max ({max})"));
    }
    check.distance(&path.key("speed"), stats.speed);
    check.within(&path.key("turn_rate"), stats.turn_rate, 0.0..=36_000.0);
    check.distance(&path.key("aggro_radius"), stats.aggro_radius);
}

fn check_brain(check: &mut Checker, path: &KeyPath, brain: Option<&Brain>, moves: &MoveNames) {
    let Some(brain) = brain else { return };
    let message = "a brain needs either \"cycle\" or \"rules\"; set an inherited one to null to drop it";
    check.require(brain.cycle.is_empty() != brain.rules.is_empty(), path, message);
    for (path, moveset) in check.list(&path.key("cycle"), &brain.cycle) {
        check.refer(&path, "moveset", moveset.as_str(), &moves.movesets);
    }
    for (path, rule) in check.list(&path.key("rules"), &brain.rules) {
        check.refer(&path.key("moveset"), "moveset", rule.moveset.as_str(), &moves.movesets);
        for (fact, test) in &rule.when {
            let tests_something = test.below.or(test.above).or(test.equals).is_some();
            check.require(tests_something, &path.key("when").key(fact), "needs \"below\", \"above\" or \"equals\"");
        }
    }
}

fn check_phase(check: &mut Checker, path: &KeyPath, phase: &BossPhase, body: &BodyNames, moves: &MoveNames) {
    check.within(&path.key("trigger").key("hp_pct_below"), phase.trigger.hp_pct_below, 0..=100);
    check_brain(check, &path.key("brain"), phase.brain.as_ref(), moves);
    if let Some(action) = &phase.on_enter {
        check.refer(&path.key("on_enter"), "action", action.as_str(), &moves.actions);
    }
    let path = path.key("form");
    let form = &phase.form;
    for (key, groups) in [("show", &form.show), ("hide", &form.hide)] {
        for (path, group) in check.list(&path.key(key), groups) {
            check.refer(&path, "group", group.as_str(), &body.groups);
        }
    }
    for material in form.colors.keys() {
        check.refer(&path.key("colors").key(material.as_str()), "material", material.as_str(), &body.materials);
    }
    if let Some(stance) = &form.stance {
        check.refer(&path.key("stance"), "pose", stance.as_str(), &body.poses);
    }
}
