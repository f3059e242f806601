//! `menagerie balance` judges monsters' numbers by the rules of one game. This file holds what the games share.

mod delve;
mod descent;
mod gambit;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

use menagerie_balance::{Code, Finding, Report, Severity};
use monster_definition::{Excess, Location, MonsterId};
use serde_json::{Value, json};

use super::Output;
use crate::batch::{self, Batch, Zones};
use crate::bundled::LIBRARY;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::print::Text;
use crate::reference::Reference;
use crate::rules::{self, Flag, GameFlags, Ruleset};

#[derive(clap::Args)]
pub struct Options {
    /// Bundled IDs, folders, or files of monsters or zones; all bundled monsters by default
    #[arg(value_name = "MONSTER or FOLDER")]
    monsters: Vec<String>,
    /// A zone's file, whose spawns and swarms are judged with them
    #[arg(long, value_name = "FILE")]
    encounter: Option<String>,
    #[command(flatten)]
    reference: Reference,
    #[command(flatten)]
    rules: rules::Options,
    /// Print the exact cost of each interference and steal instead
    #[arg(long, help_heading = "Gambit", conflicts_with_all = ["monsters", "roster"])]
    costs: bool,
}

/// The verdicts of a game that keeps its monsters' numbers in a roster.
struct RosterVerdicts<Rules> {
    rules: Arc<Rules>,
    reports: Vec<Report>,
    status: Status,
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let Options { monsters, encounter, reference, rules, costs } = options;
    let ruleset = rules.ruleset(GameFlags {
        descent_only: &[Flag::new("encounter", encounter.is_some()), reference.flag()],
        gambit_only: &[Flag::new("costs", *costs)],
        ..GameFlags::default()
    })?;
    match ruleset {
        Ruleset::Descent => descent::run(monsters, encounter.as_deref(), reference.bundle()?, json),
        Ruleset::Delve => delve::run(monsters, rules, json),
        Ruleset::Gambit if *costs => Ok(gambit::costs(json)),
        Ruleset::Gambit => gambit::run(monsters, rules, json),
    }
}

/// Judges each monster that the arguments name, or with no argument, every monster in the roster.
fn judge_roster<Rules>(
    arguments: &[String],
    load_rules: impl FnOnce(&[&Input]) -> Result<Arc<Rules>, Failure>,
    ids_in_roster: fn(&Rules) -> Vec<MonsterId>,
    lint: fn(&MonsterId, &Rules) -> Vec<Finding>,
) -> Result<RosterVerdicts<Rules>, Failure> {
    let batch = if arguments.is_empty() { Batch::default() } else { Batch::open(arguments, Zones::Skipped)? };
    let rules = load_rules(&batch.inputs().collect::<Vec<_>>())?;
    let judge = |id: &MonsterId| Report::unjudged(id.to_string(), lint(id, &rules));
    let mut reports = Vec::new();
    let mut status = Status::Fine;
    if arguments.is_empty() {
        let mut seen = BTreeSet::new();
        reports.extend(ids_in_roster(&rules).iter().filter(|id| seen.insert(*id)).map(judge));
    }
    for monster in batch.monsters {
        match monster.input {
            Ok(input) => reports.push(judge(input.id())),
            Err(failure) => {
                status = status.max(failure.exit_status());
                reports.push(unopened(&monster.source, failure)?);
            }
        }
    }
    let status = reports.iter().map(status_of).fold(status, Status::max);
    Ok(RosterVerdicts { rules, reports, status })
}

/// Warnings alone leave the status fine.
fn status_of(report: &Report) -> Status {
    Status::of_verdict(report.errors() == 0)
}

/// Makes a report of a failure to open a file. A mistake in the arguments stays a failure.
fn unopened(source: &str, failure: Failure) -> Result<Report, Failure> {
    match &failure {
        Failure::Monster(error) | Failure::Data(error) => Ok(Report::refused(&batch::stem(source), error)),
        Failure::File { path, error } => {
            let finding = Finding::bare(Code::InvalidDefinition, error.to_string(), Location::unopened(path));
            Ok(Report::unjudged(batch::stem(source), vec![finding]))
        }
        _ => Err(failure),
    }
}

fn findings_as_json(report: &Report) -> Value {
    let findings = report.findings.iter().map(|finding| {
        let fixes: Vec<Value> =
            finding.fixes.iter().map(|fix| json!({ "key": fix.key.to_string(), "value": fix.value })).collect();
        json!({
            "code": finding.code,
            "severity": finding.severity(),
            "subject": finding.subject,
            "measured": finding.excess.map(|excess| excess.measured),
            "limit": finding.excess.map(|excess| excess.limit),
            "message": finding.message(),
            "arithmetic": finding.arithmetic,
            "nearest": fixes,
            "fixture": finding.fixture,
            "place": finding.place,
            "exception": finding.exception,
        })
    });
    findings.collect()
}

fn findings_as_text(report: &Report) -> Text {
    let mut text = Text::new();
    for finding in &report.findings {
        if finding.place.is_unopened() {
            text.line(format!("  error: {}: {}", finding.place, finding.summary));
            continue;
        }
        let lead = match finding.severity() {
            Severity::Error => "error",
            Severity::Warning if finding.exception.is_some() => "explained",
            Severity::Warning => "warning",
        };
        text.line(format!("  {lead} {}: {}", finding.code, finding.summary));
        if !finding.arithmetic.is_empty() {
            text.line(format!("    {}", finding.arithmetic));
        }
        if let Some(Excess { measured, limit }) = finding.excess {
            text.line(format!("    {}: measured {measured}, limit {limit}", finding.subject));
        }
        if !finding.fixes.is_empty() {
            let fixes: Vec<String> = finding.fixes.iter().map(ToString::to_string).collect();
            text.line(format!("    nearest that passes: {}", fixes.join(", or ")));
        }
        text.line(format!("    {}", finding.place));
        text.extend(finding.fixture.iter().map(|fixture| format!("    see {fixture}")));
        let is_inherited = LIBRARY.text(&finding.place.file).is_some() && LIBRARY.definition(&report.id).is_none();
        if is_inherited {
            text.line("    it is inherited: state that key in your own file");
        }
        if let Some(reason) = &finding.exception {
            text.line(format!("    because: {reason}"));
        }
    }
    text.extend(report.notes.iter().map(|note| format!("  note: {note}")));
    text
}
