//! Turns a monster into a flat list of named values for `diff` to compare: what its file says, and what is measured.

use std::hash::{DefaultHasher, Hash, Hasher};

use menagerie_balance::{Bundle, Likeness, lint};
use monster_audit::{Audit, Cost, reach};
use monster_definition::MonsterDefinition;
use monster_rig::MonsterRig;
use monster_runtime::MonsterRuntime;
use serde::Serialize;
use serde_json::{Value, json};

use crate::disk::{self, Disk};
use crate::failure::Failure;
use crate::input::Input;

/// The fixture that shows a monster standing still.
const IDLE_FIXTURE: &str = "state.idle.mid";

/// The groups in which changes are printed, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Timing,
    Reach,
    Cost,
    Balance,
    Conformance,
    Other,
}

pub struct Fact {
    pub section: Section,
    /// The name by which the two sides are matched, such as `attacks.rake.startup_ms`.
    pub what: String,
    pub value: Value,
    /// The fixture at which a change would be seen, if there is one.
    pub fixture: Option<String>,
}

impl Fact {
    fn new(section: Section, what: impl Into<String>, value: impl Serialize) -> Self {
        Self { section, what: what.into(), value: json!(value), fixture: None }
    }

    fn seen_at(self, fixture: impl Into<String>) -> Self {
        Self { fixture: Some(fixture.into()), ..self }
    }
}

pub fn collect(input: &Input, bundle: &Bundle) -> Result<Vec<Fact>, Failure> {
    let monster = &input.loaded.definition;
    let mut facts = Vec::new();
    add_written(&monster.to_value(), &mut Vec::new(), &mut facts);
    add_orders(monster, &mut facts);
    if let Some(model) = input.model_path() {
        facts.push(Fact::new(Section::Other, "hash of the model's files", hash_of_model(&model)?));
    }
    add_attacks(monster, &mut facts);
    add_balance(input, bundle, &mut facts);
    add_moveset_lengths(monster, &mut facts)?;
    let rig = input.rig()?;
    add_costs(&rig, &mut facts);
    add_conformance(input, &rig, &mut facts)?;
    Ok(facts)
}

/// Adds a fact for each value under `path`. The items of a list are named by their IDs where they have any, so that
/// reordering them changes no item.
fn add_written(value: &Value, path: &mut Vec<String>, facts: &mut Vec<Fact>) {
    let mut children: Vec<(String, &Value)> = Vec::new();
    match value {
        Value::Object(members) => {
            // An item's ID is in its path already.
            let members = members.iter().filter(|(key, _)| *key != "id" || path.is_empty());
            children.extend(members.map(|(key, member)| (key.clone(), member)));
        }
        Value::Array(items) if items.iter().all(Value::is_object) => {
            for (index, item) in items.iter().enumerate() {
                let name = item["id"].as_str().map_or_else(|| index.to_string(), str::to_owned);
                children.push((name, item));
            }
        }
        _ if path == &["$schema"] => return,
        _ => return facts.push(written_fact(path, value)),
    }
    // Most shapes have no ID, and one put in at the top would list all the rest as changed. So they are one fact.
    if path == &["body", "shapes"] {
        let nameless = children.extract_if(.., |(_, shape)| shape["id"].is_null());
        let nameless: Vec<&Value> = nameless.map(|(_, shape)| shape).collect();
        let mut hasher = DefaultHasher::new();
        json!(nameless).to_string().hash(&mut hasher);
        facts.push(written_fact(path, &json!(format!("{} with no ID ({})", nameless.len(), short_hash(&hasher)))));
    }
    for (name, child) in children {
        path.push(name);
        add_written(child, path, facts);
        path.pop();
    }
}

/// Order matters in two lists: the last phase whose trigger holds is in force, and a monster with no brain plays its
/// movesets in turn.
fn add_orders(monster: &MonsterDefinition, facts: &mut Vec<Fact>) {
    let phases: Vec<_> = monster.phases.iter().map(|phase| &phase.id).collect();
    if phases.len() > 1 {
        facts.push(Fact::new(Section::Balance, "order of phases", phases));
    }
    if monster.brain.is_none() {
        let movesets: Vec<_> = monster.movesets.iter().map(|moveset| &moveset.id).collect();
        facts.push(Fact::new(Section::Timing, "order of movesets", movesets));
    }
}

fn add_attacks(monster: &MonsterDefinition, facts: &mut Vec<Fact>) {
    for attack in &monster.attacks {
        let id = &attack.id;
        let metres = reach(monster, attack).map(|metres| (f64::from(metres) * 100.0).round() / 100.0);
        let reaches = Fact::new(Section::Reach, format!("attacks.{id} reaches (m)"), metres);
        facts.push(reaches.seen_at(format!("attack.{id}.active.mid")));
        let top_hit = monster.stats.damage_max.map(|roll| attack.scaling_factor.of(roll as i32));
        facts.push(Fact::new(Section::Balance, format!("attacks.{id} top hit before armour"), top_hit));
    }
}

