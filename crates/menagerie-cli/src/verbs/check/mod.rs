//! `menagerie check` measures monsters against the contract, and gives each a verdict.

mod report;
mod subject;

use std::path::PathBuf;

use monster_audit::{Finding, Report, Verdict};
use serde_json::{Value, json};
use subject::Subject;

use super::Output;
use crate::batch::{self, Batch, Candidate, Zones};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::links::{BaseUrl, Links};
use crate::paths::is_dash;
use crate::print::{Text, progress};
use crate::seal;
use crate::write::{Destination, Force, OwnOutput};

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

/// One monster with its verdict.
struct Checked {
    /// The argument that named it, or its path if it was found in a folder.
    source: String,
    report: Report,
    /// This is `None` if the file did not load.
    opened: Option<Opened>,
    status: Status,
}

struct Opened {
    input: Input,
    links: Links,
}

impl Checked {
    /// The link that shows a finding in the viewer, if the finding has a fixture.
    fn url(&self, finding: &Finding) -> Option<String> {
        let links = &self.opened.as_ref()?.links;
        let shot = finding.shot.as_ref()?;
        Some(links.query(&format!("{}&tab=checks", shot.query)))
    }
}

pub fn run(options: &Options, json: bool) -> Result<Output, Failure> {
    let prints_report = options.markdown.as_deref().is_some_and(is_dash);
    let report_path = seal::report_path(options.markdown.as_deref(), json)?;
    let batch = Batch::open(&options.monsters, Zones::Skipped)?;
    let subject = Subject::new(&options.monsters, &batch, report_path);
    let recognises = |bytes: &[u8]| subject.recognises(bytes);
    let own_output =
        OwnOutput { description: "an unedited report on these monsters".to_owned(), recognises: &recognises };
    let destination = report_path.map(|path| Destination::claim(path, options.force, Some(own_output))).transpose()?;

    progress::count(batch.monsters.len(), "monsters");
    let all = batch.monsters.into_iter().map(|monster| check(monster, &options.site)).inspect(|_| progress::advance());
    let all = all.collect::<Result<Vec<_>, _>>()?;
    let report = || subject.seal.close(report::markdown(&all, &batch.skipped));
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
    Ok(Output { text, status: all.iter().map(|checked| checked.status).max().unwrap_or_default() })
}

fn passed(all: &[Checked]) -> usize {
    all.iter().filter(|checked| checked.report.verdict.passes()).count()
}

/// A file that cannot be read gets a verdict too, so that it does not hide the others'.
fn check(Candidate { source, input }: Candidate, site: &BaseUrl) -> Result<Checked, Failure> {
    let input = match input {
        Ok(input) => input,
        Err(failure) => return unopened(&batch::stem(&source), source, failure),
    };
    let model = match input.model() {
        Ok(model) => model,
        Err(failure) => return unopened(input.id().as_str(), source, failure),
    };
    let report = monster_audit::check(&input.loaded.definition, &input.loaded.origin, model.as_ref())
        .sharing_exceptions(menagerie_balance::Code::ALL.iter().map(|code| code.as_str()));
    let status = Status::of_verdict(report.verdict.passes());
    let links = site.links(&input)?;
    Ok(Checked { source, report, opened: Some(Opened { input, links }), status })
}

/// Makes a verdict of a failure to open a monster or its model. A mistake in the arguments stays a failure.
fn unopened(id: &str, source: String, failure: Failure) -> Result<Checked, Failure> {
    let Some(report) = failure.to_report(id) else { return Err(failure) };
    Ok(Checked { source, report, opened: None, status: failure.exit_status() })
}

fn as_json(checked: &Checked) -> Value {
    let mut value = json!(checked.report);
    for (index, finding) in checked.report.findings.iter().enumerate() {
        value["findings"][index]["url"] = json!(checked.url(finding));
    }
    value["source"] = json!(checked.source);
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
    let source = if *id == checked.source { String::new() } else { format!(" ({})", checked.source) };
    let mut text = Text::of(format!("{id}{source}: {verdict}"));
    for finding in findings {
        text.append(finding_as_text(checked, finding));
    }
    text.extend(notes.iter().map(|note| format!("  note: {note}")));
    if *verdict != Verdict::Conforms {
        text.blank();
    }
    text
}

fn finding_as_text(checked: &Checked, finding: &Finding) -> Text {
    if finding.place.is_unopened() {
        return Text::of(format!("  error: {}: {}", finding.place, finding.message));
    }
    let lead = if finding.exception.is_some() { "excused" } else { "error" };
    let mut text = Text::of(format!("  {lead} {}: {}", finding.code, finding.message));
    if let Some(measure) = &finding.measure {
        text.line(format!("    {}: {measure}", finding.subject));
    }
    text.line(format!("    {}", finding.place));
    if let Some(shot) = &finding.shot {
        let phase = if shot.boss_phase > 0 { format!(" in boss phase {}", shot.boss_phase) } else { String::new() };
        text.line(format!("    see {}{phase}", shot.fixture));
    }
    let has_short_links = checked.opened.as_ref().is_some_and(|opened| opened.links.are_short());
    if has_short_links && let Some(url) = checked.url(finding) {
        text.line(format!("    {url}"));
    }
    if let Some(reason) = &finding.exception {
        text.line(format!("    because: {reason}"));
    }
    text
}
