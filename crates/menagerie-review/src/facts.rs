//! Turns a version into a flat list of named values to compare: what its file says, and what is measured.

use std::hash::Hasher;

use fnv::FnvHasher;
use monster_audit::{Code, Cost, reach};
use monster_definition::{MonsterDefinition, Moveset, Step};
use monster_rig::MonsterRig;
use monster_runtime::MonsterRuntime;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Fights, Section, Version};

/// The fixture that shows a monster standing still.
pub const IDLE_FIXTURE: &str = "state.idle.mid";
pub const VERDICT: &str = "verdict";
pub const FIGHTS_WON: &str = "fights won by average players (%)";
pub const HEALTH_LOST: &str = "health that they lose in a fight (%)";
/// The count of a code's findings is named by the code and then this.
pub const FINDINGS: &str = " findings";

pub struct Fact {
    pub section: Section,
    /// The name by which the two sides are matched, such as `attacks.rake.startup_ms`.
    pub what: String,
    pub value: Value,
    /// The fixture at which a change would be seen, if there is one, and the boss phase.
    pub fixture: Option<String>,
    pub boss_phase: usize,
}

impl Fact {
    fn new(section: Section, what: impl Into<String>, value: impl Serialize) -> Self {
        Self { section, what: what.into(), value: json!(value), fixture: None, boss_phase: 0 }
    }

    fn seen_at(self, fixture: impl Into<String>) -> Self {
        Self { fixture: Some(fixture.into()), ..self }
    }
}

pub fn collect(
    version: &Version<'_>,
    conformance: &monster_audit::Report,
    balance: &menagerie_balance::Report,
    fights: Option<Fights>,
) -> Vec<Fact> {
    let monster = &version.loaded.definition;
    let mut facts = Vec::new();
    add_written(monster, &monster.to_value(), &mut Vec::new(), &mut facts);
    add_orders(monster, &mut facts);
    if let Some(hash) = version.model_hash {
        facts.push(Fact::new(Section::Other, "hash of the model's files", short_hash(hash)).seen_at(IDLE_FIXTURE));
    }
    add_attacks(monster, &mut facts);
    add_balance(balance, fights, &mut facts);
    add_movesets(monster, &mut facts);
    add_costs(&version.rig, &mut facts);
    add_conformance(conformance, &mut facts);
    facts
}

/// Adds a fact for each value under `path`. The items of a list are named by their IDs where they have any, so that
/// reordering them changes no item.
fn add_written(monster: &MonsterDefinition, value: &Value, path: &mut Vec<String>, facts: &mut Vec<Fact>) {
    let mut children: Vec<(String, &Value)> = Vec::new();
    match value {
        // One step put in at the top would list all the rest as changed, so `add_movesets` makes one fact of them.
        _ if matches!(&path[..], [list, _, key] if list == "movesets" && key == "steps") => return,
        // A summoned monster of the author's own is reviewed as its own file, so here it is one fact.
        _ if matches!(&path[..], [_, _, list, _, key] if list == "summons" && key == "definition") => {
            let mut hasher = FnvHasher::default();
            hasher.write(value.to_string().as_bytes());
            return facts.push(written_fact(monster, path, &json!(short_hash(hasher.finish()))));
        }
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
        _ => return facts.push(written_fact(monster, path, value)),
    }
    // Most shapes have no ID, and one put in at the top would list all the rest as changed. So they are one fact.
    if path == &["body", "shapes"] {
        let nameless = children.extract_if(.., |(_, shape)| shape["id"].is_null());
        let nameless: Vec<&Value> = nameless.map(|(_, shape)| shape).collect();
        let mut hasher = FnvHasher::default();
        hasher.write(json!(nameless).to_string().as_bytes());
        let summary = format!("{} with no ID ({})", nameless.len(), short_hash(hasher.finish()));
        facts.push(written_fact(monster, path, &json!(summary)));
    }
    for (name, child) in children {
        path.push(name);
        add_written(monster, child, path, facts);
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
        let lingering: u32 = monster.statuses_named(&attack.inflicts).map(|status| status.damage * status.turns).sum();
        if lingering > 0 {
            facts.push(Fact::new(Section::Balance, format!("attacks.{id} damage by its statuses"), lingering));
        }
    }
}

fn add_balance(report: &menagerie_balance::Report, fights: Option<Fights>, facts: &mut Vec<Fact>) {
    if let Some(fights) = fights {
        facts.push(Fact::new(Section::Balance, FIGHTS_WON, fights.percent_won));
        facts.push(Fact::new(Section::Balance, HEALTH_LOST, fights.percent_of_health_lost));
    }
    facts.push(Fact::new(Section::Balance, "top hit on the reference hero", report.max_hit()));
    facts.push(Fact::new(Section::Balance, "turns to kill", report.turns_to_kill()));
    for findings in report.findings.chunk_by(|first, second| first.code == second.code) {
        facts.push(Fact::new(Section::Balance, format!("{}{FINDINGS}", findings[0].code), findings.len()));
    }
}