fn add_balance(input: &Input, bundle: &Bundle, facts: &mut Vec<Fact>) {
    let report = lint(&input.loaded.definition, &input.loaded.origin, bundle, &Likeness::default());
    facts.push(Fact::new(Section::Balance, "top hit on the reference hero", report.max_hit()));
    facts.push(Fact::new(Section::Balance, "turns to kill", report.turns_to_kill()));
    for findings in report.findings.chunk_by(|first, second| first.code == second.code) {
        facts.push(Fact::new(Section::Balance, format!("{} findings", findings[0].code), findings.len()));
    }
}

fn add_moveset_lengths(monster: &MonsterDefinition, facts: &mut Vec<Fact>) -> Result<(), Failure> {
    let runtime = MonsterRuntime::new(monster.clone().into());
    for id in monster.movesets.iter().map(|moveset| &moveset.id) {
        let length_ms = runtime.timeline(id.as_str())?.duration_ms();
        let lasts = Fact::new(Section::Timing, format!("movesets.{id} lasts (ms)"), length_ms);
        facts.push(lasts.seen_at(format!("moveset.{id}.0.start")));
    }
    Ok(())
}

fn add_costs(rig: &MonsterRig, facts: &mut Vec<Fact>) {
    let Cost { triangles: [near, mid, far], draw_calls, textures, glows } = Cost::of(rig);
    for (what, count) in [
        ("near triangles", near),
        ("mid triangles", mid),
        ("far triangles", far),
        ("draw calls", draw_calls),
        ("textures", textures),
        ("glows", glows),
    ] {
        facts.push(Fact::new(Section::Cost, what, count).seen_at(IDLE_FIXTURE));
    }
}

fn add_conformance(input: &Input, rig: &MonsterRig, facts: &mut Vec<Fact>) -> Result<(), Failure> {
    let monster = &input.loaded.definition;
    let model = input.model()?;
    let report = Audit::new(monster, &input.loaded.origin, model.as_ref(), Some((monster, rig))).finish();
    facts.push(Fact::new(Section::Conformance, "verdict", report.verdict));
    for findings in report.findings.chunk_by(|first, second| first.code == second.code) {
        let count = Fact::new(Section::Conformance, format!("{} findings", findings[0].code), findings.len());
        let fixture = findings[0].shot.as_ref().map(|shot| shot.fixture.clone());
        facts.push(Fact { fixture, ..count });
    }
    Ok(())
}

/// Hashes the model and its side files, any of which may change under the same name.
fn hash_of_model(path: &str) -> Result<String, Failure> {
    let disk = Disk::default();
    disk.gltf(path, monster_gltf::import)?;
    let mut hasher = DefaultHasher::new();
    for file in disk.into_paths() {
        disk::peek(&file).ok().hash(&mut hasher);
    }
    Ok(short_hash(&hasher))
}

/// The first six of a hash's sixteen hexadecimal digits.
fn short_hash(hasher: &DefaultHasher) -> String {
    format!("{:06x}", hasher.finish() >> 40)
}

/// Puts the value at a path of keys in the file into its section, with the fixture that shows it.
fn written_fact(path: &[String], value: &Value) -> Fact {
    let words: Vec<&str> = path.iter().map(String::as_str).collect();
    let (section, fixture) = match words[..] {
        [list @ ("attacks" | "actions"), id, key, ..] => {
            let at = |point: &str| Some(format!("{}.{id}.{point}", list.trim_end_matches('s')));
            match key {
                "startup_ms" => (Section::Timing, at("startup.end")),
                "active_ms" => (Section::Timing, at("active.end")),
                "recovery_ms" => (Section::Timing, at("recovery.end")),
                "cooldown_ms" | "interruptible" | "facing" | "cancel" | "qte" => (Section::Timing, None),
                "range" | "contact" | "lunge" => (Section::Reach, at("active.mid")),
                _ => (Section::Balance, None),
            }
        }
        ["movesets" | "reactions", ..] => (Section::Timing, None),
        ["colliders" | "locomotion", ..] => (Section::Reach, Some(IDLE_FIXTURE.to_owned())),
        ["budgets", ..] => (Section::Cost, None),
        ["stats" | "affinities" | "loot" | "brain" | "behavior" | "phases" | "role", ..] => (Section::Balance, None),
        ["exceptions", ..] => (Section::Conformance, None),
        _ => (Section::Other, None),
    };
    Fact { section, what: path.join("."), value: value.clone(), fixture }
}
