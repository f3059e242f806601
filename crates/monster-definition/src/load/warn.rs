//! Warns of what is valid but seldom meant, above all in a file that extends another.

use std::collections::{BTreeMap, BTreeSet};

use crate::contract::ACTION_KINDS;
use crate::tree::{KeyPath, Node, Place, is_typo};
use crate::{Affinity, Id, MonsterDefinition, MoveId, Unknown, limits, nearest};

/// The facts that every brain is given.
const FACTS: [&str; 4] = ["health", "turn", "distance", "allies"];
/// A move whose startup and recovery are both shorter than this was probably timed in seconds.
const SECONDS_BELOW: u32 = 10;
/// A fan that is narrower than this was probably given in radians.
const RADIANS_BELOW: f32 = 3.2;
/// A ring that is this tall was probably measured in centimetres.
const CENTIMETRES_FROM: f32 = 10.0;

#[derive(Clone)]
pub struct Warning {
    pub place: Place,
    pub message: String,
}

/// Finds every warning. `tree` is the merged one, in which file 0 is the one being loaded.
pub fn warnings(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let checks = [
        unknown_kinds,
        unknown_affinities,
        unused_materials,
        unplayed_attacks,
        misspelt_facts,
        timed_in_seconds,
        keys_without_effect,
        odd_mechanics,
    ];
    checks.iter().flat_map(|check| check(monster, tree)).collect()
}

fn unknown_kinds(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let mut found = Vec::new();
    for (index, action) in monster.actions.iter().enumerate() {
        let message = match &action.kind {
            _ if found.len() >= limits::WARNINGS => break,
            Some(kind) if !ACTION_KINDS.contains(&kind.as_str()) => {
                format!("no bundled game acts on it: {}", Unknown::new("kind of action", kind.as_str(), ACTION_KINDS))
            }
            _ if action.is("summon") && action.summons.is_empty() => {
                "it summons nothing; give it \"summons\": [{ \"monster\": ID, \"count\": N }]".to_owned()
            }
            _ => continue,
        };
        found.push(Warning { place: tree.place_of(&KeyPath::root("actions").index(index).key("kind")), message });
    }
    found
}

fn unknown_affinities(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let known = || Affinity::ALL.iter().map(|affinity| affinity.as_str());
    let warn = |(key, name): (KeyPath, &Id)| {
        let mut message =
            format!("it changes nothing in the bundled games: {}", Unknown::new("affinity", name.as_str(), known()));
        if monster.statuses_named(std::slice::from_ref(name)).next().is_some() {
            message += &format!(". For the status, give an attack \"inflicts\": [\"{name}\"]");
        }
        Warning { place: tree.place_of(&key), message }
    };
    monster.unknown_affinities().take(limits::WARNINGS).map(warn).collect()
}

/// A material of the loaded file that no shape uses is probably a misspelt override.
fn unused_materials(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let body = &monster.body;
    let shapes = || body.shapes.iter().chain(body.parts.iter().flat_map(|part| &part.shapes));
    let faded = shapes().flat_map(|shape| &shape.fade).map(|fade| &fade.material);
    let used: BTreeSet<&Id> = shapes().filter_map(|shape| shape.material.as_ref()).chain(faded).collect();
    let unused = body.materials.iter().enumerate().filter(|(_, material)| !used.contains(&material.id));
    let mut found = Vec::new();
    for (index, material) in unused.take(limits::PROBLEMS) {
        let place = tree.place_of(&KeyPath::root("body").key("materials").index(index));
        if place.file == 0
            && let Some(like) = nearest(material.id.as_str(), used.iter().map(|id| id.as_str())).first()
        {
            let message = format!("no shape uses the material \"{}\"; the nearest in use is \"{like}\"", material.id);
            found.push(Warning { place, message });
        }
    }
    found
}

