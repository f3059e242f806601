//! What is valid but seldom meant, above all in a file that extends another.

use std::collections::BTreeSet;

use crate::tree::{KeyPath, Node, Place, is_typo};
use crate::{Id, MonsterDefinition, MoveId, limits, nearest};

/// The facts that every brain is given.
const FACTS: [&str; 4] = ["health", "turn", "distance", "allies"];
/// A move whose startup and recovery are both shorter than this was probably timed in seconds.
const SECONDS_BELOW: u32 = 10;

/// `tree` is the merged one, in which file 0 is the one being loaded.
pub fn warnings(monster: &MonsterDefinition, tree: &Node) -> Vec<(Place, String)> {
    let (body, mut found) = (&monster.body, Vec::new());
    let shapes = || body.shapes.iter().chain(body.parts.iter().flat_map(|part| &part.shapes));
    let faded = shapes().flat_map(|shape| &shape.fade).map(|fade| &fade.material);
    let used: BTreeSet<&Id> = shapes().filter_map(|shape| shape.material.as_ref()).chain(faded).collect();
    let unused = body.materials.iter().enumerate().filter(|(_, material)| !used.contains(&material.id));
    for (index, material) in unused.take(limits::PROBLEMS) {
        let place = tree.place_of(&KeyPath::root("body").key("materials").index(index));
        if let Some(like) =
            nearest(material.id.as_str(), used.iter().map(|id| id.as_str())).first().filter(|_| place.file == 0)
        {
            found.push((
                place,
                format!("no shape uses the material \"{}\"; the nearest in use is \"{like}\"", material.id),
            ));
        }
    }
    let steps = monster.movesets.iter().flat_map(|moveset| &moveset.steps);
    let played: BTreeSet<&MoveId> = steps.filter_map(|step| step.attack.as_ref()).collect();
    let unplayed = monster.attacks.iter().enumerate().filter(|(_, attack)| !played.contains(&attack.id));
    for (index, attack) in unplayed.take(limits::PROBLEMS) {
        let (list, id) = (KeyPath::root("attacks"), &attack.id);
        found.push(match tree.place_of(&list.index(index)) {
            own if own.file == 0 => (own, format!("no moveset plays the attack \"{id}\"")),
            _ => {
                let drop = format!("{{ \"id\": \"{id}\", \"remove\": true }}");
                let place = Some(tree.place_of(&list)).filter(|place| place.file == 0).unwrap_or(tree.place);
                (
                    place,
                    format!("\"{id}\" is inherited, and no moveset plays it; to drop it, add {drop} to the attacks"),
                )
            }
        });
    }
    for (index, rule) in monster.brain.iter().flat_map(|brain| &brain.rules).enumerate() {
        for fact in rule.when.keys().filter(|fact| !FACTS.contains(&fact.as_str())) {
            if let Some(known) = FACTS.iter().find(|known| is_typo(fact, &[known])) {
                let place = tree.place_of(&KeyPath::root("brain").key("rules").index(index).key("when").key(fact));
                found.push((
                    place,
                    format!("a rule on the fact {fact:?} matches only if a game supplies it; the nearest is {known:?}"),
                ));
            }
        }
    }
    let hasty = monster.moves().filter(|(_, it)| it.lengths[0] < SECONDS_BELOW && it.lengths[2] < SECONDS_BELOW);
    for (play, timing) in hasty.take(limits::PROBLEMS) {
        let ms = timing.lengths[0];
        let message = format!("{ms} looks like seconds, but durations are milliseconds: for {ms} s, write {ms}000");
        found.push((tree.place_of(&KeyPath::of_move(play).key("startup_ms")), message));
    }
    found.extend(idle_keys(monster, tree));
    found
}

/// Keys that are read and then change nothing.
fn idle_keys(monster: &MonsterDefinition, tree: &Node) -> Vec<(Place, String)> {
    let mut found = Vec::new();
    for (index, phase) in monster.phases.iter().enumerate() {
        if phase.stats.max_health.is_some() {
            let key = KeyPath::root("phases").index(index).key("stats").key("max_health");
            let message = "a phase's max_health has no effect, since health is set as a fight begins";
            found.push((tree.place_of(&key), message.to_owned()));
        }
    }
    let source = tree.place_of(&KeyPath::root("asset").key("source"));
    if monster.asset.source.is_some() && monster.model_path().is_none() && source.file == 0 {
        found.push((source, "no model is loaded from here unless \"kind\" is \"glb\" or \"hybrid\"".to_owned()));
    }
    found
}

/// Where `over`, a file about to be laid on `base`, throws away all of the inherited shapes.
pub fn replaced_shapes(base: &Node, over: &Node) -> Option<(Place, String)> {
    let [inherited, own] = [base, over].map(|file| file.get("body")?.get("shapes"));
    let (inherited, own) = (inherited?.items().len(), own?);
    let message =
        format!("these shapes replace all {inherited} inherited ones; to add to them, give every shape here an \"id\"");
    (inherited > 0 && own.items().iter().any(|shape| shape.id().is_none())).then_some((own.place, message))
}

/// For a fault at `place` in an item whose ID matched nothing inherited: that ID was probably mistyped.
pub fn id_hint(tree: &Node, place: Place) -> Option<String> {
    let holds_place = |item: &&Node| item.place == place || item.get("remove").is_some_and(|it| it.place == place);
    let Some(item) = tree.items().iter().find(holds_place) else {
        return tree.children().find_map(|child| id_hint(child, place));
    };
    let others = tree.items().iter().filter(|other| other.place != item.place).filter_map(Node::id);
    let like = nearest(item.id()?, others).into_iter().next()?;
    Some(format!("; if \"{}\" is not meant to be new, the nearest ID is \"{like}\"", item.id()?.escape_debug()))
}
