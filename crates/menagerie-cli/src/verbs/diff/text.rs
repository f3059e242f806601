//! Writes a comparison for the terminal, or as JSON.

use std::collections::BTreeSet;

use menagerie_review::{Change, Remark, Sight, abridged};
use serde_json::{Value, json};

use super::compared::{Compared, Judged};
use crate::print::Text;

/// A longer value is cut short in the table.
const LONGEST_VALUE_CHARS: usize = 44;

/// Writes one monster's changes in a table for each section, then its new findings, and then links.
pub fn changes(compared: &Compared) -> Text {
    let mut text = Text::new();
    for changes in compared.changes.chunk_by(|first, second| first.section == second.section) {
        let section = changes[0].section.title().to_uppercase();
        text.append(Text::table([&section, "BEFORE", "AFTER", "BY", "FIXTURE"], changes.iter().map(row)));
        text.blank();
    }
    let new_remarks = compared.new_remarks();
    for Remark { weight, code, message, place, .. } in &new_remarks {
        text.line(format!("new {} {code}: {message}", weight.as_str()));
        text.line(format!("  {place}"));
    }
    if !new_remarks.is_empty() {
        text.blank();
    }
    text.append(table_of_links(compared));
    text
}

/// Writes each monster that has changed since a revision under a line that names it.
pub fn all_changes(all: &[Compared]) -> Text {
    let mut text = Text::new();
    for compared in all {
        text.line(format!("{} ({}): {}", compared.id, compared.source, compared.status()));
        text.blank();
        text.append(changes(compared));
    }
    text
}

pub fn changes_as_json(compared: &Compared) -> Value {
    let changes = compared.changes.iter().map(|change| {
        json!({
            "section": change.section,
            "what": change.what,
            "before": change.before,
            "after": change.after,
            "fixture": change.sight().map(|sight| &sight.fixture),
            "before_url": url(compared.before.as_ref(), change.seen_before.as_ref()),
            "after_url": url(compared.after.as_ref(), change.seen_after.as_ref()),
        })
    });
    changes.collect()
}

pub fn monster_as_json(compared: &Compared) -> Value {
    let standing = |judged: &Option<Judged>| {
        let standing = &judged.as_ref()?.standing;
        let win_rate = standing.fights.map(|fights| f64::from(fights.percent_won) / 100.0);
        Some(json!({ "verdict": standing.conformance, "balance": standing.balance, "win_rate": win_rate }))
    };
    let new_findings = compared.new_remarks().into_iter().map(|Remark { code, weight, subject, message, place, .. }| {
        json!({ "code": code, "severity": weight.as_str(), "subject": subject, "message": message, "place": place })
    });
    json!({
        "id": compared.id,
        "source": compared.source,
        "status": compared.status(),
        "before": standing(&compared.before),
        "after": standing(&compared.after),
        "new_findings": new_findings.collect::<Value>(),
        "changes": changes_as_json(compared),
    })
}

fn url(judged: Option<&Judged>, sight: Option<&Sight>) -> Option<String> {
    Some(judged?.links.as_ref()?.query(&sight?.query()))
}

fn row(change: &Change) -> [String; 5] {
    let [before, after] = [&change.before, &change.after].map(|value| abridged(value, LONGEST_VALUE_CHARS));
    let fixture = change.sight().map(|sight| sight.fixture.clone()).unwrap_or_default();
    [change.what.clone(), before, after, change.difference(), fixture]
}

/// Lists each fixture once, with its link on the later side if that has one.
fn table_of_links(compared: &Compared) -> Text {
    // A link that carries a file is long, so only the first of those is printed.
    let are_short =
        compared.after.as_ref().and_then(|after| after.links.as_ref()).is_some_and(|links| links.are_short());
    let most_links = if are_short { usize::MAX } else { 1 };
    let mut listed = BTreeSet::new();
    let rows = compared.changes.iter().filter_map(|change| {
        let fixture = &change.sight().filter(|sight| listed.insert(&sight.fixture))?.fixture;
        let later = url(compared.after.as_ref(), change.seen_after.as_ref());
        Some([fixture.clone(), later.or_else(|| url(compared.before.as_ref(), change.seen_before.as_ref()))?])
    });
    let rows: Vec<[String; 2]> = rows.take(most_links).collect();
    if rows.is_empty() { Text::new() } else { Text::table(["FIXTURE", "URL"], rows) }
}