fn unplayed_attacks(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let steps = monster.movesets.iter().flat_map(|moveset| &moveset.steps);
    let played: BTreeSet<&MoveId> = steps.filter_map(|step| step.attack.as_ref()).collect();
    let unplayed = monster.attacks.iter().enumerate().filter(|(_, attack)| !played.contains(&attack.id));
    let list = KeyPath::root("attacks");
    let mut found = Vec::new();
    for (index, attack) in unplayed.take(limits::PROBLEMS) {
        let id = &attack.id;
        let place = tree.place_of(&list.index(index));
        if place.file == 0 {
            found.push(Warning { place, message: format!("no moveset plays the attack \"{id}\"") });
            continue;
        }
        // The attack is in another file, so point at the loaded file's own list, or else at its start.
        let list_place = tree.place_of(&list);
        let place = if list_place.file == 0 { list_place } else { tree.place };
        let drop = format!("{{ \"id\": \"{id}\", \"remove\": true }}");
        let message = format!("\"{id}\" is inherited, and no moveset plays it; to drop it, add {drop} to the attacks");
        found.push(Warning { place, message });
    }
    found
}

fn misspelt_facts(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let mut found = Vec::new();
    for (index, rule) in monster.brain.iter().flat_map(|brain| &brain.rules).enumerate() {
        for fact in rule.when.keys().filter(|fact| !FACTS.contains(&fact.as_str())) {
            if let Some(known) = FACTS.iter().find(|known| is_typo(fact, &[known])) {
                let place = tree.place_of(&KeyPath::root("brain").key("rules").index(index).key("when").key(fact));
                let message =
                    format!("a rule on the fact {fact:?} matches only if a game supplies it; the nearest is {known:?}");
                found.push(Warning { place, message });
            }
        }
    }
    found
}

fn timed_in_seconds(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let mut found = Vec::new();
    for (play, timing) in monster.moves() {
        let [ms, _, recovery_ms] = timing.lengths;
        if ms < SECONDS_BELOW && recovery_ms < SECONDS_BELOW && found.len() < limits::PROBLEMS {
            let message = format!("{ms} looks like seconds, but durations are milliseconds: for {ms} s, write {ms}000");
            found.push(Warning { place: tree.place_of(&KeyPath::of_move(play).key("startup_ms")), message });
        }
    }
    found
}

fn keys_without_effect(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let mut found = Vec::new();
    for (index, phase) in monster.phases.iter().enumerate() {
        if phase.stats.max_health.is_some() {
            let key = KeyPath::root("phases").index(index).key("stats").key("max_health");
            let message = "a phase's max_health has no effect, since health is set as a fight begins";
            found.push(Warning { place: tree.place_of(&key), message: message.to_owned() });
        }
    }
    for (index, attack) in monster.attacks.iter().enumerate().filter(|(_, attack)| !attack.contact.projectile) {
        let place = tree.place_of(&KeyPath::root("attacks").index(index).key("contact").key("count"));
        if attack.contact.count.is_some() && place.file == 0 {
            found.push(Warning { place, message: "only a projectile can be thrown several at once".to_owned() });
        }
    }
    for (index, joint) in monster.body.joints.iter().enumerate() {
        if joint.hang.is_some() && joint.swing_ms.is_none() {
            let place = tree.place_of(&KeyPath::root("body").key("joints").index(index).key("hang"));
            found.push(Warning { place, message: "a joint hangs only if it has \"swing_ms\"".to_owned() });
        }
    }
    let source = tree.place_of(&KeyPath::root("asset").key("source"));
    if monster.asset.source.is_some() && monster.model_path().is_none() && source.file == 0 {
        let message = "no model is loaded from here unless \"kind\" is \"glb\" or \"hybrid\"";
        found.push(Warning { place: source, message: message.to_owned() });
    }
    found
}

