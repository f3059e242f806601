//! Warns of what is valid but seldom meant, above all in a file that extends another.

use std::collections::BTreeSet;

use crate::tree::{KeyPath, Node, Place, is_typo};
use crate::{Id, MonsterDefinition, MoveId, limits, nearest};

/// The facts that every brain is given.
const FACTS: [&str; 4] = ["health", "turn", "distance", "allies"];
/// A move whose startup and recovery are both shorter than this was probably timed in seconds.
const SECONDS_BELOW: u32 = 10;

#[derive(Clone)]
pub struct Warning {
    pub place: Place,
    pub message: String,
}

/// Finds every warning. `tree` is the merged one, in which file 0 is the one being loaded.
pub fn warnings(monster: &MonsterDefinition, tree: &Node) -> Vec<Warning> {
    let checks = [unused_materials, unplayed_attacks, misspelt_facts, timed_in_seconds, keys_without_effect];
    checks.iter().flat_map(|check| check(monster, tree)).collect()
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
    let source = tree.place_of(&KeyPath::root("asset").key("source"));
    if monster.asset.source.is_some() && monster.model_path().is_none() && source.file == 0 {
        let message = "no model is loaded from here unless \"kind\" is \"glb\" or \"hybrid\"";
        found.push(Warning { place: source, message: message.to_owned() });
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
