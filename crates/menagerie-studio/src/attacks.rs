//! Adds attacks, the sockets that they strike with, and the movesets that play them.

use monster_definition::{KeyPath, Phase, mirror};
use serde_json::{Value, json};

use crate::document::{Document, number};
use crate::poses::FlatPose;
use crate::{Frame, Refusal, Subject};

/// What a copy of an attack leaves behind, since it belongs to that one attack.
const NOT_COPIED: [&str; 3] = ["inflicts", "hazard", "broken_by"];

/// Adds an attack that has poses of its own, and a moveset that plays it. It starts as a copy of the attack `like`.
/// Returns its ID.
pub fn add(subject: &Subject, like: Option<&str>, document: &mut Document) -> Result<String, Refusal> {
    let attacks = KeyPath::root("attacks");
    let moves = KeyPath::parse("body.moves");
    let mut stems = std::iter::once("strike".to_owned()).chain((2..).map(|number| format!("strike-{number}")));
    let is_free = |stem: &String| {
        [&attacks, &KeyPath::root("actions"), &moves].iter().all(|list| document.unused_id(list, stem) == *stem)
    };
    let id = stems.find(is_free).expect("the numbers do not run out");

    let like = like.or(subject.monster().attacks.first().map(|attack| attack.id.as_str()));
    let mut attack = match like.and_then(|like| document.find(&attacks, like)) {
        Some(entry) => document.get(&entry).clone(),
        None => first_attack(subject, document)?,
    };
    attack["id"] = id.as_str().into();
    if let Some(members) = attack.as_object_mut() {
        members.retain(|key, _| !NOT_COPIED.contains(&key.as_str()));
    }
    document.push(&attacks, attack)?;

    let track = like.map_or_else(|| "state.windup".to_owned(), |like| format!("attack.{like}"));
    let posed = subject.at(&Frame { track, t_ms: 0, boss_phase: 0, facing: 0.0 })?;
    let mut motions = json!({ "id": id });
    for span in posed.timeline.spans() {
        let Some((phase, (path, motion))) = span.phase().zip(posed.motion_of(span)) else { continue };
        let mut copy = document.get(&path).clone();
        let stem = format!("{id}-{phase}");
        // A recovery ends in the pose that idle begins from, so that one key stays shared.
        let own_keys = motion.keys.len().saturating_sub((phase == Phase::Recovery).into());
        for (index, key) in motion.keys.iter().enumerate().take(own_keys) {
            copy["keys"][index]["pose"] =
                FlatPose::of(subject, Some(&key.pose)).write(subject, &stem, document)?.into();
        }
        if let Some(held) = &motion.pose {
            copy["pose"] = FlatPose::of(subject, Some(held)).write(subject, &stem, document)?.into();
        }
        motions[phase.as_str()] = copy;
    }
    if let Some(entry) =
        like.and_then(|like| document.find(&moves, like)).filter(|entry| !document.get(&entry.key("effect")).is_null())
    {
        motions["effect"] = document.get(&entry.key("effect")).clone();
    }
    document.push(&moves, motions)?;
    add_moveset(Some(&id), document)?;
    Ok(id)
}

/// Makes a plain blow for a monster that has none to copy.
fn first_attack(subject: &Subject, document: &mut Document) -> Result<Value, Refusal> {
    let height = subject.monster().locomotion.height;
    let striker = subject.rig.sockets().iter().find(|socket| socket.id.as_str().starts_with("attack-"));
    let socket = match striker {
        Some(socket) => socket.id.to_string(),
        None => add_socket("body", document)?,
    };
    let at = [0.0, height / 2.0, subject.monster().locomotion.radius + 0.3].map(number);
    let contact = json!({ "socket": socket, "shape": "sphere", "radius": number(0.1 + 0.1 * height), "at": at });
    Ok(json!({ "id": "", "startup_ms": 600, "active_ms": 160, "recovery_ms": 600, "contact": contact }))
}

/// Adds a socket to strike with on a joint, and returns its ID.
pub fn add_socket(joint: &str, document: &mut Document) -> Result<String, Refusal> {
    let sockets = KeyPath::parse("body.sockets");
    let name = joint.to_ascii_lowercase();
    let words: Vec<&str> =
        name.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = format!("attack-{}", words.join("-"));
    // The twin of a mirrored socket is not in the list, and may have this very name.
    if document.find(&sockets, &mirror::twin(&stem)).is_some() {
        stem += "-2";
    }
    let id = document.unused_id(&sockets, &stem);
    document.push(&sockets, json!({ "id": id, "joint": joint }))?;
    Ok(id)
}

/// Adds a moveset of one attack, or else of one pursuit, and has the brain play it. Returns its ID.
pub fn add_moveset(attack: Option<&str>, document: &mut Document) -> Result<String, Refusal> {
    let movesets = KeyPath::root("movesets");
    let id = document.unused_id(&movesets, attack.unwrap_or("moveset"));
    let step =
        attack.map_or_else(|| json!({ "intent": "pursue", "duration_ms": 1000 }), |attack| json!({ "attack": attack }));
    let mut moveset = json!({ "id": id });
    if let Some(entry) = attack.and_then(|attack| document.find(&KeyPath::root("attacks"), attack)) {
        let furthest = document.get(&entry.key("range").key("max")).as_f64().unwrap_or(1.5);
        moveset["range"] = json!({ "max": furthest });
    }
    moveset["steps"] = json!([step]);
    document.push(&movesets, moveset)?;

    let [cycle, rules] = ["brain.cycle", "brain.rules"].map(KeyPath::parse);
    if !document.items(&cycle).is_empty() {
        document.push(&cycle, id.as_str().into())?;
    } else if !document.items(&rules).is_empty() {
        // The first rule that matches wins, so this one takes one early turn that no other new rule has.
        let turn = 2 + document.items(&rules).iter().filter(|rule| !rule["when"]["turn"]["equals"].is_null()).count();
        document.insert(&rules, 0, json!({ "when": { "turn": { "equals": turn } }, "moveset": id }))?;
    }
    Ok(id)
}
