//! Puts one draft's file together. The file is built after each stage, and the next stage is measured on that rig.

use monster_definition::{FORMAT_VERSION, Library, MonsterId, State};
use monster_gltf::kebab_case;
use serde_json::{Value, json};

use super::anatomy::Limb;
use super::attack::{self, AttackPlan};
use super::borrowed::Borrowed;
use super::guess::{Confidence, Group, Guesser, NONE, Topic, refusal};
use super::motions::Motions;
use super::poses::Poses;
use super::prototype::Prototype;
use super::repairs::Repairs;
use super::study::{ClipChoices, Fit, Study, list_of};
use super::{DraftError, Request, contact, fall, sockets, volumes};
use crate::round;

/// The numbers that a model cannot tell. They are those of a fair first foe.
const STARTER: &str = include_str!("starter.json");

/// Returns a draft's file, and that file built. `earlier` is the last round's, whose meshes are reused.
pub fn compose(
    request: Request<'_>,
    library: Library,
    study: &Study,
    guesser: &mut Guesser<'_>,
    repairs: &Repairs,
    earlier: Option<&Prototype>,
) -> Result<(Value, Prototype), DraftError> {
    let model = &request.import.model;
    let starter: Value = serde_json::from_str(STARTER).expect("it is JSON");
    let Study { fit, limbs, clips, .. } = study;
    let body_model = body_model(study, repairs, guesser);
    let mut file = identity(request, fit, limbs, guesser)?;
    for key in ["stats", "affinities", "behavior"] {
        file[key] = starter[key].clone();
    }
    let step_height = (fit.height * 15.0).round() / 100.0;
    file["locomotion"] = json!({ "radius": 1, "height": round(fit.height), "step_height": round(step_height) });
    // These empty values fix the order of the file's keys.
    file["reactions"] = json!({});
    file["colliders"] = json!({});
    file["attacks"] = json!([]);
    file["movesets"] = json!([]);
    file["exceptions"] = json!([]);
    file["body"] = json!({ "model": body_model, "limbs": limbs.iter().map(Limb::to_json).collect::<Value>() });

    let motionless = Prototype::new(&file, model, earlier)?;
    let mut plans = attack::plans(&motionless, clips, study.has_arms, guesser)?;
    note_unused_clips(clips, &plans, guesser);
    file["body"]["sockets"] = sockets::guess(&motionless, &mut plans, guesser)?.into();
    file["attacks"] = plans.iter().map(AttackPlan::to_json).collect();
    let poses = Poses::new(&motionless, limbs, study.has_forelegs, clips.for_state(State::Idle));
    let borrowed = Borrowed::for_body(&poses, library);
    let falls = Motions { poses, clips, borrowed, repairs }.write(&plans, &mut file, guesser)?;
    fall::keep_lowest(falls, &mut file, model, &motionless)?;

    let moving = Prototype::new(&file, model, Some(&motionless))?;
    volumes::guess(&moving, repairs, &mut file, guesser)?;

    let solid = Prototype::new(&file, model, Some(&moving))?;
    for (index, plan) in plans.iter().enumerate() {
        let attack = &mut file["attacks"][index];
        contact::fit(plan, &solid, index, attack, guesser)?;
        for (key, value) in starter["attack"].as_object().into_iter().flatten() {
            attack[key] = value.clone();
        }
    }
    file["movesets"] = json!([moveset(&plans)]);
    file["exceptions"] = repairs.exceptions();
    let attack_ids: Vec<&str> = plans.iter().map(|plan| plan.id.as_str()).collect();
    guesser.notes.extend(repairs.notes(&attack_ids));
    if let Some(members) = file.as_object_mut() {
        members.retain(|_, value| *value != json!([]) && *value != json!({}));
    }
    let finished = Prototype::new(&file, model, Some(&solid))?;
    Ok((file, finished))
}

