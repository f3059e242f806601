//! Writes the definition that an export carries: the same monster, with the export itself for its body.

use std::collections::BTreeSet;

use monster_definition::{Collider, Layer, Lod, MonsterDefinition, MoveIndex, Phase, State};
use monster_gltf::Take;
use monster_rig::MonsterRig;
use monster_runtime::FALL_SHARE;
use serde_json::{Map, Value, json};

/// The pose that takes back the lowering of a monster that hovers, as it falls.
const GROUNDED: &str = "export-grounded";

/// Gives a monster file whose sockets are the export's nodes, and whose motions are its `takes`. It lacks only the model's path.
pub fn definition(monster: &MonsterDefinition, rig: &MonsterRig, takes: &[Take<'_>]) -> Value {
    let mut file = monster.to_value();
    file["asset"] = json!({ "kind": "glb", "license": monster.asset.license, "provenance": monster.asset.provenance });
    // An export has one form, so a phase keeps only the stance that its colliders may go by.
    for phase in file.get_mut("phases").and_then(Value::as_array_mut).into_iter().flatten() {
        phase["form"] = json!({ "stance": phase["form"]["stance"] });
    }
    let sockets =
        rig.sockets().iter().map(|socket| json!({ "id": socket.id, "joint": format!("socket-{}", socket.id) }));
    let poses = stances(monster).into_iter().map(|id| json!({ "id": id }));
    // The clips already hover, and the runtime lifts the body again.
    let hover = monster.locomotion.hover;
    let grounded = json!({ "id": GROUNDED, "move": { "body": [0, crate::round(hover), 0] } });
    let body = &monster.body;
    file["body"] = json!({
        "model": { "offset": [0, crate::round(-hover), 0], "hovering": hovering_joints(monster, rig) },
        "sockets": sockets.collect::<Vec<_>>(),
        "look": body.look,
        "poses": poses.chain([grounded]).collect::<Vec<_>>(),
        "stance": body.stance,
        "states": states(takes),
        "moves": moves(monster),
        "voice": body.voice,
        "substance": body.substance,
    });
    file
}

/// Gives each pose that is named outside the body. All of it is baked into the clips, so each is kept as an empty pose.
fn stances(monster: &MonsterDefinition) -> BTreeSet<&str> {
    let colliders = Layer::ALL.iter().flat_map(|&layer| monster.colliders.in_layer(layer));
    let of_colliders = colliders.flat_map(|collider| collider.stances.iter().flatten());
    let of_phases = monster.phases.iter().flat_map(|phase| &phase.form.stance);
    let named = of_colliders.chain(of_phases).chain(&monster.body.stance).map(|id| id.as_str());
    named.filter(|&id| id != Collider::DEFAULT_STANCE).collect()
}

/// Gives the joints that carry what is meant to float clear of the body.
fn hovering_joints<'a>(monster: &'a MonsterDefinition, rig: &'a MonsterRig) -> BTreeSet<&'a str> {
    let vertices = &rig.mesh(Lod::Near).vertices;
    let sources = rig.shape_sources().iter().filter(|source| source.hovering && !source.vertices.is_empty());
    let bindings = sources.map(|source| usize::from(vertices[source.vertices.start as usize].bindings[0]));
    let of_shapes = bindings.map(|binding| rig.skeleton().joint(rig.bindings()[binding].joint).name.as_str());
    of_shapes.chain(monster.body.model.iter().flat_map(|model| &model.hovering).map(String::as_str)).collect()
}

fn states(takes: &[Take<'_>]) -> Map<String, Value> {
    let mut states = Map::new();
    for &state in State::ALL {
        let Some(take) = takes.iter().find(|take| take.name == format!("state.{state}")) else { continue };
        let mut motion = json!({ "clip": take.name });
        let [speed, duration_ms] = ["speed", "duration_ms"].map(|key| take.extras[key].as_f64().unwrap_or_default());
        if state.is_intent() && speed > 0.0 {
            motion["clip_stride"] = crate::round((speed * duration_ms / 1000.0) as f32).into();
        }
        if state == State::Defeated {
            motion["keys"] = json!([{ "at": crate::round(FALL_SHARE), "pose": GROUNDED, "ease": "in" }]);
        }
        states.insert(state.to_string(), motion);
    }
    states
}

fn moves(monster: &MonsterDefinition) -> Vec<Value> {
    let mut moves = Vec::new();
    for (play, timing) in monster.moves() {
        let kind = if matches!(play, MoveIndex::Attack(_)) { "attack" } else { "action" };
        let clip = format!("{kind}.{}", timing.id);
        let mut entry = json!({ "id": timing.id, "effect": monster.written_effect(play) });
        let whole_ms = f64::from(timing.lengths.iter().sum::<u32>());
        let mut elapsed_ms = 0.0;
        for (phase, length_ms) in Phase::ALL.iter().zip(timing.lengths) {
            let from = elapsed_ms / whole_ms;
            elapsed_ms += f64::from(length_ms);
            entry[phase.as_str()] = json!({ "clip": clip, "clip_range": [from, elapsed_ms / whole_ms] });
        }
        moves.push(entry);
    }
    moves
}
