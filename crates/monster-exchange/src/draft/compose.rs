//! Puts one draft together, measuring each part on what has been built before it.

use monster_definition::{FORMAT_VERSION, Id, MonsterId, State};
use monster_gltf::kebab_case;
use monster_rig::Model;
use serde_json::{Value, json};

use super::anatomy::Bones;
use super::attack::{self, Plan};
use super::bench::Bench;
use super::casting::Casting;
use super::fit::Fit;
use super::guess::{Group, Guesser, refusal};
use super::limbs::{self, Limb};
use super::mend::Mends;
use super::motions::Motions;
use super::poses::Poses;
use super::{DraftError, Request, sockets, volumes};
use crate::round;

/// The numbers that a model cannot tell: those of a fair first foe.
const STARTER: &str = include_str!("starter.json");
/// The share of the surface that hurt volumes aim to hold. The contract asks for 0.7.
const HELD: f32 = 0.86;

pub fn compose(
    request: Request<'_>,
    guesser: &mut Guesser<'_>,
    mends: &Mends,
    earlier: Option<&Bench>,
) -> Result<(Value, Bench), DraftError> {
    let (model, starter): (_, Value) = (&request.import.model, serde_json::from_str(STARTER).expect("it is JSON"));
    let casting = Casting::guess(&model.clips, guesser)?;
    let fit = Fit::guess(model, casting.of(State::Idle), guesser)?;
    let (body, limbs) = body(model, &fit, mends, guesser)?;
    let mut file = identity(request, &fit, &limbs, guesser)?;
    for key in ["stats", "affinities", "behavior"] {
        file[key] = starter[key].clone();
    }
    file["locomotion"] =
        json!({ "radius": 1, "height": round(fit.height), "step_height": round((fit.height * 15.0).round() / 100.0) });
    (file["reactions"], file["colliders"], file["attacks"], file["movesets"]) =
        (json!({}), json!({}), json!([]), json!([]));
    (file["exceptions"], file["body"]) = (json!([]), body);

    let bare = Bench::new(&file, model, earlier)?;
    let has_arms = bare.joint("shoulder-r").is_some() && limbs.iter().all(|limb| !limb.id.starts_with("foreleg"));
    let mut plans = attack::plans(&bare, &casting, has_arms, guesser)?;
    file["body"]["sockets"] = sockets::guess(&bare, &mut plans, guesser)?.into();
    file["attacks"] = plans.iter().map(Plan::attack).collect();
    let poses = Poses::new(&bare, &limbs, casting.of(State::Idle));
    Motions { poses, casting: &casting, mends }.write(&plans, &mut file, guesser)?;

    let mut moving = Bench::new(&file, model, Some(&bare))?;
    volumes::guess(&moving, HELD + mends.held, &mut file, guesser)?;
    moving = Bench::new(&file, model, Some(&moving))?;
    for (index, plan) in plans.iter().enumerate() {
        let attack = &mut file["attacks"][index];
        plan.aim(&moving, index, attack, guesser)?;
        starter["attack"].as_object().into_iter().flatten().for_each(|(key, value)| attack[key] = value.clone());
    }
    let chase = |ms: u32| json!({ "intent": "pursue", "duration_ms": ms });
    let steps: Vec<Value> = plans.iter().flat_map(|plan| [chase(900), json!({ "attack": plan.id })]).collect();
    let steps = [steps, vec![json!({ "intent": "reposition", "duration_ms": 700 })]].concat();
    file["movesets"] = json!([{ "id": "hunt", "loop": true, "loop_delay_ms": 500, "steps": steps }]);
    file["exceptions"] =
        mends.exceptions.iter().map(|(code, reason)| json!({ "code": code, "reason": reason })).collect();
    guesser.notes.extend(mends.notes(&plans.iter().map(|plan| plan.id.as_str()).collect::<Vec<_>>()));
    if let Some(members) = file.as_object_mut() {
        members.retain(|_, value| *value != json!([]) && *value != json!({}));
    }
    Ok((file.clone(), Bench::new(&file, model, Some(&moving))?))
}