fn note_unused_clips(clips: &ClipChoices, plans: &[AttackPlan], guesser: &mut Guesser<'_>) {
    let in_states = State::ALL.iter().filter_map(|&state| clips.for_state(state));
    let used: Vec<usize> = in_states.chain(plans.iter().filter_map(|plan| Some(plan.blow?.clip))).collect();
    let unused = clips.moving.iter().filter(|clip| !used.contains(clip));
    let names: Vec<String> = unused.map(|&clip| clips.names[clip].clone()).collect();
    if !names.is_empty() {
        guesser.notes.push(format!("No state or attack plays {}.", list_of(&names)));
    }
}

/// Starts the file with its `format`, `id`, `name`, `archetype` and `asset`.
fn identity(request: Request<'_>, fit: &Fit, limbs: &[Limb], guesser: &mut Guesser<'_>) -> Result<Value, DraftError> {
    let source = request.source;
    let file_name = source.rsplit('/').next().unwrap_or(source);
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let id = guesser.text(Topic::new(Group::Credit, "id"), &kebab_case(stem));
    let id: MonsterId = id.parse().map_err(|error| refusal("id", error))?;
    let name = guesser.text(Topic::new(Group::Credit, "name"), &stem.replace('_', " "));
    let mut file = json!({ "format": FORMAT_VERSION, "id": id, "name": name });
    match limbs.iter().filter(|limb| limb.is_leg).count() {
        2 => file["archetype"] = "biped".into(),
        4 => file["archetype"] = "quadruped".into(),
        _ => {}
    }
    let credit = &request.import.credit;
    let stated = |text: &Option<String>| if text.is_some() { Confidence::Sure } else { Confidence::Likely };
    let (guess, why) = match &credit.license {
        Some(license) => (license.as_str(), "from the file"),
        None => ("unknown", "the file names none; find it out before sharing this"),
    };
    let license =
        guesser.text(Topic::new(Group::Credit, "license").why(why).confidence(stated(&credit.license)), guess);
    let (guess, why) = match &credit.provenance {
        Some(provenance) => (provenance.as_str(), "from the file"),
        None => (file_name, "who made it, or where it was found"),
    };
    let provenance =
        guesser.text(Topic::new(Group::Credit, "provenance").why(why).confidence(stated(&credit.provenance)), guess);
    // Going through text keeps 0.01 from being written as 0.009999999776.
    let scale: f64 = fit.scale.to_string().parse().unwrap_or(1.0);
    file["asset"] = json!({
        "kind": "glb", "source": source, "license": license, "provenance": provenance, "meters_per_unit": scale,
    });
    if !request.import.clip_files.is_empty() {
        file["asset"]["clips"] = json!(request.import.clip_files);
    }
    Ok(file)
}

/// Makes the guess `hovering`, and returns the file's `body.model`.
fn body_model(study: &Study, repairs: &Repairs, guesser: &mut Guesser<'_>) -> Value {
    let mut mapping = study.mapping.clone();
    let floating: Vec<&str> = repairs.hovering.iter().map(String::as_str).collect();
    let guess = if floating.is_empty() { NONE.to_owned() } else { floating.join(", ") };
    let topic = Topic::new(Group::Meshes, "hovering").why("joints whose pieces come clear of the body on purpose");
    // A piece that comes off may as well be a slip of the artist's.
    let topic = if floating.is_empty() { topic } else { topic.confidence(Confidence::Doubtful) };
    let hovering = guesser.text(topic, &guess);
    if !["", NONE].contains(&hovering.trim()) {
        mapping["hovering"] = hovering.split(", ").map(str::trim).collect();
    }
    mapping
}

/// Returns a moveset that chases before each attack in turn, backs off, and starts again.
fn moveset(plans: &[AttackPlan]) -> Value {
    let mut steps = Vec::new();
    for plan in plans {
        steps.push(json!({ "intent": "pursue", "duration_ms": 900 }));
        steps.push(json!({ "attack": plan.id }));
    }
    steps.push(json!({ "intent": "reposition", "duration_ms": 700 }));
    json!({ "id": "hunt", "loop": true, "loop_delay_ms": 500, "steps": steps })
}
