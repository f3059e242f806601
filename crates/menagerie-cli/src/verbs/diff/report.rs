//! Writes a comparison as a Markdown review for a pull request, with the monsters that need most attention first.

use std::cmp::Reverse;

use menagerie_review::{Change, Fights, Remark, Standing, Weight, abridged};
use serde_json::json;

use super::compared::{Compared, Judged};
use crate::print::Text;
use crate::print::fit::{Detail, fitted};
use crate::print::markdown::{Document, Inline};

/// A longer value, or a longer reason for an exception, is cut short.
const LONGEST_VALUE_CHARS: usize = 80;
const LONGEST_REASON_CHARS: usize = 300;
const ABOUT_FIGURES: &str = "A figure with no arrow is unchanged. Fights are simulated, by average players of each \
    monster's own level, who time their presses but do not step aside. Lengths are in metres and turns in degrees, and \
    a monster's size is its largest measure.";
const ABOUT_PICTURES: &str = "A picture has the earlier version above the later one. Red is the volume that hurts. \
    Where timing has changed, both are shown at the same millisecond, and the captions say which phase each has reached.";

/// A monster in the review, and the name of its picture's file if it has one.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub compared: &'a Compared,
    pub picture: Option<&'a str>,
}

/// `longest` is the most bytes that it may take.
pub fn markdown(entries: &[Entry<'_>], longest: usize) -> Text {
    let mut entries = entries.to_vec();
    entries.sort_by_key(|entry| Reverse(entry.compared.harm()));
    fitted(entries.len(), count_harmed(&entries), longest, |detail| {
        let mut document = Document::default();
        document.heading(2, Inline::text(headline(&entries)));
        document.table(
            ["Monster", "Changed", "New findings", "Conformance", "Balance", "Fights won", "Health lost"],
            entries.iter().take(detail.listed).map(|entry| summary_row(entry.compared)),
        );
        if !entries.is_empty() {
            document.paragraph(Inline::literal(ABOUT_FIGURES));
        }
        if entries.iter().any(|entry| entry.picture.is_some()) {
            document.paragraph(Inline::literal(ABOUT_PICTURES));
        }
        detail.explain(&mut document, entries.len(), "`menagerie diff`");
        for (rank, entry) in entries.iter().enumerate().take(detail.sections) {
            add_section(entry, detail, rank, &mut document);
        }
        document.finish()
    })
}

fn count_harmed(entries: &[Entry<'_>]) -> usize {
    entries.iter().filter(|entry| entry.compared.harm() > Some(Weight::Excused)).count()
}

fn headline(entries: &[Entry<'_>]) -> String {
    match (entries.len(), count_harmed(entries)) {
        (0, _) => "Review: no monster has changed".to_owned(),
        (1, 0) => "Review: 1 monster, with no new fault".to_owned(),
        (1, _) => "Review: 1 monster, with a new fault".to_owned(),
        (count, 0) => format!("Review: {count} monsters, none with a new fault"),
        (count, harmed) => format!("Review: {count} monsters, {harmed} with a new fault"),
    }
}

fn summary_row(compared: &Compared) -> [Inline; 7] {
    let mut name = Inline::text(&compared.id);
    if compared.status() != "changed" {
        name = name + Inline::text(format!(" ({})", compared.status()));
    }
    let mut codes: Vec<(Reverse<Weight>, &str)> =
        compared.new_remarks().iter().map(|remark| (Reverse(remark.weight), remark.code)).collect();
    codes.sort_unstable();
    codes.dedup();
    let codes =
        codes.into_iter().map(|(Reverse(weight), code)| mark(weight) + Inline::literal(" ") + Inline::code(code));
    let edits = compared.changes.iter().filter(|change| !change.is_of_the_standing());
    let mut kinds: Vec<String> = edits.map(|change| change.section.title().to_lowercase()).collect();
    kinds.dedup();
    let percent = |read: fn(Fights) -> u32| move |standing: &Standing| Some(format!("{}%", read(standing.fights?)));
    [
        name,
        Inline::text(if kinds.is_empty() { "-".to_owned() } else { kinds.join(", ") }),
        codes.reduce(|all, next| all + Inline::literal(", ") + next).unwrap_or(Inline::literal("None")),
        before_and_after(compared, |standing| Some(standing.conformance.to_string())),
        before_and_after(compared, |standing| Some(standing.balance.clone())),
        before_and_after(compared, percent(|fights| fights.percent_won)),
        before_and_after(compared, percent(|fights| fights.percent_of_health_lost)),
    ]
}

fn before_and_after(compared: &Compared, read: impl Fn(&Standing) -> Option<String>) -> Inline {
    let [before, after] = [&compared.before, &compared.after].map(|judged| read(&judged.as_ref()?.standing));
    match (before, after) {
        (Some(before), Some(after)) if before != after => {
            Inline::text(before) + Inline::literal(" → **") + Inline::text(after) + Inline::literal("**")
        }
        (_, after) => Inline::text(after.as_deref().unwrap_or("-")),
    }
}

fn mark(weight: Weight) -> Inline {
    Inline::literal(match weight {
        Weight::Error => "❌ error",
        Weight::Warning => "⚠️ warning",
        Weight::Excused => "excused",
    })
}

fn add_section(&Entry { compared, picture }: &Entry<'_>, detail: Detail, rank: usize, document: &mut Document) {
    let sources = match &compared.before {
        Some(before) if before.source != compared.source => format!("{} → {}", before.source, compared.source),
        _ => compared.source.clone(),
    };
    document.heading(3, Inline::text(format!("{}, {} ({sources})", compared.id, compared.status())));
    let mut new_remarks = compared.new_remarks();
    new_remarks.sort_by_key(|remark| Reverse(remark.weight));
    detail.table(document, ["New", "Code", "Finding", "Place"], new_remarks.into_iter().map(remark_row));
    let mut mended: Vec<&str> = compared.mended_remarks().iter().map(|remark| remark.code).collect();
    mended.sort_unstable();
    mended.dedup();
    if let Some(codes) = mended.into_iter().map(Inline::code).reduce(|all, next| all + Inline::literal(", ") + next) {
        document.paragraph(Inline::literal("Mended: ") + codes);
    }
    if let Some(file) = picture {
        let what =
            if compared.before.is_some() { "before, above, and after, below" } else { "at idle and as it strikes" };
        document.paragraph(Inline::image(Inline::text(format!("{} {what}", compared.id)), file));
    }
    // The summary has the verdicts, and the table above has the findings.
    let changes: Vec<&Change> = compared.changes.iter().filter(|change| !change.is_of_the_standing()).collect();
    let rows = most_telling(changes, detail.rows).into_iter().map(|change| change_row(compared, change, detail));
    detail.table(document, ["Kind", "What", "Before", "After", "By", "Frame"], rows);
    if compared.before.iter().chain(&compared.after).any(|judged| judged.model.is_some()) {
        document
            .paragraph(Inline::literal("A link cannot carry its model. To see it, run `menagerie view` on its file."));
    } else if let Some(url) = link(compared, "tab=changes").filter(|url| rank < detail.linked || !url.contains('#')) {
        let label = if compared.before.is_some() { "Compare them in the viewer" } else { "Open it in the viewer" };
        document.paragraph(Inline::link(Inline::literal(label), &url));
    }
}

/// Puts first, in their own order, the rows that a table of this length keeps: the first few of every section.
fn most_telling(changes: Vec<&Change>, most_rows: usize) -> Vec<&Change> {
    let sections = changes.chunk_by(|first, second| first.section == second.section);
    let mut ranked: Vec<(usize, &Change)> = sections.flat_map(|section| section.iter().copied().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let kept = most_rows.min(ranked.len());
    ranked[..kept].sort_by_key(|(_, change)| change.section);
    ranked.into_iter().map(|(_, change)| change).collect()
}

fn remark_row(remark: &Remark) -> [Inline; 4] {
    let mut words = Inline::text(&remark.message);
    if let Some(reason) = &remark.exception {
        words =
            words + Inline::literal(". **Excused:** ") + Inline::text(abridged(&json!(reason), LONGEST_REASON_CHARS));
    }
    [mark(remark.weight), Inline::code(remark.code), words, Inline::text(&remark.place)]
}

fn change_row(compared: &Compared, change: &Change, detail: Detail) -> [Inline; 6] {
    let [before, after] =
        [&change.before, &change.after].map(|value| Inline::text(abridged(value, LONGEST_VALUE_CHARS)));
    let frame = change.seen_after.as_ref().map(|sight| {
        let url = link(compared, &format!("{}&tab=changes", change.query_at(sight)));
        match url.filter(|url| detail.links_every_row || !url.contains('#')) {
            Some(url) => Inline::link(Inline::code(&sight.fixture), &url),
            None => Inline::code(&sight.fixture),
        }
    });
    let kind = Inline::literal(change.section.title());
    [kind, Inline::text(&change.what), before, after, Inline::text(change.difference()), frame.unwrap_or_default()]
}

/// Returns the viewer's link to the later version, against the earlier if that loaded. A model has none.
fn link(compared: &Compared, query: &str) -> Option<String> {
    let [before, after] = [&compared.before, &compared.after].map(|judged| match judged {
        Some(Judged { links: Some(links), model: None, .. }) => Some(links),
        _ => None,
    });
    Some(match before {
        Some(before) => after?.against(before, query),
        None => after?.query(&query.replace("tab=changes", "tab=checks")),
    })
}
