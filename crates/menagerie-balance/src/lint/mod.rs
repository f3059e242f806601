//! The linter. Each module raises the codes of one subject.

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
use crate::{Bundle, Code, Figures, Finding, Fix, Report, Severity};

/// Findings of one code that are reported for one monster.
const MOST_OF_A_CODE: usize = 20;

/// A finding that has no place in a file yet.
struct Fault {
    code: Code,
    key: KeyPath,
    summary: String,
    arithmetic: String,
    fixes: Vec<(KeyPath, Value)>,
    /// Its place, if that is in a zone's file.
    elsewhere: Option<Location>,
}

impl Fault {
    fn new(code: Code, key: &KeyPath, summary: String, arithmetic: String) -> Self {
        Self { code, key: key.clone(), summary, arithmetic, fixes: Vec::new(), elsewhere: None }
    }

    /// The nearest passing value of the key that it is about.
    fn nearest(self, value: impl Into<Value>) -> Self {
        let key = self.key.clone();
        self.or(&key, Some(value))
    }

    fn or(mut self, key: &KeyPath, value: Option<impl Into<Value>>) -> Self {
        self.fixes.extend(value.map(|it| (key.clone(), it.into())));
        self
    }
}

/// A whole number is written without its ".0".
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

fn factor(value: Factor) -> Value {
    number(value.into())
}

/// `others` holds the monsters that it should differ from.
pub fn lint(monster: &MonsterDefinition, origin: &Origin, bundle: &Bundle, others: &Likeness) -> Report {
    let id = monster.id.to_string();
    if monster.role == Role::Hero {
        return Report { notes: vec!["A hero is not judged.".to_owned()], ..Report::unjudged(id, Vec::new()) };
    }
    let (mut faults, forms) = (unrated(monster, bundle), forms(monster));
    let tier = monster.stats.tier.and_then(|it| bundle.table.tier(it)).filter(|_| faults.is_empty());
    let figures = tier.map(|it| Figures::new(monster, it, &bundle.table));
    if let Some(figures) = &figures {
        hits::check(monster, figures, &mut faults);
        toughness::check(monster, figures, &bundle.table, &mut faults);
        faults.extend(phases::early_enrage(monster, figures));
    }
    let waves = spawns::check(monster, figures.as_ref(), bundle, &mut faults);
    kit::check(monster, &forms, &mut faults);
    loot::check(monster, tier, bundle, &mut faults);
    pace::check(monster, &forms, &mut faults);
    phases::check(monster, &forms, &mut faults);
    faults.extend(others.check(monster));

    faults.sort_by_key(|it| it.code);
    faults.dedup_by(|a, b| (a.code, &a.key, &a.summary) == (b.code, &b.key, &b.summary));
    let (mut findings, mut notes) = (Vec::new(), idle_exceptions(monster, &faults));
    for same in faults.chunk_by(|a, b| a.code == b.code) {
        findings.extend(same.iter().take(MOST_OF_A_CODE).map(|it| finding(it, monster, origin)));
        let more = same.len().saturating_sub(MOST_OF_A_CODE);
        notes.extend((more > 0).then(|| format!("{more} more of {} are not shown.", same[0].code)));
    }
    notes.extend(phases::unchanging(monster, &forms));
    Report { id, figures, findings, notes, waves }
}

fn unrated(monster: &MonsterDefinition, bundle: &Bundle) -> Vec<Fault> {
    let (stats, key) = (&monster.stats, |name: &str| KeyPath::root("stats").key(name));
    let fault = |name: &str, summary: String| Fault::new(Code::Unrated, &key(name), summary, String::new());
    let (first, tiers) = (&bundle.table.tiers[0], bundle.table.tiers.iter().map(|it| it.tier));
    let row = stats.tier.and_then(|it| bundle.table.tier(it)).unwrap_or(first);
    let needed = [
        ("tier", stats.tier, first.tier),
        ("max_health", stats.max_health, row.monster_hp.0),
        ("damage_max", stats.damage_max.or(stats.damage_min), row.def + row.top_hit().0),
    ];
    let absent = needed.into_iter().filter(|it| it.1.is_none());
    let mut faults: Vec<Fault> = absent
        .map(|(name, _, value)| fault(name, format!("it states no {name}, so it cannot be judged")).nearest(value))
        .collect();
    if let Some(tier) = stats.tier.filter(|&it| bundle.table.tier(it).is_none()) {
        let summary =
            format!("the reference table has no tier {tier}; lower the tier, or add a row to a table of your own");
        faults.push(fault("tier", summary).nearest(tiers.min_by_key(|it| it.abs_diff(tier)).unwrap_or(first.tier)));
    }
    faults
}

fn finding(fault: &Fault, monster: &MonsterDefinition, origin: &Origin) -> Finding {
    let written = monster.exceptions.iter().find(|it| it.code.as_str() == fault.code.as_str());
    let fixes = fault.fixes.iter().map(|(key, value)| Fix {
        key: key.clone(),
        label: label(key, monster),
        value: value.clone(),
    });
    // An inherited value is often at fault only because of one in the author's own file.
    let mut places = std::iter::once(&fault.key).chain(fault.fixes.iter().map(|it| &it.0)).map(|it| origin.locate(it));
    let own = || places.find(|it| it.file == origin.file_name());
    Finding {
        code: fault.code,
        summary: fault.summary.clone(),
        arithmetic: fault.arithmetic.clone(),
        fixes: fixes.collect(),
        place: fault.elsewhere.clone().or_else(own).unwrap_or_else(|| origin.locate(&fault.key)),
        exception: written.filter(|_| fault.code.severity() == Severity::Warning).map(|it| it.reason.clone()),
    }
}

/// An index of the resolved definition need not be the one in the author's file, but an ID is.
fn label(key: &KeyPath, monster: &MonsterDefinition) -> String {
    let [Segment::Key(list), Segment::Index(index), rest @ ..] = &key.0[..] else { return key.to_string() };
    let id = match list.as_str() {
        "attacks" => Some(monster.attacks[*index].id.as_str()),
        "phases" => monster.phases[*index].id.as_ref().map(|it| it.as_str()),
        _ => None,
    };
    id.map_or_else(|| key.to_string(), |id| format!("{list}.{id}.{}", KeyPath(rest.to_vec())))
}

fn idle_exceptions(monster: &MonsterDefinition, faults: &[Fault]) -> Vec<String> {
    let written = Code::ALL.iter().filter(|code| monster.exceptions.iter().any(|it| it.code.as_str() == code.as_str()));
    let remarks = written.filter_map(|&code| match faults.iter().any(|it| it.code == code) {
        false => Some(format!("The exception for {code} is not needed: nothing raises it.")),
        true => (code.severity() == Severity::Error).then(|| format!("No exception excuses {code}: it is an error.")),
    });
    remarks.collect()
}
