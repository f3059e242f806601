//! Plants one fault of each kind, of a seeded size. A plant gives `None` on a monster that cannot have that fault.

use menagerie_game::Dice;
use monster_definition::{EffectKind, LimbKind, MoveIndex, State, Target};
use monster_rig::{Pose, PoseInput, PoseSpan};
use serde_json::{Value, json};

use crate::Host;

pub struct Kind {
    pub name: &'static str,
    /// Any one of these is the right reason.
    pub codes: &'static [&'static str],
    pub plant: fn(&mut Value, &Host, &mut Dice) -> Option<()>,
}

pub const KINDS: [Kind; 13] = [
    Kind { name: "a swollen contact", codes: &["oversized-contact", "effect-mismatch"], plant: swollen_contact },
    Kind { name: "a lingering contact", codes: &["lingering-contact"], plant: lingering_contact },
    Kind { name: "a blow with no strike", codes: &["no-strike"], plant: no_strike },
    Kind { name: "a blow struck facing away", codes: &["facing-away"], plant: facing_away },
    Kind { name: "a standing death", codes: &["weak-death"], plant: standing_death },
    Kind { name: "an arm through the body", codes: &["through-body"], plant: arm_through_body },
    Kind { name: "a head turned round", codes: &["overturned-joint"], plant: head_turned_round },
    Kind { name: "no windup in a chain", codes: &["weak-telegraph"], plant: no_windup_in_a_chain },
    Kind { name: "a wave that comes late", codes: &["effect-mismatch"], plant: late_wave },
    Kind { name: "hurt volumes that are off", codes: &["seldom-hittable"], plant: seldom_hittable },
    Kind { name: "windows too tight", codes: &["unmeetable-window"], plant: tight_windows },
    Kind { name: "many blows in a turn", codes: &["heavy-turn"], plant: many_blows },
    Kind { name: "a one-shot in a phase", codes: &["one-shot"], plant: one_shot },
];

fn between(dice: &mut Dice, least: f64, most: f64) -> f64 {
    least + (most - least) * f64::from(dice.roll(0..=1000)) / 1000.0
}

fn any_attack(host: &Host, dice: &mut Dice, suits: impl Fn(usize) -> bool) -> Option<usize> {
    let suitable: Vec<usize> = (0..host.monster.attacks.len()).filter(|&index| suits(index)).collect();
    suitable.get(dice.roll(0..=suitable.len().checked_sub(1)? as u32) as usize).copied()
}

fn push(list: &mut Value, item: Value) {
    if list.is_null() {
        *list = json!([]);
    }
    list.as_array_mut().unwrap().push(item);
}

/// Returns an attack's entry of `body.moves`, which is added if it has none.
fn motions_of(file: &mut Value, attack: usize) -> &mut Value {
    let id = file["attacks"][attack]["id"].clone();
    let moves = &mut file["body"]["moves"];
    if moves.as_array().is_none_or(|moves| moves.iter().all(|entry| entry["id"] != id)) {
        push(moves, json!({ "id": id }));
    }
    moves.as_array_mut().unwrap().iter_mut().find(|entry| entry["id"] == id).unwrap()
}

fn motion_in(file: &mut Value, attack: usize, phase: &str, state: &str) -> Value {
    let own = motions_of(file, attack)[phase].clone();
    if own.is_null() { file["body"]["states"][state].clone() } else { own }
}

fn last_pose(motion: &Value) -> Value {
    motion["keys"].as_array().and_then(|keys| keys.last()).map_or(&motion["pose"], |key| &key["pose"]).clone()
}

/// Makes each pose of a motion into one that adds `change` to it.
fn changed(file: &mut Value, mut motion: Value, change: &Value) -> Value {
    let mut derive = |pose: &mut Value| {
        let id = format!("planted-{}", file["body"]["poses"].as_array().unwrap().len());
        let mut entry = change.clone();
        entry["id"] = json!(id);
        entry["base"] = pose.take();
        push(&mut file["body"]["poses"], entry);
        *pose = json!(id);
    };
    match motion.get_mut("keys").and_then(Value::as_array_mut) {
        Some(keys) => keys.iter_mut().for_each(|key| derive(&mut key["pose"])),
        None => derive(&mut motion["pose"]),
    }
    motion
}

fn change_state(file: &mut Value, state: &str, change: &Value) {
    let motion = file["body"]["states"][state].clone();
    file["body"]["states"][state] = changed(file, motion, change);
}

fn swollen_contact(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attacks = &host.monster.attacks;
    let attack = any_attack(host, dice, |index| {
        attacks[index].target == Target::Targeted && attacks[index].contact.radius.is_some()
    })?;
    let more = f64::from(host.rig.height()) * between(dice, 0.5, 1.0);
    file["attacks"][attack]["contact"]["radius"] = json!(f64::from(attacks[attack].contact.radius?) + more);
    Some(())
}

fn lingering_contact(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let effect = |index| host.monster.effect(MoveIndex::Attack(index)).map(|effect| effect.kind);
    let attack = any_attack(host, dice, |index| {
        !host.monster.attacks[index].contact.projectile && effect(index) != Some(EffectKind::Wave)
    })?;
    file["attacks"][attack]["active_ms"] = json!(dice.roll(1200..=2500));
    Some(())
}

