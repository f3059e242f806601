//! Writes the verdicts of `menagerie check` as a Markdown report for a pull request.

use monster_audit::Finding;

use super::{Checked, Opened};
use crate::batch::Skipped;
use crate::print::Text;
use crate::print::fit::{self, Detail, fitted};
use crate::print::markdown::{Document, Inline};

pub const TITLE: &str = "Conformance";

pub fn markdown(all: &[Checked], skipped: &[Skipped]) -> Text {
    // If not all fit, those that fail are the last to lose their links and their sections.
    let mut by_need: Vec<usize> = (0..all.len()).collect();
    by_need.sort_by_key(|&index| std::cmp::Reverse(all[index].report.verdict));
    let mut ranks = vec![0; all.len()];
    for (rank, index) in by_need.into_iter().enumerate() {
        ranks[index] = rank;
    }
    fitted(all.len(), all.len() - super::passed(all), fit::COMMENT, |detail| {
        let ranked = || all.iter().zip(ranks.iter().copied());
        let mut document = Document::default();
        document.heading(2, Inline::text(TITLE) + Inline::literal(": ") + Inline::text(tally(all)));
        let summary = ranked().filter(|&(_, rank)| rank < detail.listed).map(|(Checked { report, .. }, _)| {
            [Inline::text(&report.id), Inline::code(report.verdict), Inline::text(report.findings.len())]
        });
        document.table(["Monster", "Verdict", "Findings"], summary);
        detail.explain(&mut document, all.len(), "`menagerie check`");
        let rows = if detail.listed < all.len() { 0 } else { detail.rows };
        Detail { rows, ..detail }.table(
            &mut document,
            ["Skipped"],
            skipped.iter().map(|skipped| [Inline::text(skipped)]),
        );
        for (checked, rank) in ranked().filter(|&(_, rank)| rank < detail.sections) {
            add_section(checked, detail, rank, &mut document);
        }
        document.finish()
    })
}

fn tally(all: &[Checked]) -> String {
    format!("{} of {} pass", super::passed(all), all.len())
}

/// Adds one monster's findings, and a link to each of its attacks.
fn add_section(checked: &Checked, detail: Detail, rank: usize, document: &mut Document) {
    let report = &checked.report;
    let name = match &checked.opened {
        Some(opened) => opened.input.loaded.definition.display_name(),
        None => &report.id,
    };
    document.heading(3, Inline::text(name) + Inline::literal(": ") + Inline::code(report.verdict));
    let links_rows = detail.links_every_row || checked.opened.as_ref().is_some_and(|opened| opened.links.are_short());
    let fixture_cell = |fixture: &str, url: &dyn Fn() -> Option<String>| match links_rows.then(url).flatten() {
        Some(url) => Inline::link(Inline::code(fixture), &url),
        None => Inline::code(fixture),
    };
    let findings = report.findings.iter().map(|finding| {
        let fixture = finding.shot.as_ref().map(|shot| fixture_cell(&shot.fixture, &|| checked.url(finding)));
        finding_row(finding, fixture.unwrap_or_default())
    });
    detail.table(document, ["Code", "Finding", "Measure", "Place", "Fixture"], findings);
    for note in report.notes.iter().take(detail.rows) {
        document.paragraph(Inline::text(note));
    }
    let Some(Opened { input, links }) = &checked.opened else { return };
    if input.model_path().is_some() {
        document.paragraph(Inline::literal(
            "Its links cannot carry its model. To see it, run `menagerie view` on its file.",
        ));
    }
    if !links_rows && rank < detail.linked {
        let link = Inline::link(Inline::literal("Open it in the viewer"), &links.query("tab=checks"));
        document.paragraph(link + Inline::literal(", where each finding and fixture has a button."));
    }
    let attacks = input.loaded.definition.attacks.iter().map(|attack| {
        let fixture = format!("attack.{}.active.mid", attack.id);
        let url = || Some(links.query(&format!("fixture={fixture}&overlay=attack")));
        let timing = format!("{} / {} / {}", attack.startup_ms, attack.active_ms, attack.recovery_ms);
        [Inline::text(&attack.id), Inline::text(timing), fixture_cell(&fixture, &url)]
    });
    detail.table(document, ["Attack", "Startup / active / recovery (ms)", "Fixture"], attacks);
}

fn finding_row(finding: &Finding, fixture: Inline) -> [Inline; 5] {
    let mut words = Inline::text(&finding.message);
    if let Some(reason) = &finding.exception {
        words = words + Inline::literal(". **Excused:** ") + Inline::text(reason);
    }
    [
        if finding.place.is_unopened() { Inline::default() } else { Inline::code(finding.code) },
        words,
        finding.measure.map(Inline::text).unwrap_or_default(),
        Inline::text(&finding.place),
        fixture,
    ]
}