fn add_movesets(monster: &MonsterDefinition, facts: &mut Vec<Fact>) {
    let runtime = MonsterRuntime::new(monster.clone().into());
    for Moveset { id, steps, .. } in &monster.movesets {
        let start = format!("moveset.{id}.0.start");
        facts.push(Fact::new(Section::Timing, format!("movesets.{id}.steps"), steps_in_words(steps)).seen_at(&start));
        let length_ms = runtime.timeline(id.as_str()).ok().map(|timeline| timeline.duration_ms());
        facts.push(Fact::new(Section::Timing, format!("movesets.{id} lasts (ms)"), length_ms).seen_at(start));
    }
}

/// Writes steps on one line, such as "pursue 1200 ms, rake x2, pounce +150 ms".
fn steps_in_words(steps: &[Step]) -> String {
    let runs = steps.chunk_by(|first, second| first == second).map(|run| {
        let Step { intent, duration_ms, attack, recovery_extra_ms, action } = &run[0];
        let words = [
            intent.map(|intent| intent.to_string()),
            attack.as_ref().or(action.as_ref()).map(ToString::to_string),
            duration_ms.map(|ms| format!("{ms} ms")),
            recovery_extra_ms.map(|ms| format!("{ms:+} ms")),
            (run.len() > 1).then(|| format!("x{}", run.len())),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    });
    runs.collect::<Vec<_>>().join(", ")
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

fn add_conformance(report: &monster_audit::Report, facts: &mut Vec<Fact>) {
    facts.push(Fact::new(Section::Conformance, VERDICT, report.verdict));
    for code in Code::ALL {
        let mut findings = report.findings.iter().filter(|finding| finding.code == *code);
        let Some(first) = findings.next() else { continue };
        let count = Fact::new(Section::Conformance, format!("{code}{FINDINGS}"), 1 + findings.count());
        facts.push(match &first.shot {
            Some(shot) => Fact { boss_phase: shot.boss_phase, ..count.seen_at(&shot.fixture) },
            None => count,
        });
    }
}

/// The first six of a hash's sixteen hexadecimal digits.
fn short_hash(hash: u64) -> String {
    format!("{:06x}", hash >> 40)
}

/// Puts the value at a path of keys in the file into its section, with the fixture that shows it.
fn written_fact(monster: &MonsterDefinition, path: &[String], value: &Value) -> Fact {
    let words: Vec<&str> = path.iter().map(String::as_str).collect();
    let idle = || Some(IDLE_FIXTURE.to_owned());
    let mut boss_phase = 0;
    let (section, fixture) = match words[..] {
        ["phases", name, "form", ..] => {
            let by_id = monster.phases.iter().position(|phase| phase.id.as_ref().is_some_and(|id| id.as_str() == name));
            boss_phase = by_id.or(name.parse().ok()).map_or(0, |index| index + 1);
            (Section::Other, idle())
        }
        ["body", "moves", id, "effect", ..] => {
            let is_attack = monster.attacks.iter().any(|attack| attack.id.as_str() == id);
            (Section::Other, Some(format!("{}.{id}.active.mid", if is_attack { "attack" } else { "action" })))
        }
        ["body", "poses" | "states" | "moves" | "stance" | "waves", ..] => (Section::Pose, None),
        ["body", "voice", ..] => (Section::Other, None),
        ["body", ..] => (Section::Other, idle()),
        [list @ ("attacks" | "actions"), id, key, ..] => {
            let at = |point: &str| Some(format!("{}.{id}.{point}", list.trim_end_matches('s')));
            match key {
                "startup_ms" => (Section::Timing, at("startup.end")),
                "active_ms" => (Section::Timing, at("active.end")),
                "recovery_ms" => (Section::Timing, at("recovery.end")),
                "cooldown_ms" | "interruptible" | "facing" | "cancel" | "qte" => (Section::Timing, None),
                "hazard" => (Section::Reach, at("recovery.mid")),
                "range" | "contact" | "lunge" | "hurt" => (Section::Reach, at("active.mid")),
                _ => (Section::Balance, None),
            }
        }
        ["movesets" | "reactions", ..] => (Section::Timing, None),
        ["colliders" | "locomotion", ..] => (Section::Reach, idle()),
        ["budgets", ..] => (Section::Cost, None),
        ["stats" | "affinities" | "statuses" | "breakable" | "loot" | "brain" | "behavior" | "phases" | "role", ..] => {
            (Section::Balance, None)
        }
        ["exceptions", ..] => (Section::Conformance, None),
        _ => (Section::Other, None),
    };
    Fact { section, what: path.join("."), value: value.clone(), fixture, boss_phase }
}
