//! `menagerie check`.

mod report;
mod seal;

use std::path::{Path, PathBuf};

use monster_audit::{Finding, Report, Verdict};
use seal::Subject;
use serde_json::{Value, json};

use super::Output;
use crate::batch::{self, Batch, Entry, Zones};
use crate::failure::Failure;
use crate::input::{Input, LIBRARY};
use crate::links::{BaseUrl, Links};
use crate::paths::is_json;
use crate::print::Text;
use crate::write::{Destination, Earlier, Force};

#[derive(clap::Args)]
pub struct Options {
    /// Bundled IDs, files or folders; all bundled monsters by default
    #[arg(value_name = "MONSTER or FOLDER")]
    monsters: Vec<String>,
    /// Also write a report with fixture links, for a pull request; "-" prints it instead of the usual text
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    site: BaseUrl,
    #[command(flatten)]
    force: Force,
}

struct Checked {
    /// The argument, or the file in a folder.
    name: String,
    report: Report,
    /// Absent if the file did not load.
    opened: Option<Opened>,
    status: u8,
}

struct Opened {
    input: Input,
    links: Links,
}

impl Checked {
    fn url(&self, finding: &Finding) -> Option<String> {
        Some(self.opened.as_ref()?.links.query(&format!("{}&tab=checks", finding.shot.as_ref()?.query)))
    }
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let prints_report = options.markdown.as_deref() == Some(Path::new("-"));
    if prints_report && json {
        return Err(Failure::Usage("--json and --markdown - would both print; give --markdown a file".to_owned()));
    }
    let report_path = options.markdown.as_deref().filter(|_| !prints_report);
    if let Some(path) = report_path.filter(|path| names_a_monster(path)) {
        let path = path.display();
        return Err(Failure::Usage(format!("--markdown names the report to write, such as report.md, and not {path}")));
    }
    let batch = Batch::open(&options.monsters, Zones::Skipped)?;
    let subject = Subject::new(&options.monsters, &batch, report_path);
    let recognises = |bytes: &[u8]| subject.is_that_of(bytes);
    let earlier = Earlier { description: "an unedited report on these monsters".to_owned(), recognises: &recognises };
    let destination = report_path.map(|path| Destination::claim(path, options.force, Some(earlier))).transpose()?;

    let all = batch.monsters.into_iter().map(|entry| check(entry, &options.site));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let report = || subject.seal(report::of(&all, &batch.skipped));
    if let Some(destination) = destination {
        destination.write(report().as_str().as_bytes())?;
    }
    let text = if prints_report {
        report()
    } else if json {
        Text::json(&all.iter().map(as_json).collect())
    } else {
        all_as_text(&all)
    };
    Ok(Output { text, status: all.iter().map(|checked| checked.status).max().unwrap_or(0) })
}

/// As when `--markdown` is taken for a flag with no value.
fn names_a_monster(path: &Path) -> bool {
    is_json(path) || path.to_str().is_some_and(|name| LIBRARY.definition(name).is_some())
}

fn passed(all: &[Checked]) -> usize {
    all.iter().filter(|checked| checked.report.verdict.passes()).count()
}

/// A file that cannot be read gets a verdict too, so that it does not hide the others'.
fn check(Entry { source: name, input }: Entry, site: &BaseUrl) -> Result<Checked, Failure> {
    let id = input.as_ref().map_or_else(|_| batch::stem(&name), |input| input.id().to_string());
    let failure = match input.and_then(|input| Ok((input.model()?, input))) {
        Ok((model, input)) => {
            let report = monster_audit::check(&input.loaded.definition, &input.loaded.origin, model.as_ref())
                .sharing_exceptions(menagerie_balance::Code::ALL.iter().map(|code| code.as_str()));
            let status = u8::from(!report.verdict.passes());
            let links = site.links(&input)?;
            return Ok(Checked { name, report, opened: Some(Opened { input, links }), status });
        }
        Err(failure) => failure,
    };
    let report = match &failure {
        Failure::Monster(error) => Report::refused(&id, error),
        Failure::File { path, error } => Report::unreadable(&id, path, error.to_string()),
        Failure::Model { path, error } => Report::unreadable(&id, path, error.to_string()),
        _ => return Err(failure),
    };
    Ok(Checked { name, report, opened: None, status: failure.exit_status() })
}

fn as_json(checked: &Checked) -> Value {
    let mut value = json!(checked.report);
    for (index, finding) in checked.report.findings.iter().enumerate() {
        value["findings"][index]["url"] = json!(checked.url(finding));
    }
    value["source"] = json!(checked.name);
    value["warnings"] =
        checked.opened.iter().flat_map(|opened| &opened.input.loaded.warnings).map(ToString::to_string).collect();
    value
}

fn all_as_text(all: &[Checked]) -> Text {
    let mut text = Text::new();
    for checked in all {
        text.append(as_text(checked));
    }
    if all.len() > 1 {
        text.line(format!("{} of {} pass.", passed(all), all.len()));
    }
    text
}

fn as_text(checked: &Checked) -> Text {
    let Report { id, verdict, findings, notes } = &checked.report;
    let source = if *id == checked.name { String::new() } else { format!(" ({})", checked.name) };
    let mut text = Text::of(format!("{id}{source}: {verdict}"));
    for finding in findings {
        if finding.place.is_unopened() {
            text.line(format!("  error: {}: {}", finding.place, finding.message));
            continue;
        }
        let lead = if finding.exception.is_some() { "excused" } else { "error" };
        text.line(format!("  {lead} {}: {}", finding.code, finding.message));
        let is_short = checked.opened.as_ref().is_some_and(|opened| opened.links.are_short());
        let phase = |number: usize| if number > 0 { format!(" in boss phase {number}") } else { String::new() };
        let details = [
            finding.measure.map(|measure| measure.to_string()),
            Some(finding.place.to_string()),
            finding.shot.as_ref().map(|shot| format!("see {}{}", shot.fixture, phase(shot.boss_phase))),
            checked.url(finding).filter(|_| is_short),
            finding.exception.as_ref().map(|reason| format!("because: {reason}")),
        ];
        text.extend(details.into_iter().flatten().map(|detail| format!("    {detail}")));
    }
    text.extend(notes.iter().map(|note| format!("  note: {note}")));
    if *verdict != Verdict::Conforms {
        text.blank();
    }
    text
}