/// Finds the numbers of the loaded file's mechanics that are probably in the wrong unit, or can have no effect.
fn odd_mechanics(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let mut found = Vec::new();
    let mut warn = |key: KeyPath, message: String| {
        if found.len() < limits::WARNINGS && tree.place_of(&key).file == 0 {
            found.push(Warning { place: tree.place_of(&key), message });
        }
    };
    let mut given: BTreeSet<&Id> = monster.actions.iter().flat_map(|action| &action.grants).collect();
    for (index, attack) in monster.attacks.iter().enumerate() {
        given.extend(attack.inflicts.iter().chain(attack.hazard.iter().flat_map(|hazard| &hazard.inflicts)));
        let contact = KeyPath::root("attacks").index(index).key("contact");
        if let Some(fan) = attack.contact.fan.filter(|fan| (0.01..RADIANS_BELOW).contains(fan)) {
            warn(contact.key("fan"), format!("{fan} looks like radians, but a fan is in degrees"));
        }
        if let Some(height) =
            attack.contact.height.filter(|&height| attack.contact.is_ring() && height >= CENTIMETRES_FROM)
        {
            warn(contact.key("height"), format!("{height} looks like centimetres, but lengths are in metres"));
        }
    }
    for (index, status) in monster.statuses.iter().enumerate().filter(|(_, status)| !given.contains(&status.id)) {
        let message =
            format!("no move gives \"{}\"; name it in an attack's \"inflicts\" or an action's \"grants\"", status.id);
        warn(KeyPath::root("statuses").index(index), message);
    }
    for (index, action) in monster.actions.iter().enumerate() {
        for (place, summon) in
            action.summons.iter().enumerate().filter(|(_, summon)| summon.most_alive() < summon.count)
        {
            let message = format!("only {} of the {} can come, because of this cap", summon.most_alive(), summon.count);
            warn(KeyPath::root("actions").index(index).key("summons").index(place).key("cap"), message);
        }
    }
    let recoveries: BTreeMap<&MoveId, u32> =
        monster.attacks.iter().map(|attack| (&attack.id, attack.recovery_ms)).collect();
    for (index, moveset) in monster.movesets.iter().enumerate() {
        for (place, step) in moveset.steps.iter().enumerate() {
            let Some(extra_ms) = step.recovery_extra_ms else { continue };
            let Some(&recovery_ms) = step.attack.as_ref().and_then(|id| recoveries.get(id)) else { continue };
            let message = if (1..SECONDS_BELOW).contains(&extra_ms.unsigned_abs()) {
                format!("{extra_ms} looks like seconds, but durations are milliseconds")
            } else if recovery_ms.saturating_add_signed(extra_ms) == 0 {
                format!("the attack's recovery is only {recovery_ms} ms, so this cuts it to 1 ms")
            } else {
                continue;
            };
            warn(KeyPath::root("movesets").index(index).key("steps").index(place).key("recovery_extra_ms"), message);
        }
    }
    found
}

/// Warns if `over`, a file about to be laid on `base`, throws away all of the inherited shapes.
pub fn replaced_shapes(base: &Node, over: &Node) -> Option<Warning> {
    let inherited = base.get("body")?.get("shapes")?.items().len();
    let own = over.get("body")?.get("shapes")?;
    if inherited == 0 || own.items().iter().all(|shape| shape.id().is_some()) {
        return None;
    }
    let message =
        format!("these shapes replace all {inherited} inherited ones; to add to them, give every shape here an \"id\"");
    Some(Warning { place: own.place, message })
}

/// A hint to add to a fault at `place`, if that is in an item whose ID matched nothing inherited and so may be
/// mistyped.
pub fn id_hint(tree: &Node, place: Place) -> Option<String> {
    let holds_place = |item: &&Node| item.place == place || item.get("remove").is_some_and(|flag| flag.place == place);
    let Some(item) = tree.items().iter().find(holds_place) else {
        return tree.children().find_map(|child| id_hint(child, place));
    };
    let others = tree.items().iter().filter(|other| other.place != item.place).filter_map(Node::id);
    let like = nearest(item.id()?, others).into_iter().next()?;
    Some(format!("; if \"{}\" is not meant to be new, the nearest ID is \"{like}\"", item.id()?.escape_debug()))
}
