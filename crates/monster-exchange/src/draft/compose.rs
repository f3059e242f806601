//! Puts one draft's file together. The file is built after each stage, and the next stage is measured on that rig.

use monster_definition::{Budgets, FORMAT_VERSION, Id, MonsterId, State};
use monster_gltf::kebab_case;
use monster_rig::Model;
use serde_json::{Value, json};

use super::anatomy::{Bones, Roles};
use super::attack::{self, AttackPlan};
use super::clips::ClipChoices;
use super::fit::Fit;
use super::guess::{Group, Guesser, NONE, Topic, refusal};
use super::limbs::{self, Limb};
use super::motions::Motions;
use super::poses::Poses;
use super::prototype::Prototype;
use super::repairs::Repairs;
use super::{DraftError, Request, contact, sockets, volumes};
use crate::round;

/// The numbers that a model cannot tell. They are those of a fair first foe.
const STARTER: &str = include_str!("starter.json");
/// The share of the surface that hurt volumes aim to cover. The contract asks for 0.7.
const COVERAGE: f32 = 0.86;

/// Returns a draft's file, and that file built. `earlier` is the last round's, whose meshes are reused.
pub fn compose(
    request: Request<'_>,
    guesser: &mut Guesser<'_>,
    repairs: &Repairs,
    earlier: Option<&Prototype>,
) -> Result<(Value, Prototype), DraftError> {
    let model = &request.import.model;
    let starter: Value = serde_json::from_str(STARTER).expect("it is JSON");
    let clips = ClipChoices::guess(&model.clips, guesser)?;
    let idle_clip = clips.for_state(State::Idle);
    let fit = Fit::guess(model, idle_clip, guesser)?;
    let bones = Bones::new(model, &|point| fit.to_body_space(point));
    let roles = bones.roles(guesser)?;
    let limbs = limbs::complete(&bones, &roles);
    let body_model = body_model(&bones, &roles, &limbs, &fit, repairs, guesser)?;

    let mut file = identity(request, &fit, &limbs, guesser)?;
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
    let has_forelegs = limbs.iter().any(|limb| limb.id.starts_with("foreleg"));
    let has_arms = motionless.joint("shoulder-r").is_some() && !has_forelegs;
    let mut plans = attack::plans(&motionless, &clips, has_arms, guesser)?;
    file["body"]["sockets"] = sockets::guess(&motionless, &mut plans, guesser)?.into();
    file["attacks"] = plans.iter().map(AttackPlan::to_json).collect();
    let poses = Poses::new(&motionless, &limbs, idle_clip);
    Motions { poses, clips: &clips, repairs }.write(&plans, &mut file, guesser)?;

    let moving = Prototype::new(&file, model, Some(&motionless))?;
    volumes::guess(&moving, COVERAGE + repairs.extra_coverage, &mut file, guesser)?;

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
    let (guess, why) = match &credit.license {
        Some(license) => (license.as_str(), "from the file"),
        None => ("unknown", "the file names none; find it out before sharing this"),
    };
    let license = guesser.text(Topic::new(Group::Credit, "license").why(why), guess);
    let (guess, why) = match &credit.provenance {
        Some(provenance) => (provenance.as_str(), "from the file"),
        None => (file_name, "who made it, or where it was found"),
    };
    let provenance = guesser.text(Topic::new(Group::Credit, "provenance").why(why), guess);
    // Going through text keeps 0.01 from being written as 0.009999999776.
    let scale: f64 = fit.scale.to_string().parse().unwrap_or(1.0);
    file["asset"] = json!({
        "kind": "glb", "source": source, "license": license, "provenance": provenance, "meters_per_unit": scale,
    });
    Ok(file)
}

/// Returns the file's `body.model`.
fn body_model(
    bones: &Bones<'_>,
    roles: &Roles,
    limbs: &[Limb],
    fit: &Fit,
    repairs: &Repairs,
    guesser: &mut Guesser<'_>,
) -> Result<Value, DraftError> {
    let model = bones.model;
    let mut mapping = json!({ "yaw": round(fit.yaw), "offset": fit.offset.to_array().map(round) });
    for (role, &node) in roles.iter().filter(|(role, _)| role.parse::<Id>().is_ok()) {
        mapping["joints"][role] = model.label(node).into();
    }
    for [upper_role, lower_role] in limbs.iter().flat_map(|limb| limb.roles.array_windows()) {
        let upper = roles[upper_role];
        let lower = roles[lower_role];
        if bones.is_under(upper, lower) {
            let cause = format!("{:?} is above the {upper_role}, {:?}", model.label(lower), model.label(upper));
            return Err(refusal(&format!("joint.{lower_role}"), cause));
        }
        if !bones.is_under(lower, upper) {
            guesser.notes.push(note_on_new_parent(model, lower, upper));
            mapping["parents"][model.label(lower)] = model.label(upper).into();
        }
    }
    if !fit.hidden.is_empty() {
        mapping["hidden"] = fit.hidden.iter().map(|&node| model.label(node)).collect();
    }
    let floating: Vec<&str> = repairs.hovering.iter().map(String::as_str).collect();
    let guess = if floating.is_empty() { NONE.to_owned() } else { floating.join(", ") };
    let topic = Topic::new(Group::Meshes, "hovering").why("joints whose pieces come clear of the body on purpose");
    let hovering = guesser.text(topic, &guess);
    if !["", NONE].contains(&hovering.trim()) {
        mapping["hovering"] = hovering.split(", ").map(str::trim).collect();
    }
    let triangles = model.mesh.triangle_count();
    let budget = Budgets::default().near_triangles;
    if triangles > budget as usize {
        mapping["most_triangles"] = budget.into();
        let note =
            format!("Its {triangles} triangles are over the budget, so the near level is simplified to {budget}.");
        guesser.notes.push(note);
    }
    Ok(mapping)
}

fn note_on_new_parent(model: &Model, node: usize, new_parent: usize) -> String {
    let old_parent = model.nodes[node].parent.map_or("nothing".to_owned(), |parent| model.label(parent));
    format!(
        "{} hung from {old_parent}, outside its limb. It now hangs from {}, and its clips look the same.",
        model.label(node),
        model.label(new_parent)
    )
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
