//! `menagerie balance`.

use menagerie_balance::{Bundle, Code, Finding, Gauge, Likeness, Report, Severity, lint};
use monster_definition::{KeyPath, Location, load_bundled, readable_json};
use serde_json::{Value, json};

use super::Output;
use crate::batch::{self, Entry};
use crate::failure::Failure;
use crate::input::LIBRARY;
use crate::table::{or_dash, printable, table};

struct Judged {
    source: String,
    report: Report,
    status: u8,
}

pub fn run(arguments: &[String], bundle: &Bundle, json: bool) -> Result<Output, Failure> {
    let (entries, mut others) = (batch::open_all(arguments)?, Likeness::default());
    let own = || entries.iter().filter_map(|it| Some(&it.1.as_ref().ok()?.loaded.definition));
    own().for_each(|it| others.add(it));
    // A file with a bundled ID takes that monster's place.
    for id in menagerie_assets::monsters().filter(|&id| own().all(|it| it.id.as_str() != id)) {
        others.add(&load_bundled(id, LIBRARY)??.definition);
    }
    let all = entries.into_iter().map(|it| judge(it, bundle, &others)).collect::<Result<Vec<_>, _>>()?;
    let text = match &all[..] {
        _ if json => readable_json(&all.iter().map(as_json).collect()),
        [one] => printable(&(heading(one) + &gauges(&one.report) + &findings(&one.report))),
        _ => printable(&overview(&all)),
    };
    Ok(Output { text, status: all.iter().map(|it| it.status).max().unwrap_or(0) })
}

fn judge((source, input): Entry, bundle: &Bundle, others: &Likeness) -> Result<Judged, Failure> {
    let input = match input {
        Ok(input) => input,
        Err(failure) => {
            let report = match &failure {
                Failure::Monster(error) => Report::refused(&batch::stem(&source), error),
                Failure::File { path, error } => {
                    let place = Location { file: path.clone(), line: 1, column: 1, key: String::new() };
                    let findings = vec![Finding::bare(Code::InvalidDefinition, error.to_string(), place)];
                    Report { id: batch::stem(&source), figures: None, findings, notes: Vec::new() }
                }
                _ => return Err(failure),
            };
            return Ok(Judged { source, report, status: failure.exit_status() });
        }
    };
    let mut report = lint(&input.loaded.definition, &input.loaded.origin, bundle, others);
    if let Err(failure) = input.model() {
        let place = input.loaded.origin.locate(&KeyPath::root("asset").key("source"));
        report
            .findings
            .insert(0, Finding::bare(Code::BrokenReference, format!("its model does not open: {failure}"), place));
    }
    Ok(Judged { source, status: (report.errors() > 0).into(), report })
}

fn as_json(Judged { source, report, .. }: &Judged) -> Value {
    let findings = report.findings.iter().map(|it| {
        let fixes: Vec<Value> =
            it.fixes.iter().map(|fix| json!({ "key": fix.key.to_string(), "value": fix.value })).collect();
        json!({
            "code": it.code, "severity": it.code.severity(), "message": it.message(), "arithmetic": it.arithmetic,
            "nearest": fixes, "place": it.place, "exception": it.exception,
        })
    });
    let figures = report.figures.as_ref();
    json!({
        "id": report.id, "source": source, "findings": findings.collect::<Vec<_>>(), "notes": report.notes,
        "tier": figures.map(|it| it.tier.tier),
        "max_hit": report.max_hit(),
        "max_enraged_hit": figures.and_then(|it| it.hits.iter().filter(|hit| hit.is_enraged).map(|hit| hit.most()).max()),
        "turns_to_kill": report.turns_to_kill(),
        "turns_for_three": figures.and_then(|it| it.turns_for_three.as_ref()?.value),
    })
}

fn heading(Judged { source, report, .. }: &Judged) -> String {
    let source = if *source == report.id { String::new() } else { format!(" ({source})") };
    format!("{}{source}: {}\n", report.id, report.verdict())
}

fn gauges(report: &Report) -> String {
    let Some(it) = &report.figures else { return String::new() };
    let named = [
        ("top hit", Some(&it.top_hit)),
        ("turns to kill", Some(&it.turns)),
        ("turns for three", it.turns_for_three.as_ref()),
        ("HP", Some(&it.health)),
        ("defense", Some(&it.defense)),
    ];
    let row =
        |name: &str, it: &Gauge| [format!("  {name}"), or_dash(it.value), it.band.to_string(), it.arithmetic.clone()];
    let against = format!("  TIER {}, {}", it.tier.tier, it.tier.hero.to_uppercase());
    table([&against, "IS", "BAND", "WORKING"], named.into_iter().filter_map(|(name, gauge)| Some(row(name, gauge?))))
}

fn findings(report: &Report) -> String {
    let mut lines = Vec::new();
    for it in &report.findings {
        let lead = match it.code.severity() {
            Severity::Error => "error",
            Severity::Warning if it.exception.is_some() => "explained",
            Severity::Warning => "warning",
        };
        let fixes: Vec<String> = it.fixes.iter().map(ToString::to_string).collect();
        let details = [
            Some(it.arithmetic.clone()).filter(|it| !it.is_empty()),
            (!fixes.is_empty()).then(|| format!("nearest that passes: {}", fixes.join(", or "))),
            Some(it.place.to_string()),
            it.exception.as_ref().map(|reason| format!("because: {reason}")),
        ];
        lines.push(format!("  {lead} {}: {}\n", it.code, it.summary));
        lines.extend(details.into_iter().flatten().map(|detail| format!("    {detail}\n")));
    }
    lines.extend(report.notes.iter().map(|note| format!("  note: {note}\n")));
    lines.concat()
}

fn overview(all: &[Judged]) -> String {
    let rows = all.iter().map(|Judged { report, .. }| {
        let figures = report.figures.as_ref();
        let gauge = |it: Option<&Gauge>| or_dash(it.map(|it| format!("{} ({})", or_dash(it.value), it.band)));
        let (hit, turns) = (gauge(figures.map(|it| &it.top_hit)), gauge(figures.map(|it| &it.turns)));
        [report.id.clone(), or_dash(figures.map(|it| it.tier.tier)), hit, turns, report.verdict()]
    });
    let remarked = all.iter().filter(|it| !(it.report.findings.is_empty() && it.report.notes.is_empty()));
    let details: String = remarked.map(|it| format!("\n{}{}", heading(it), findings(&it.report))).collect();
    let clean = all.iter().filter(|it| it.report.errors() == 0).count();
    let table = table(["MONSTER", "TIER", "TOP HIT", "TURNS TO KILL", "VERDICT"], rows);
    format!("{table}{details}\n{clean} of {} have no error.\n", all.len())
}
