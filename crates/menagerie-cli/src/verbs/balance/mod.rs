//! `menagerie balance`: what the three games' verdicts share.

pub mod delve;
pub mod descent;
pub mod gambit;
mod rooms;

use std::collections::BTreeSet;
use std::sync::Arc;

use menagerie_balance::{Code, Finding, Report, Severity};
use monster_definition::{Location, MonsterId};
use serde_json::{Value, json};

use crate::batch::{self, Batch, Zones};
use crate::failure::Failure;
use crate::input::{Input, LIBRARY};
use crate::print::Text;

/// The verdicts by a game that has a roster.
struct RosterVerdicts<Rules> {
    rules: Arc<Rules>,
    reports: Vec<Report>,
    status: u8,
}

/// Judges each monster named, or else each of the roster's `rows`.
fn judge_rows<Rules>(
    arguments: &[String],
    load: impl FnOnce(&[&Input]) -> Result<Arc<Rules>, Failure>,
    rows: fn(&Rules) -> Vec<MonsterId>,
    lint: fn(&MonsterId, &Rules) -> Vec<Finding>,
) -> Result<RosterVerdicts<Rules>, Failure> {
    let batch = if arguments.is_empty() { Batch::default() } else { Batch::open(arguments, Zones::Skipped)? };
    let rules = load(&batch.inputs().collect::<Vec<_>>())?;
    let judge = |id: &MonsterId| Report::unjudged(id.to_string(), lint(id, &rules));
    let mut reports = Vec::new();
    let mut status = 0;
    if arguments.is_empty() {
        let mut seen = BTreeSet::new();
        reports.extend(rows(&rules).iter().filter(|id| seen.insert(*id)).map(judge));
    }
    for entry in batch.monsters {
        match entry.input {
            Ok(input) => reports.push(judge(input.id())),
            Err(failure) => {
                status = status.max(failure.exit_status());
                reports.push(unopened(&entry.source, failure)?);
            }
        }
    }
    let status = status.max(reports.iter().any(|report| report.errors() > 0).into());
    Ok(RosterVerdicts { rules, reports, status })
}

/// The report on a file that does not open.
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
            "code": finding.code, "severity": finding.code.severity(), "message": finding.message(),
            "arithmetic": finding.arithmetic, "nearest": fixes, "place": finding.place, "exception": finding.exception,
        })
    });
    findings.collect()
}

fn findings(report: &Report) -> Text {
    let mut text = Text::new();
    for finding in &report.findings {
        if finding.place.is_unopened() {
            text.line(format!("  error: {}: {}", finding.place, finding.summary));
            continue;
        }
        let lead = match finding.code.severity() {
            Severity::Error => "error",
            Severity::Warning if finding.exception.is_some() => "explained",
            Severity::Warning => "warning",
        };
        let fixes: Vec<String> = finding.fixes.iter().map(ToString::to_string).collect();
        let is_inherited = LIBRARY.text(&finding.place.file).is_some() && LIBRARY.definition(&report.id).is_none();
        let details = [
            Some(finding.arithmetic.clone()).filter(|arithmetic| !arithmetic.is_empty()),
            (!fixes.is_empty()).then(|| format!("nearest that passes: {}", fixes.join(", or "))),
            Some(finding.place.to_string()),
            is_inherited.then(|| "it is inherited: state that key in your own file".to_owned()),
            finding.exception.as_ref().map(|reason| format!("because: {reason}")),
        ];
        text.line(format!("  {lead} {}: {}", finding.code, finding.summary));
        text.extend(details.into_iter().flatten().map(|detail| format!("    {detail}")));
    }
    text.extend(report.notes.iter().map(|note| format!("  note: {note}")));
    text
}
