//! Lints a monster by Descent's rules. Each module raises the codes of one subject, and this one makes the report.
//!
//! To add a check, give it a [`Code`], and push a `Fault` for it from the `check` function of its subject's module.

mod hits;
mod kit;
mod likeness;
mod loot;
mod mechanics;
mod pace;
mod phases;
mod search;
mod spawns;
mod toughness;
mod turns;
mod zone;

pub use zone::lint_zone;

pub use likeness::Likeness;
use monster_definition::{Excess, Factor, KeyPath, Location, MonsterDefinition, Origin, Raised, Role, Segment};
use serde_json::Value;

use crate::figures::forms;
use crate::{Bundle, Code, Figures, Finding, Fix, Report, Table};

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
        turns::check(monster, figures, &mut faults);
        faults.extend(phases::early_enrage(monster, figures));
    }
    let waves = spawns::check(monster, figures.as_ref(), bundle, &mut faults);
    kit::check(monster, &forms, &mut faults);
    loot::check(monster, tier, bundle, &mut faults);
    mechanics::check(monster, &mut faults);
    pace::check(monster, &forms, &mut faults);
    phases::check(monster, &forms, &mut faults);
    faults.extend(others.check(monster));

    faults.sort_by_key(|fault| fault.code);
    faults.dedup_by(|a, b| a.code == b.code && a.key == b.key && a.summary == b.summary);
    let mut all: Vec<Finding> = faults.iter().map(|fault| fault.to_finding(monster, origin)).collect();
    // Excused findings go last, so that they cannot crowd out one that is not.
    all.sort_by_key(|finding| (finding.code, finding.exception.is_some()));
    let mut findings = Vec::new();
    let mut notes = notes_on_exceptions(monster, &all);
    for same_code in all.chunk_by(|a, b| a.code == b.code) {
        findings.extend(same_code.iter().take(MOST_OF_A_CODE).cloned());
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
    /// What an exception calls it, if not by its `key`.
    subject: Option<String>,
    /// Other values that bear on it, though no change to one of them alone would mend it.
    causes: Vec<KeyPath>,
    excess: Option<Excess>,
    summary: String,
    arithmetic: String,
    /// Each is a key, and a value for it that would be enough to mend the fault.
    fixes: Vec<(KeyPath, Value)>,
    /// Where the fault is, if that is in a zone's file and not in the monster's.
    place_in_zone: Option<Location>,
}

impl Fault {
    fn new(code: Code, key: &KeyPath, summary: String, arithmetic: String) -> Self {
        Self {
            code,
            key: key.clone(),
            causes: Vec::new(),
            subject: None,
            excess: None,
            summary,
            arithmetic,
            fixes: Vec::new(),
            place_in_zone: None,
        }
    }

    fn about(self, subject: &str) -> Self {
        Self { subject: Some(subject.to_owned()), ..self }
    }

    /// Adds the figure that is at fault and the limit that it passes, by which an exception can be narrowed.
    fn measuring<T: Into<f64>>(self, measured: T, limit: T) -> Self {
        let to_hundredths = |value: T| (value.into() * 100.0).round() / 100.0;
        Self { excess: Some(Excess { measured: to_hundredths(measured), limit: to_hundredths(limit) }), ..self }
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
        let subject = self.subject.clone().unwrap_or_else(|| monster.label(&self.key));
        let raised = Raised { code: self.code.as_str(), subject: &subject, excess: self.excess };
        let exception =
            monster.exceptions.iter().find(|written| written.covers(raised) && self.code.yields_to(written));
        let to_fix =
            |(key, value): &(KeyPath, Value)| Fix { key: key.clone(), label: monster.label(key), value: value.clone() };
        Finding {
            code: self.code,
            subject,
            excess: self.excess,
            summary: self.summary.clone(),
            arithmetic: self.arithmetic.clone(),
            fixes: self.fixes.iter().map(to_fix).collect(),
            fixture: self.fixture(monster),
            place: self.place_in_zone.clone().unwrap_or_else(|| self.place_in_monster(origin)),
            exception: exception.map(|exception| exception.reason.clone()),
        }
    }

    fn fixture(&self, monster: &MonsterDefinition) -> Option<String> {
        let KeyPath(segments) = &self.key;
        let [Segment::Key(list), Segment::Index(index), ..] = &segments[..] else { return None };
        match list.as_str() {
            "attacks" => Some(format!("attack.{}.active.mid", monster.attacks.get(*index)?.id)),
            "movesets" => Some(format!("moveset.{}.0.start", monster.movesets.get(*index)?.id)),
            _ => None,
        }
    }

    /// An inherited value is often at fault only because of one in the author's own file, so such a one is preferred.
    fn place_in_monster(&self, origin: &Origin) -> Location {
        let keys = std::iter::once(&self.key).chain(self.fixes.iter().map(|(key, _)| key)).chain(&self.causes);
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

/// Returns a note on each exception for one of the linter's codes that is not needed or does not work.
fn notes_on_exceptions(monster: &MonsterDefinition, findings: &[Finding]) -> Vec<String> {
    let raised: Vec<Raised<'_>> = findings.iter().map(Finding::raised).collect();
    let mut notes = Vec::new();
    for exception in &monster.exceptions {
        let Some(&code) = Code::ALL.iter().find(|code| code.as_str() == exception.code.as_str()) else { continue };
        if let Some(why) = exception.why_unused(&raised) {
            notes.push(why);
        } else if !code.yields_to(exception) && code.is_cruelty() {
            notes.push(format!("An exception excuses {code} only if it has both \"only\" and \"up_to\"."));
        } else if !code.yields_to(exception) {
            notes.push(format!("No exception excuses {code}: it is an error."));
        }
    }
    notes
}
