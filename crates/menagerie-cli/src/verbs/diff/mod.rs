//! `menagerie diff` says what differs between two monsters, with a link to the fixture that shows each change.

mod facts;

use std::collections::{BTreeMap, BTreeSet};

use facts::{Fact, Section};
use monster_definition::readable_json;
use serde::Serialize;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::input::Input;
use crate::links::{BaseUrl, Links, warn_if_it_has_a_model};
use crate::print::Text;
use crate::reference::Reference;

/// A longer value is cut short in the table.
const LONGEST_VALUE_CHARS: usize = 36;

/// One fact that differs. A value is null on a side that lacks the fact.
#[derive(Serialize)]
struct Change {
    section: Section,
    what: String,
    before: Value,
    after: Value,
    fixture: Option<String>,
    before_url: Option<String>,
    after_url: Option<String>,
}

/// One of the two monsters, with its facts by name.
struct Side<'a> {
    facts: BTreeMap<&'a str, &'a Fact>,
    links: &'a Links,
}

pub fn run(before: &Input, after: &Input, site: &BaseUrl, json: bool) -> Result<Text, Failure> {
    let bundle = Reference::default().bundle()?;
    let before_links = site.links(before)?;
    let after_links = site.links(after)?;
    let before_facts = facts::collect(before, &bundle)?;
    let after_facts = facts::collect(after, &bundle)?;
    let before_side = Side::new(&before_facts, &before_links);
    let after_side = Side::new(&after_facts, &after_links);

    let mut changes = Vec::new();
    let mut compared = BTreeSet::new();
    for Fact { section, what, fixture, .. } in after_facts.iter().chain(&before_facts) {
        if compared.insert(what) && before_side.value(what) != after_side.value(what) {
            changes.push(Change {
                section: *section,
                what: what.clone(),
                before: before_side.value(what).clone(),
                after: after_side.value(what).clone(),
                fixture: fixture.clone(),
                before_url: before_side.url(what),
                after_url: after_side.url(what),
            });
        }
    }
    changes.sort_by_key(|change| change.section);

    if changes.iter().any(|change| change.fixture.is_some()) {
        warn_if_it_has_a_model(before);
        warn_if_it_has_a_model(after);
    }
    if json {
        return Ok(Text::json(&json!(changes)));
    }
    if changes.is_empty() {
        return Ok(Text::of("Nothing differs."));
    }
    let mut text = tables_by_section(&changes);
    // A link that carries a file is long, so only the first of those is printed.
    let most_links = if after_links.are_short() { usize::MAX } else { 1 };
    text.append(table_of_links(&changes, most_links));
    Ok(text)
}

impl<'a> Side<'a> {
    fn new(facts: &'a [Fact], links: &'a Links) -> Self {
        Self { facts: facts.iter().map(|fact| (fact.what.as_str(), fact)).collect(), links }
    }

    fn value(&self, what: &str) -> &Value {
        self.facts.get(what).map_or(&Value::Null, |fact| &fact.value)
    }

    fn url(&self, what: &str) -> Option<String> {
        let fixture = self.facts.get(what)?.fixture.as_ref()?;
        Some(self.links.fixture(fixture))
    }
}

fn tables_by_section(changes: &[Change]) -> Text {
    let mut text = Text::new();
    for changes in changes.chunk_by(|first, second| first.section == second.section) {
        let section = format!("{:?}", changes[0].section).to_uppercase();
        text.append(Text::table([&section, "BEFORE", "AFTER", "BY", "FIXTURE"], changes.iter().map(row)));
        text.blank();
    }
    text
}

fn row(change: &Change) -> [String; 5] {
    let difference = match (change.before.as_f64(), change.after.as_f64()) {
        (Some(before), Some(after)) => format!("{:+}", ((after - before) * 1000.0).round() / 1000.0),
        _ => String::new(),
    };
    let fixture = change.fixture.clone().unwrap_or_default();
    [change.what.clone(), abridged(&change.before), abridged(&change.after), difference, fixture]
}

/// Lists each fixture once, with its link on the later side if that has one.
fn table_of_links(changes: &[Change], most_links: usize) -> Text {
    let mut rows = Vec::new();
    let mut listed = BTreeSet::new();
    for change in changes {
        if let Some(fixture) = &change.fixture
            && listed.insert(fixture)
            && let Some(url) = change.after_url.as_ref().or(change.before_url.as_ref())
        {
            rows.push([fixture.clone(), url.clone()]);
        }
    }
    rows.truncate(most_links);
    if rows.is_empty() { Text::new() } else { Text::table(["FIXTURE", "URL"], rows) }
}

/// A value on one short line.
fn abridged(value: &Value) -> String {
    let text = match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        _ => {
            // Inside a list, a value is laid out as it would be inside a file. The list's own brackets then come off.
            let list: String = readable_json(&json!([value])).lines().map(str::trim).collect();
            list[1..list.len() - 1].to_owned()
        }
    };
    if text.chars().count() <= LONGEST_VALUE_CHARS {
        return text;
    }
    text.chars().take(LONGEST_VALUE_CHARS - 1).chain(['…']).collect()
}