fn identity(request: Request<'_>, fit: &Fit, limbs: &[Limb], guesser: &mut Guesser<'_>) -> Result<Value, DraftError> {
    let (source, credit) = (request.source, &request.import.credit);
    let file_name = source.rsplit('/').next().unwrap_or(source);
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let id = guesser.text((Group::Credit, "id", ""), &kebab_case(stem));
    let id: MonsterId = id.parse().map_err(|error| refusal("id", error))?;
    let name = guesser.text((Group::Credit, "name", ""), &stem.replace('_', " "));
    let mut file = json!({ "format": FORMAT_VERSION, "id": id, "name": name });
    if let Some(archetype) =
        [(2, "biped"), (4, "quadruped")].iter().find(|it| it.0 == limbs.iter().filter(|it| it.is_leg).count())
    {
        file["archetype"] = archetype.1.into();
    }
    let unsaid = |said: &Option<String>, what| if said.is_some() { "from the file" } else { what };
    let why = unsaid(&credit.license, "the file names none; find it out before sharing this");
    let license = guesser.text((Group::Credit, "license", why), credit.license.as_deref().unwrap_or("unknown"));
    let why = unsaid(&credit.provenance, "who made it, or where it was found");
    let provenance =
        guesser.text((Group::Credit, "provenance", why), credit.provenance.as_deref().unwrap_or(file_name));
    let scale: f64 = fit.scale.to_string().parse().unwrap_or(1.0);
    file["asset"] = json!({ "kind": "glb", "source": source, "license": license, "provenance": provenance, "meters_per_unit": scale });
    Ok(file)
}

/// `body.model` and `body.limbs`.
fn body(model: &Model, fit: &Fit, mends: &Mends, guesser: &mut Guesser<'_>) -> Result<(Value, Vec<Limb>), DraftError> {
    let bones = Bones::new(model, &|point| fit.place(point));
    let roles = bones.roles(guesser)?;
    let limbs = limbs::complete(&bones, &roles);
    let mut mapping = json!({ "yaw": round(fit.yaw), "offset": fit.offset.to_array().map(round) });
    for (role, &node) in roles.iter().filter(|(role, _)| role.parse::<Id>().is_ok()) {
        mapping["joints"][role] = model.label(node).into();
    }
    for [upper, lower] in limbs.iter().flat_map(|limb| limb.roles.array_windows()) {
        if !bones.is_under(roles[lower], roles[upper]) {
            let [above, below] = [upper, lower].map(|role| model.label(roles[role]));
            if bones.is_under(roles[upper], roles[lower]) {
                return Err(refusal(&format!("joint.{lower}"), format!("{below:?} is above the {upper}, {above:?}")));
            }
            let was = model.nodes[roles[lower]].parent.map_or("nothing".to_owned(), |node| model.label(node));
            guesser.notes.push(format!(
                "{below} hung from {was}, outside its limb. It now hangs from {above}, and its clips look the same."
            ));
            mapping["parents"][below] = above.into();
        }
    }
    if !fit.hidden.is_empty() {
        mapping["hidden"] = fit.hidden.iter().map(|&node| model.label(node)).collect();
    }
    let loose = mends
        .hovering
        .iter()
        .cloned()
        .reduce(|all, next| format!("{all}, {next}"))
        .unwrap_or(super::guess::NONE.to_owned());
    let loose =
        guesser.text((Group::Meshes, "hovering", "joints whose pieces come clear of the body on purpose"), &loose);
    if !["", super::guess::NONE].contains(&loose.trim()) {
        mapping["hovering"] = loose.split(", ").map(str::trim).collect();
    }
    let (count, budget) = (model.mesh.triangle_count(), monster_definition::Budgets::default().near_triangles);
    if count > budget as usize {
        mapping["most_triangles"] = budget.into();
        guesser
            .notes
            .push(format!("Its {count} triangles are over the budget, so the near level is simplified to {budget}."));
    }
    let written = limbs.iter().map(|limb| match limb.is_leg {
        true => json!({ "id": limb.id, "kind": "leg", "joints": limb.roles, "phase": limb.phase }),
        false => json!({ "id": limb.id, "kind": "arm", "joints": limb.roles }),
    });
    Ok((json!({ "model": mapping, "limbs": written.collect::<Value>() }), limbs))
}
