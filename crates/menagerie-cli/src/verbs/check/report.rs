//! Writes the verdicts of `menagerie check` as a Markdown report for a pull request.

use monster_audit::Finding;

use super::{Checked, Opened};
use crate::batch::Skipped;
use crate::print::Text;
use crate::print::markdown::{Document, Inline};

pub const TITLE: &str = "Conformance";

pub fn markdown(all: &[Checked], skipped: &[Skipped]) -> Text {
    let mut document = Document::default();
    document.heading(2, Inline::text(TITLE) + Inline::literal(": ") + Inline::text(tally(all)));
    let summary = all.iter().map(|Checked { report, .. }| {
        [Inline::text(&report.id), Inline::code(report.verdict), Inline::text(report.findings.len())]
    });
    document.table(["Monster", "Verdict", "Findings"], summary);
    document.table(["Skipped"], skipped.iter().map(|skipped| [Inline::text(skipped)]));
    for checked in all {
        add_section(checked, &mut document);
    }
    document.finish()
}

fn tally(all: &[Checked]) -> String {
    format!("{} of {} pass", super::passed(all), all.len())
}

/// Adds one monster's findings, and a link to each of its attacks.
fn add_section(checked: &Checked, document: &mut Document) {
    let report = &checked.report;
    let name = match &checked.opened {
        Some(opened) => opened.input.loaded.definition.display_name(),
        None => &report.id,
    };
    document.heading(3, Inline::text(name) + Inline::literal(": ") + Inline::code(report.verdict));
    let findings = report.findings.iter().map(|finding| finding_row(checked, finding));
    document.table(["Code", "Finding", "Measure", "Place", "Fixture"], findings);
    for note in &report.notes {
        document.paragraph(Inline::text(note));
    }
    let Some(Opened { input, links }) = &checked.opened else { return };
    if input.model_path().is_some() {
        document.paragraph(Inline::literal(
            "Its links cannot carry its model. To see it, run `menagerie view` on its file.",
        ));
    }
    let attacks = input.loaded.definition.attacks.iter().map(|attack| {
        let fixture = format!("attack.{}.active.mid", attack.id);
        let url = links.query(&format!("fixture={fixture}&overlay=attack"));
        let timing = format!("{} / {} / {}", attack.startup_ms, attack.active_ms, attack.recovery_ms);
        [Inline::text(&attack.id), Inline::text(timing), Inline::link(Inline::code(fixture), &url)]
    });
    document.table(["Attack", "Startup / active / recovery (ms)", "Fixture"], attacks);
}

fn finding_row(checked: &Checked, finding: &Finding) -> [Inline; 5] {
    let mut words = Inline::text(&finding.message);
    if let Some(reason) = &finding.exception {
        words = words + Inline::literal(". **Excused:** ") + Inline::text(reason);
    }
    let link = match (&finding.shot, checked.url(finding)) {
        (Some(shot), Some(url)) => Inline::link(Inline::code(&shot.fixture), &url),
        _ => Inline::default(),
    };
    [
        if finding.place.is_unopened() { Inline::default() } else { Inline::code(finding.code) },
        words,
        finding.measure.map(Inline::text).unwrap_or_default(),
        Inline::text(&finding.place),
        link,
    ]
}
