//! `menagerie balance` by Descent's rules judges each monster against the reference hero of its tier, and each zone.

use menagerie_balance::{Bundle, Code, Finding, Gauge, Likeness, Report, lint};
use menagerie_game::descent::Campaign;
use monster_definition::{KeyPath, Role};
use serde_json::{Value, json};

use super::zones::ZoneFiles;
use super::{findings_as_json, findings_as_text, status_of, unopened};
use crate::batch::{Batch, Candidate, Zones};
use crate::failure::{Failure, Status};
use crate::print::{Text, or_dash};
use crate::verbs::Output;

/// A monster or a zone, with its verdict.
pub struct Judged {
    /// The argument that named it, or the path at which it was found.
    pub source: String,
    pub is_zone: bool,
    pub report: Report,
    pub status: Status,
}

pub fn run(arguments: &[String], encounter: Option<&str>, mut bundle: Bundle, json: bool) -> Result<Output, Failure> {
    let mut batch = Batch::open(arguments, Zones::Judged)?;
    let zone_files = ZoneFiles::read(&batch.zones, encounter)?;
    let is_whole_bundle = arguments.is_empty();
    zone_files.add_neighbours(&mut batch, is_whole_bundle);

    // Each monster is compared with all these, to find those that have the same numbers.
    let mut others = Likeness::default();
    let mut campaign = Campaign::clone(&bundle.campaign);
    for input in batch.inputs() {
        others.add(&input.loaded.definition);
        // A file with a bundled ID takes that monster's place. With --encounter, every file joins the campaign,
        // so that one which no zone places is reported.
        if encounter.is_some() || zone_files.any_places(input.id()) || campaign.find(input.id()).is_some() {
            campaign.add_monster(&input.loaded.definition);
        }
    }
    for monster in campaign.kinds().map(|kind| kind.definition()).filter(|monster| monster.role != Role::Hero) {
        others.add(monster);
    }
    zone_files.add_to(&mut campaign);
    bundle.campaign = campaign.into();

    let zones = zone_files.judge(&batch, &bundle)?;
    let all = batch.monsters.into_iter().map(|monster| judge(monster, &bundle, &others));
    let mut all = all.collect::<Result<Vec<_>, _>>()?;
    for mut zone in zones {
        // A finding about a swarm is left out here if the verdict on the monster that leads it has it too.
        zone.report.findings.retain(|finding| !all.iter().any(|judged| judged.has_finding(finding)));
        if !zone.report.findings.is_empty() || batch.zones.contains(&zone.source) {
            all.push(zone);
        }
    }
    let text = match &all[..] {
        _ if json => Text::json(&all.iter().map(as_json).collect()),
        [only] => detail(only),
        _ => overview(&all),
    };
    Ok(Output { text, status: all.iter().map(|judged| judged.status).max().unwrap_or_default() })
}

impl Judged {
    fn has_finding(&self, finding: &Finding) -> bool {
        self.report.findings.iter().any(|own| own.place == finding.place && own.summary == finding.summary)
    }

    fn verdict(&self) -> String {
        if self.is_zone && self.report.findings.is_empty() { "sound".to_owned() } else { self.report.verdict() }
    }

    fn heading(&self) -> String {
        let source = if self.source == self.report.id { String::new() } else { format!(" ({})", self.source) };
        format!("{}{source}: {}", self.report.id, self.verdict())
    }
}

fn judge(Candidate { source, input }: Candidate, bundle: &Bundle, others: &Likeness) -> Result<Judged, Failure> {
    let input = match input {
        Ok(input) => input,
        Err(failure) => {
            let status = failure.exit_status();
            return Ok(Judged { report: unopened(&source, failure)?, source, is_zone: false, status });
        }
    };
    let mut report = lint(&input.loaded.definition, &input.loaded.origin, bundle, others);
    if let Err(failure) = input.model() {
        let place = input.loaded.origin.locate(&KeyPath::root("asset").key("source"));
        let summary = format!("its model does not open: {failure}");
        report.findings.insert(0, Finding::bare(Code::BrokenReference, summary, place));
    }
    Ok(Judged { source, is_zone: false, status: status_of(&report), report })
}

fn max_enraged_hit(report: &Report) -> Option<u32> {
    report.figures.as_ref()?.hits.iter().filter(|hit| hit.is_enraged).map(|hit| hit.most()).max()
}

fn as_json(Judged { source, is_zone, report, .. }: &Judged) -> Value {
    let figures = report.figures.as_ref();
    json!({
        "id": report.id,
        "source": source,
        "kind": if *is_zone { "zone" } else { "monster" },
        "findings": findings_as_json(report),
        "notes": report.notes,
        "tier": figures.map(|figures| figures.tier.tier),
        "max_hit": report.max_hit(),
        "max_enraged_hit": max_enraged_hit(report),
        "waves": report.waves,
        "turns_to_kill": report.turns_to_kill(),
        "turns_for_three": figures.and_then(|figures| figures.turns_for_three.as_ref()?.value),
    })
}

fn detail(judged: &Judged) -> Text {
    let mut text = Text::of(judged.heading());
    text.append(gauges(&judged.report));
    text.append(findings_as_text(&judged.report));
    text
}

/// A table of the monster's figures, each with the band that it should lie in and the arithmetic behind it.
fn gauges(report: &Report) -> Text {
    let Some(figures) = &report.figures else { return Text::new() };
    let banded = |name: &str, gauge: &Gauge| {
        [format!("  {name}"), or_dash(gauge.value), gauge.band.to_string(), gauge.arithmetic.clone()]
    };
    let unbanded = |name: &str, value: String, working: String| [format!("  {name}"), value, "-".to_owned(), working];
    let mut rows = vec![banded("top hit", &figures.top_hit), banded("turns to kill", &figures.turns)];
    if let Some(turns) = &figures.turns_for_three {
        rows.push(banded("turns for three", turns));
    }
    rows.push(banded("HP", &figures.health));
    rows.push(banded("defense", &figures.defense));
    if let Some(hit) = max_enraged_hit(report) {
        rows.push(unbanded("top hit, enraged", hit.to_string(), String::new()));
    }
    for wave in &report.waves {
        rows.push(unbanded("next wave", format!("{} s", wave.seconds), wave.arithmetic.clone()));
    }
    let against = format!("  TIER {}, {}", figures.tier.tier, figures.tier.hero.to_uppercase());
    Text::table([&against, "IS", "BAND", "WORKING"], rows)
}

fn overview(all: &[Judged]) -> Text {
    let rows = all.iter().map(|judged| {
        let figures = judged.report.figures.as_ref();
        let banded = |gauge: &Gauge| format!("{} ({})", or_dash(gauge.value), gauge.band);
        let id = &judged.report.id;
        [
            if judged.is_zone { format!("{id} (zone)") } else { id.clone() },
            or_dash(figures.map(|figures| figures.tier.tier)),
            or_dash(figures.map(|figures| banded(&figures.top_hit))),
            or_dash(figures.map(|figures| banded(&figures.turns))),
            judged.verdict(),
        ]
    });
    let mut text = Text::table(["MONSTER", "TIER", "TOP HIT", "TURNS TO KILL", "VERDICT"], rows);
    for judged in all {
        if judged.report.findings.is_empty() && judged.report.notes.is_empty() {
            continue;
        }
        text.blank();
        text.line(judged.heading());
        text.append(findings_as_text(&judged.report));
    }
    let clean = all.iter().filter(|judged| judged.report.errors() == 0).count();
    text.blank();
    text.line(format!("{clean} of {} have no error.", all.len()));
    text
}
