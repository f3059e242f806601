//! Lints a monster by Descent's rules. Each module raises the codes of one subject, and this one makes the report.
//!
//! To add a check, give it a [`Code`], and push a `Fault` for it from the `check` function of its subject's module.

mod hits;
mod kit;
mod likeness;
mod loot;
mod pace;
mod phases;
mod search;
mod spawns;
mod toughness;

pub use likeness::Likeness;
use monster_definition::{Factor, KeyPath, Location, MonsterDefinition, Origin, Role, Segment};
use serde_json::Value;

use crate::figures::forms;
use crate::{Bundle, Code, Figures, Finding, Fix, Report, Severity, Table};

/// At most this many findings of one code are reported for one monster.
const MOST_OF_A_CODE: usize = 20;

/// Judges a monster against the reference hero of its tier. `others` holds the monsters that it should differ from.
pub fn lint(monster: &MonsterDefinition, origin: &Origin, bundle: &Bundle, others: &Likeness) -> Report {
    let id = monster.id.to_string();
    if monster.role == Role::Hero {
        return Report { notes: vec!["A hero is not judged.".to_owned()], ..Report::unjudged(id, Vec::new()) };
    }
    let table = &bundle.table;
    let forms = forms(monster);
    let mut faults = unrated(monster, table);
    let tier = if faults.is_empty() { monster.stats.tier.and_then(|tier| table.tier(tier)) } else { None };
    let figures = tier.map(|tier| Figures::new(monster, tier, table));
    if let Some(figures) = &figures {
        hits::check(monster, figures, &mut faults);
        toughness::check(monster, figures, table, &mut faults);
        faults.extend(phases::early_enrage(monster, figures));
    }
    let waves = spawns::check(monster, figures.as_ref(), bundle, &mut faults);
    kit::check(monster, &forms, &mut faults);
    loot::check(monster, tier, bundle, &mut faults);
    pace::check(monster, &forms, &mut faults);
    phases::check(monster, &forms, &mut faults);
    faults.extend(others.check(monster));

    faults.sort_by_key(|fault| fault.code);
    faults.dedup_by(|a, b| a.code == b.code && a.key == b.key && a.summary == b.summary);
    let mut findings = Vec::new();
    let mut notes = notes_on_exceptions(monster, &faults);
    for same_code in faults.chunk_by(|a, b| a.code == b.code) {
        findings.extend(same_code.iter().take(MOST_OF_A_CODE).map(|fault| fault.to_finding(monster, origin)));
        if same_code.len() > MOST_OF_A_CODE {
            notes.push(format!("{} more of {} are not shown.", same_code.len() - MOST_OF_A_CODE, same_code[0].code));
        }
    }
    notes.extend(phases::notes_on_unused_health(monster, &forms));
    Report { id, figures, findings, notes, waves }
}

/// What a check finds, before it is placed in a file and weighed against exceptions. See [`Finding`] for its fields.
struct Fault {
    code: Code,
    /// The value at fault.
    key: KeyPath,
    summary: String,
    arithmetic: String,
    /// Each is a key, and a value for it that would be enough to mend the fault.
    fixes: Vec<(KeyPath, Value)>,
    /// Where the fault is, if that is in a zone's file and not in the monster's.
    place_in_zone: Option<Location>,
}

impl Fault {
    fn new(code: Code, key: &KeyPath, summary: String, arithmetic: String) -> Self {
        Self { code, key: key.clone(), summary, arithmetic, fixes: Vec::new(), place_in_zone: None }
    }

    /// Adds a fix: the nearest value that passes, for the key that is at fault.
    fn fixed_by(mut self, value: impl Into<Value>) -> Self {
        self.fixes.push((self.key.clone(), value.into()));
        self
    }

    /// Adds a fix at any key, if a value that passes was found for it.
    fn fixed_at(mut self, key: &KeyPath, value: Option<impl Into<Value>>) -> Self {
        if let Some(value) = value {
            self.fixes.push((key.clone(), value.into()));
        }
        self
    }