fn no_strike(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attack = any_attack(host, dice, |_| true)?;
    let held = last_pose(&motion_in(file, attack, "startup", "windup"));
    motions_of(file, attack)["startup"] = json!({ "keys": [{ "at": 0.6, "pose": held }] });
    motions_of(file, attack)["active"] = json!({ "keys": [{ "at": 1, "pose": held }] });
    Some(())
}

fn facing_away(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attack = any_attack(host, dice, |_| true)?;
    let turn = json!({ "turn": { "body": [0, between(dice, 120.0, 180.0), 0] } });
    for (phase, state) in [("startup", "windup"), ("active", "attack")] {
        let motion = motion_in(file, attack, phase, state);
        motions_of(file, attack)[phase] = changed(file, motion, &turn);
    }
    Some(())
}

fn standing_death(file: &mut Value, _: &Host, dice: &mut Dice) -> Option<()> {
    let states = &file["body"]["states"];
    let reeling = &states["stagger"]["keys"][0]["pose"];
    let pose = if dice.roll(0..=1) == 0 || reeling.is_null() { last_pose(&states["idle"]) } else { reeling.clone() };
    file["body"]["states"]["defeated"] = json!({ "ambient": 0, "keys": [{ "at": 1, "pose": pose }] });
    Some(())
}

fn arm_through_body(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let limbs = host.monster.body.all_limbs();
    let (_, arm) =
        limbs.iter().find(|(_, limb)| limb.kind == LimbKind::Arm && limb.joints[0].starts_with("shoulder"))?;
    let mut idle = Pose::at_rest(&host.rig);
    host.rig.pose(&PoseInput::new(0, &[PoseSpan::settled(State::Idle)]), &mut idle);
    let [spine, chest] = ["spine", "chest"].map(|name| host.rig.skeleton().find(name));
    let goal = idle.position(chest?).lerp(idle.position(spine.or(chest)?), between(dice, 0.0, 0.5) as f32);
    change_state(file, "idle", &json!({ "reach": { arm.id.as_str(): goal.to_array() } }));
    Some(())
}

fn head_turned_round(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    host.rig.skeleton().find("head")?;
    let state = ["idle", "investigate", "reposition"][dice.roll(0..=2) as usize];
    change_state(file, state, &json!({ "turn": { "head": [0, between(dice, 130.0, 180.0), 0] } }));
    Some(())
}

fn no_windup_in_a_chain(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attacks = &host.monster.attacks;
    let second = any_attack(host, dice, |_| true)?;
    let first = any_attack(host, dice, |index| index != second)?;
    let held = json!({ "keys": [{ "at": 0.7, "pose": last_pose(&motion_in(file, second, "startup", "windup")) }] });
    motions_of(file, first)["recovery"] = held.clone();
    motions_of(file, second)["startup"] = held;
    push(
        &mut file["movesets"],
        json!({ "id": "planted", "steps": [{ "attack": attacks[first].id }, { "attack": attacks[second].id }] }),
    );
    Some(())
}

fn late_wave(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attack = any_attack(host, dice, |index| !host.monster.attacks[index].contact.projectile)?;
    motions_of(file, attack)["effect"] = json!({ "kind": "wave", "color": "#ffb050" });
    file["attacks"][attack]["active_ms"] = json!(dice.roll(700..=1500));
    Some(())
}

fn seldom_hittable(file: &mut Value, _: &Host, dice: &mut Dice) -> Option<()> {
    let shut: &[State] = [&[State::Recover][..], &[State::Windup, State::Attack], &[State::Stagger, State::Pursue]]
        [dice.roll(0..=2) as usize];
    let open: Vec<State> =
        State::ALL.iter().copied().filter(|state| !shut.contains(state) && *state != State::Defeated).collect();
    for collider in file["colliders"]["hurt"].as_array_mut()? {
        collider["states"] = json!(open);
    }
    Some(())
}

fn tight_windows(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attack = any_attack(host, dice, |index| host.monster.attacks[index].target != Target::Global)?;
    let parry_ms = dice.roll(5..=35);
    file["attacks"][attack]["qte"] = json!({ "parry_window_ms": parry_ms, "dodge_window_ms": parry_ms * 2 });
    Some(())
}

fn many_blows(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let attack = &host.monster.attacks[any_attack(host, dice, |_| true)?];
    let steps = vec![json!({ "attack": attack.id }); dice.roll(6..=12) as usize];
    push(&mut file["movesets"], json!({ "id": "planted", "steps": steps }));
    file["brain"] = json!({ "cycle": ["planted", file["movesets"][0]["id"]] });
    Some(())
}

fn one_shot(file: &mut Value, host: &Host, dice: &mut Dice) -> Option<()> {
    let roll = dice.roll(200..=300) * host.monster.stats.tier?;
    let stats = json!({ "damage_min": roll - 20, "damage_max": roll });
    push(
        &mut file["phases"],
        json!({ "id": "planted", "enrage": true, "trigger": { "hp_pct_below": 10 }, "stats": stats }),
    );
    Some(())
}
