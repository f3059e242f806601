//! `menagerie balance`.

pub mod delve;
pub mod gambit;

use std::sync::Arc;

use menagerie_balance::{Bundle, Code, Finding, Gauge, Likeness, Report, Severity, lint};
use menagerie_game::descent::Campaign;
use monster_definition::{KeyPath, Location, MonsterDefinition, MonsterId, Role, readable_json};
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

pub fn run(arguments: &[String], zone: Option<&str>, mut bundle: Bundle, json: bool) -> Result<Output, Failure> {
    let (entries, mut others) = (batch::open_all(arguments)?, Likeness::default());
    let own = || entries.iter().filter_map(|it| Some(&it.1.as_ref().ok()?.loaded.definition));
    let mut campaign = Campaign::clone(&bundle.campaign);
    // A file with a bundled ID takes that monster's place. With a zone, every file is of the bundle, and needs a place.
    for monster in own() {
        others.add(monster);
        if zone.is_some() || campaign.find(&monster.id).is_some() {
            campaign.add_monster(monster);
        }
    }
    campaign.kinds().map(|it| it.definition()).filter(|it| it.role != Role::Hero).for_each(|it| others.add(it));
    let dangling = zone.map(|path| add_zone(path, &mut campaign)).transpose()?.flatten();
    bundle.campaign = campaign.into();
    let mut all = entries.into_iter().map(|it| judge(it, &bundle, &others)).collect::<Result<Vec<_>, _>>()?;
    all.extend(dangling);
    let text = match &all[..] {
        _ if json => readable_json(&all.iter().map(as_json).collect()),
        [one] => printable(&(heading(one) + &gauges(&one.report) + &findings(&one.report))),
        _ => printable(&overview(&all)),
    };
    Ok(Output { text, status: all.iter().map(|it| it.status).max().unwrap_or(0) })
}

/// A zone that names what does not exist is reported, and not added.
fn add_zone(path: &str, campaign: &mut Campaign) -> Result<Option<Judged>, Failure> {
    let (zone, known) = (crate::zone::read(path)?, campaign.kinds().map(|it| &it.definition().id).collect::<Vec<_>>());
    let findings = zone.dangling(&known, &campaign.content).into_iter();
    let findings =
        findings.map(|(key, it)| Finding::bare(Code::BrokenReference, it.to_string(), zone.origin.locate(&key)));
    let report = Report::unjudged(zone.plan.id.to_string(), findings.collect());
    Ok(campaign.add_zone(zone).is_err().then(|| Judged { source: path.to_owned(), report, status: 1 }))
}

/// For a game with a roster: its rules, a report on each monster named or else on each of its `rows`, and the exit status.
fn judge_rows<R>(
    arguments: &[String],
    load: impl FnOnce(&[&MonsterDefinition]) -> Result<Arc<R>, Failure>,
    rows: fn(&R) -> Vec<MonsterId>,
    lint: fn(&MonsterId, &R) -> Vec<Finding>,
) -> Result<(Arc<R>, Vec<Report>, u8), Failure> {
    let entries = if arguments.is_empty() { Vec::new() } else { batch::open_all(arguments)? };
    let rules =
        load(&entries.iter().filter_map(|it| Some(&it.1.as_ref().ok()?.loaded.definition)).collect::<Vec<_>>())?;
    let judge = |id: &MonsterId| {
        let report = Report::unjudged(id.to_string(), lint(id, &rules));
        let status = u8::from(report.errors() > 0);
        Ok((report, status))
    };
    let ids = if arguments.is_empty() { rows(&rules) } else { Vec::new() };
    let unnamed = ids.iter().enumerate().filter(|it| !ids[..it.0].contains(it.1)).map(|it| judge(it.1));
    let named = entries
        .into_iter()
        .map(|(source, input)| input.map_or_else(|it| unopened(&source, it), |it| judge(&it.loaded.definition.id)));
    let (reports, statuses): (_, Vec<u8>) = unnamed.chain(named).collect::<Result<_, Failure>>()?;
    Ok((rules, reports, statuses.into_iter().max().unwrap_or(0)))
}

/// A file that does not open, as a report and an exit status.
fn unopened(source: &str, failure: Failure) -> Result<(Report, u8), Failure> {
    let report = match &failure {
        Failure::Monster(error) => Report::refused(&batch::stem(source), error),
        Failure::File { path, error } => {
            let place = Location { file: path.clone(), line: 1, column: 1, key: String::new() };
            let findings = vec![Finding::bare(Code::InvalidDefinition, error.to_string(), place)];
            Report::unjudged(batch::stem(source), findings)
        }
        _ => return Err(failure),
    };
    Ok((report, failure.exit_status()))
}

fn judge((source, input): Entry, bundle: &Bundle, others: &Likeness) -> Result<Judged, Failure> {
    let input = match input {
        Ok(input) => input,
        Err(failure) => return unopened(&source, failure).map(|(report, status)| Judged { source, report, status }),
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

fn findings_as_json(report: &Report) -> Value {
    let findings = report.findings.iter().map(|it| {
        let fixes: Vec<Value> =
            it.fixes.iter().map(|fix| json!({ "key": fix.key.to_string(), "value": fix.value })).collect();
        json!({
            "code": it.code, "severity": it.code.severity(), "message": it.message(), "arithmetic": it.arithmetic,
            "nearest": fixes, "place": it.place, "exception": it.exception,
        })
    });
    findings.collect()
}

fn as_json(Judged { source, report, .. }: &Judged) -> Value {
    let figures = report.figures.as_ref();
    json!({
        "id": report.id,
        "source": source,
        "findings": findings_as_json(report), "notes": report.notes,
        "tier": figures.map(|it| it.tier.tier),
        "max_hit": report.max_hit(),
        "max_enraged_hit": figures.and_then(|it| it.hits.iter().filter(|hit| hit.is_enraged).map(|hit| hit.most()).max()),
        "waves": report.waves,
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
    let unbanded = |name: &str, value: String, working: String| [format!("  {name}"), value, "-".to_owned(), working];
    let enraged = it.hits.iter().filter(|it| it.is_enraged).map(|it| it.most()).max();
    let enraged = enraged.map(|it| unbanded("top hit, enraged", it.to_string(), String::new()));
    let waves = report.waves.iter().map(|it| unbanded("next wave", format!("{} s", it.seconds), it.arithmetic.clone()));
    let rows = named.into_iter().filter_map(|(name, gauge)| Some(row(name, gauge?)));
    table([&against, "IS", "BAND", "WORKING"], rows.chain(enraged).chain(waves))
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
            (LIBRARY.text(&it.place.file).is_some() && LIBRARY.definition(&report.id).is_none())
                .then(|| "it is inherited: state that key in your own file".to_owned()),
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
