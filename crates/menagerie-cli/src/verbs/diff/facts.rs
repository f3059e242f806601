//! A monster as a flat list of named values, written and measured, for comparing.

use std::hash::{DefaultHasher, Hash, Hasher};

use menagerie_balance::{Bundle, Likeness, lint};
use monster_audit::{Audit, Cost, reach};
use monster_runtime::MonsterRuntime;
use serde::Serialize;
use serde_json::{Value, json};

use crate::disk::{self, Disk};
use crate::failure::Failure;
use crate::input::Input;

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
    /// Such as `attacks.rake.startup_ms`.
    pub what: String,
    pub value: Value,
    pub fixture: Option<String>,
}

pub fn of(input: &Input, bundle: &Bundle) -> Result<Vec<Fact>, Failure> {
    let (monster, mut facts) = (&input.loaded.definition, Vec::new());
    flatten(&monster.to_value(), &mut Vec::new(), &mut facts);
    let mut add = |section, what: String, value: Value, fixture: Option<String>| {
        facts.push(Fact { section, what, value, fixture })
    };
    // The last phase whose trigger holds is in force, and a monster with no brain plays its movesets in turn.
    let phases: Vec<_> = monster.phases.iter().map(|phase| &phase.id).collect();
    if phases.len() > 1 {
        add(Section::Balance, "order of phases".to_owned(), json!(phases), None);
    }
    if monster.brain.is_none() {
        let movesets: Vec<_> = monster.movesets.iter().map(|moveset| &moveset.id).collect();
        add(Section::Timing, "order of movesets".to_owned(), json!(movesets), None);
    }
    if let Some(model) = input.model_path() {
        add(Section::Other, "hash of the model's files".to_owned(), json!(hash_of_model(&model)?), None);
    }
    for attack in &monster.attacks {
        let (id, metres) = (&attack.id, reach(monster, attack).map(|it| (f64::from(it) * 100.0).round() / 100.0));
        add(
            Section::Reach,
            format!("attacks.{id} reaches (m)"),
            json!(metres),
            Some(format!("attack.{id}.active.mid")),
        );
        let top = monster.stats.damage_max.map(|roll| attack.scaling_factor.of(roll as i32));
        add(Section::Balance, format!("attacks.{id} top hit before armour"), json!(top), None);
    }
    let balance = lint(monster, &input.loaded.origin, bundle, &Likeness::default());
    add(Section::Balance, "top hit on the reference hero".to_owned(), json!(balance.max_hit()), None);
    add(Section::Balance, "turns to kill".to_owned(), json!(balance.turns_to_kill()), None);
    for findings in balance.findings.chunk_by(|a, b| a.code == b.code) {
        add(Section::Balance, format!("{} findings", findings[0].code), json!(findings.len()), None);
    }
    let runtime = MonsterRuntime::new(monster.clone().into());
    for id in monster.movesets.iter().map(|moveset| &moveset.id) {
        let length_ms = runtime.timeline(id.as_str())?.duration_ms();
        add(
            Section::Timing,
            format!("movesets.{id} lasts (ms)"),
            json!(length_ms),
            Some(format!("moveset.{id}.0.start")),
        );
    }
    let rig = input.rig(monster)?;
    let Cost { triangles: [near, mid, far], draw_calls, textures, glows } = Cost::of(&rig);
    let costs = [
        ("near triangles", near),
        ("mid triangles", mid),
        ("far triangles", far),
        ("draw calls", draw_calls),
        ("textures", textures),
        ("glows", glows),
    ];
    costs
        .into_iter()
        .for_each(|(what, value)| add(Section::Cost, what.to_owned(), json!(value), Some("state.idle.mid".to_owned())));
    let model = input.model()?;
    let report = Audit::new(monster, &input.loaded.origin, model.as_ref(), Some((monster, &rig))).finish();
    add(Section::Conformance, "verdict".to_owned(), json!(report.verdict), None);
    for findings in report.findings.chunk_by(|a, b| a.code == b.code) {
        let fixture = findings[0].shot.as_ref().map(|shot| shot.fixture.clone());
        add(Section::Conformance, format!("{} findings", findings[0].code), json!(findings.len()), fixture);
    }
    Ok(facts)
}

/// Of the model and its side files, any of which may change under the same name.
fn hash_of_model(path: &str) -> Result<String, Failure> {
    let disk = Disk::default();
    disk.gltf(path, monster_gltf::import)?;
    let mut hasher = DefaultHasher::new();
    for file in disk.into_paths() {
        disk::peek(&file).ok().hash(&mut hasher);
    }
    Ok(format!("{:06x}", hasher.finish() >> 40))
}

/// Lists whose items have IDs are compared by ID, so that reordering them changes no item.
fn flatten(value: &Value, path: &mut Vec<String>, facts: &mut Vec<Fact>) {
    let mut children: Vec<(String, &Value)> = match value {
        Value::Object(members) => {
            members.iter().filter(|it| it.0 != "id" || path.is_empty()).map(|(key, it)| (key.clone(), it)).collect()
        }
        Value::Array(items) if items.iter().all(|it| it.is_object()) => {
            let name =
                |index: usize, item: &Value| item["id"].as_str().map_or_else(|| index.to_string(), str::to_owned);
            items.iter().enumerate().map(|(index, item)| (name(index, item), item)).collect()
        }
        _ if path == &["$schema"] => return,
        _ => return facts.push(fact(path, value)),
    };
    // Most shapes have no ID, and one put in at the top would list all the rest as changed.
    if path == &["body", "shapes"] {
        let nameless: Vec<&Value> =
            children.extract_if(.., |(_, shape)| shape["id"].is_null()).map(|it| it.1).collect();
        let mut hasher = DefaultHasher::new();
        json!(nameless).to_string().hash(&mut hasher);
        facts.push(fact(path, &json!(format!("{} with no ID ({:06x})", nameless.len(), hasher.finish() >> 40))));
    }
    for (name, child) in children {
        path.push(name);
        flatten(child, path, facts);
        path.pop();
    }
}

fn fact(path: &[String], value: &Value) -> Fact {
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
        ["colliders" | "locomotion", ..] => (Section::Reach, Some("state.idle.mid".to_owned())),
        ["budgets", ..] => (Section::Cost, None),
        ["stats" | "affinities" | "loot" | "brain" | "behavior" | "phases" | "role", ..] => (Section::Balance, None),
        ["exceptions", ..] => (Section::Conformance, None),
        _ => (Section::Other, None),
    };
    Fact { section, what: path.join("."), value: value.clone(), fixture }
}
