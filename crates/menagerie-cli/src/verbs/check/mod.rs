//! `menagerie check`.

mod markdown;

use std::path::Path;

use monster_audit::{Finding, Report, Verdict};
use monster_definition::readable_json;
use serde_json::{Value, json};

use super::Output;
use crate::batch::{self, is_json};
use crate::failure::Failure;
use crate::input::Input;
use crate::links::{BaseUrl, Links};
use crate::table::printable;

struct Checked {
    /// The argument, or the file in a folder.
    name: String,
    report: Report,
    /// Absent if the file did not load.
    opened: Option<(Input, Links)>,
    status: u8,
}

impl Checked {
    fn url(&self, finding: &Finding) -> Option<String> {
        Some(self.opened.as_ref()?.1.query(&format!("{}&tab=checks", finding.shot.as_ref()?.query)))
    }
}

pub fn run(arguments: &[String], markdown: Option<&Path>, site: &BaseUrl, json: bool) -> Result<Output, Failure> {
    let to_output = markdown == Some(Path::new("-"));
    if to_output && json {
        return Err(Failure::Usage("--json and --markdown - would both print; give --markdown a file".to_owned()));
    }
    if let Some(path) = markdown.filter(|path| is_json(path)) {
        return Err(Failure::Usage(format!(
            "--markdown names the report to write, and would overwrite {}",
            path.display()
        )));
    }
    let all = batch::open_all(arguments)?.into_iter().map(|(name, input)| check(&name, input, site));
    let all = all.collect::<Result<Vec<_>, _>>()?;
    if let Some(path) = markdown.filter(|_| !to_output) {
        std::fs::write(path, markdown::report(&all)).map_err(Failure::file(path))?;
    }
    let text = match (to_output, json) {
        (true, _) => markdown::report(&all),
        (_, true) => readable_json(&all.iter().map(as_json).collect()),
        _ if all.len() == 1 => printable(&as_text(&all[0])),
        _ => printable(&format!(
            "{}{} of {} pass.\n",
            all.iter().map(as_text).collect::<String>(),
            passed(&all),
            all.len()
        )),
    };
    Ok(Output { text, status: all.iter().map(|it| it.status).max().unwrap_or(0) })
}

fn passed(all: &[Checked]) -> usize {
    all.iter().filter(|it| it.report.verdict.passes()).count()
}

/// A file that cannot be read gets a verdict too, so that it does not hide the others'.
fn check(name: &str, input: Result<Input, Failure>, site: &BaseUrl) -> Result<Checked, Failure> {
    let stem = batch::stem(name);
    let failure = match input.and_then(|input| Ok((input.model()?, input))) {
        Ok((model, input)) => {
            let report = monster_audit::check(&input.loaded.definition, &input.loaded.origin, model.as_ref())
                .sharing_exceptions(menagerie_balance::Code::ALL.iter().map(|it| it.as_str()));
            let (status, links) = (u8::from(!report.verdict.passes()), site.links(&input)?);
            return Ok(Checked { name: name.to_owned(), report, opened: Some((input, links)), status });
        }
        Err(failure) => failure,
    };
    let report = match &failure {
        Failure::Monster(error) => Report::refused(&stem, error),
        Failure::File { path, error } => Report::unreadable(&stem, path, error.to_string()),
        Failure::Model { path, error } => Report::unreadable(&stem, path, error.to_string()),
        _ => return Err(failure),
    };
    Ok(Checked { name: name.to_owned(), report, opened: None, status: failure.exit_status() })
}

fn as_json(checked: &Checked) -> Value {
    let mut value = json!(checked.report);
    for (index, finding) in checked.report.findings.iter().enumerate() {
        value["findings"][index]["url"] = json!(checked.url(finding));
    }
    value["source"] = json!(checked.name);
    value["warnings"] =
        checked.opened.iter().flat_map(|(input, _)| &input.loaded.warnings).map(ToString::to_string).collect();
    value
}

fn as_text(checked: &Checked) -> String {
    let Report { id, verdict, findings, notes } = &checked.report;
    let mut lines = vec![if *id == checked.name {
        format!("{id}: {verdict}")
    } else {
        format!("{id} ({}): {verdict}", checked.name)
    }];
    for finding in findings {
        let lead = if finding.exception.is_some() { "excused" } else { "error" };
        lines.push(format!("  {lead} {}: {}", finding.code, finding.message));
        let is_short = checked.opened.as_ref().is_some_and(|(_, links)| links.are_short());
        let phase = |number: usize| if number > 0 { format!(" in boss phase {number}") } else { String::new() };
        let details = [
            finding.measure.map(|measure| measure.to_string()),
            Some(finding.place.to_string()),
            finding.shot.as_ref().map(|shot| format!("see {}{}", shot.fixture, phase(shot.boss_phase))),
            checked.url(finding).filter(|_| is_short),
            finding.exception.as_ref().map(|reason| format!("because: {reason}")),
        ];
        lines.extend(details.into_iter().flatten().map(|detail| format!("    {detail}")));
    }
    lines.extend(notes.iter().map(|note| format!("  note: {note}")));
    lines.join("\n") + if *verdict == Verdict::Conforms { "\n" } else { "\n\n" }
}