    fn to_finding(&self, monster: &MonsterDefinition, origin: &Origin) -> Finding {
        let exception = match self.code.severity() {
            Severity::Warning => monster.exceptions.iter().find(|written| written.code.as_str() == self.code.as_str()),
            Severity::Error => None,
        };
        let to_fix = |(key, value): &(KeyPath, Value)| Fix {
            key: key.clone(),
            label: label(key, monster),
            value: value.clone(),
        };
        Finding {
            code: self.code,
            summary: self.summary.clone(),
            arithmetic: self.arithmetic.clone(),
            fixes: self.fixes.iter().map(to_fix).collect(),
            place: self.place_in_zone.clone().unwrap_or_else(|| self.place_in_monster(origin)),
            exception: exception.map(|exception| exception.reason.clone()),
        }
    }

    /// An inherited value is often at fault only because of one in the author's own file, so such a one is preferred.
    fn place_in_monster(&self, origin: &Origin) -> Location {
        let keys = std::iter::once(&self.key).chain(self.fixes.iter().map(|(key, _)| key));
        let in_own_file = keys.map(|key| origin.locate(key)).find(|place| place.file == origin.file_name());
        in_own_file.unwrap_or_else(|| origin.locate(&self.key))
    }
}

/// Returns a number as an author would write it: a whole number has no ".0".
fn number_to_json(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

fn factor_to_json(value: Factor) -> Value {
    number_to_json(value.into())
}

/// Checks `unrated`: a monster can be judged only if it has health, damage, and a tier that is in the table.
fn unrated(monster: &MonsterDefinition, table: &Table) -> Vec<Fault> {
    let stats = &monster.stats;
    let fault = |name: &str, summary: String, nearest: u32| {
        Fault::new(Code::Unrated, &KeyPath::root("stats").key(name), summary, String::new()).fixed_by(nearest)
    };
    let first_row = &table.tiers[0];
    let row = stats.tier.and_then(|tier| table.tier(tier)).unwrap_or(first_row);
    let mut faults = Vec::new();
    for (name, stated, suggested) in [
        ("tier", stats.tier, first_row.tier),
        ("max_health", stats.max_health, row.monster_hp.low()),
        ("damage_max", stats.damage_max.or(stats.damage_min), row.def + row.top_hit().low()),
    ] {
        if stated.is_none() {
            faults.push(fault(name, format!("it states no {name}, so it cannot be judged"), suggested));
        }
    }
    if let Some(tier) = stats.tier
        && table.tier(tier).is_none()
    {
        let summary =
            format!("the reference table has no tier {tier}; lower the tier, or add a row to a table of your own");
        let nearest = table.tiers.iter().min_by_key(|row| row.tier.abs_diff(tier)).unwrap_or(first_row);
        faults.push(fault("tier", summary, nearest.tier));
    }
    faults
}

/// Writes a key with an ID in place of its index, since an index in the resolved definition need not be the one in the
/// author's file.
fn label(key: &KeyPath, monster: &MonsterDefinition) -> String {
    let KeyPath(segments) = key;
    let [Segment::Key(list), Segment::Index(index), rest @ ..] = &segments[..] else { return key.to_string() };
    let id = match list.as_str() {
        "attacks" => Some(monster.attacks[*index].id.as_str()),
        "phases" => monster.phases[*index].id.as_ref().map(|id| id.as_str()),
        _ => None,
    };
    match id {
        Some(id) => format!("{list}.{id}.{}", KeyPath(rest.to_vec())),
        None => key.to_string(),
    }
}

/// Returns a note on each exception for one of the linter's codes that is not needed or does not work.
fn notes_on_exceptions(monster: &MonsterDefinition, faults: &[Fault]) -> Vec<String> {
    let mut notes = Vec::new();
    for &code in Code::ALL {
        if !monster.exceptions.iter().any(|exception| exception.code.as_str() == code.as_str()) {
            continue;
        }
        if !faults.iter().any(|fault| fault.code == code) {
            notes.push(format!("The exception for {code} is not needed: nothing raises it."));
        } else if code.severity() == Severity::Error {
            notes.push(format!("No exception excuses {code}: it is an error."));
        }
    }
    notes
}
