//! `menagerie diff`.

mod facts;

use std::collections::{BTreeMap, BTreeSet};

use facts::{Fact, Section};
use monster_definition::readable_json;
use serde::Serialize;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::input::Input;
use crate::links::{BaseUrl, warn_if_it_has_a_model};
use crate::print::Text;
use crate::reference::Reference;

#[derive(Serialize)]
struct Change {
    section: Section,
    what: String,
    /// Null where that side does not have it.
    before: Value,
    after: Value,
    fixture: Option<String>,
    before_url: Option<String>,
    after_url: Option<String>,
}

pub fn run(sides: [Input; 2], site: &BaseUrl, json: bool) -> Result<Text, Failure> {
    let bundle = Reference::default().bundle()?;
    let (links, facts) = (
        [site.links(&sides[0])?, site.links(&sides[1])?],
        [facts::of(&sides[0], &bundle)?, facts::of(&sides[1], &bundle)?],
    );
    let by_name: [BTreeMap<&str, &Fact>; 2] =
        facts.each_ref().map(|all| all.iter().map(|it| (it.what.as_str(), it)).collect());
    let mut seen = BTreeSet::new();
    let changed = facts[1].iter().chain(&facts[0]).filter(|fact| seen.insert(&fact.what)).filter_map(|fact| {
        let found = by_name.each_ref().map(|facts| facts.get(fact.what.as_str()));
        let [before, after] = found.map(|it| it.map_or(&Value::Null, |it| &it.value));
        let [before_url, after_url] = [0, 1].map(|side| Some(links[side].fixture(found[side]?.fixture.as_ref()?)));
        let (section, what, fixture) = (fact.section, fact.what.clone(), fact.fixture.clone());
        (before != after).then(|| Change {
            section,
            what,
            before: before.clone(),
            after: after.clone(),
            fixture,
            before_url,
            after_url,
        })
    });
    let mut changes: Vec<Change> = changed.collect();
    changes.sort_by_key(|change| change.section);
    if changes.iter().any(|change| change.fixture.is_some()) {
        sides.iter().for_each(warn_if_it_has_a_model);
    }
    Ok(match json {
        true => Text::json(&json!(changes)),
        false if changes.is_empty() => Text::of("Nothing differs."),
        false => as_text(&changes, links[1].are_short()),
    })
}

/// A link that carries a file is long, so only the first of those is printed.
fn as_text(changes: &[Change], are_links_short: bool) -> Text {
    let mut text = Text::new();
    for changes in changes.chunk_by(|a, b| a.section == b.section) {
        let rows = changes.iter().map(|it| {
            let more = it
                .after
                .as_f64()
                .zip(it.before.as_f64())
                .map(|(after, before)| ((after - before) * 1000.0).round() / 1000.0);
            let more = more.map(|more| format!("{more:+}")).unwrap_or_default();
            [it.what.clone(), brief(&it.before), brief(&it.after), more, it.fixture.clone().unwrap_or_default()]
        });
        let section = format!("{:?}", changes[0].section).to_uppercase();
        text.append(Text::table([&section, "BEFORE", "AFTER", "BY", "FIXTURE"], rows));
        text.blank();
    }
    let mut seen = BTreeSet::new();
    let linked = changes.iter().filter(|it| it.fixture.is_some() && seen.insert(&it.fixture));
    let links = linked.filter_map(|it| Some([it.fixture.clone()?, it.after_url.clone().or(it.before_url.clone())?]));
    let links: Vec<[String; 2]> = links.take(if are_links_short { usize::MAX } else { 1 }).collect();
    if !links.is_empty() {
        text.append(Text::table(["FIXTURE", "URL"], links));
    }
    text
}

fn brief(value: &Value) -> String {
    let text = match value {
        Value::Null => "-".to_owned(),
        Value::String(text) => text.clone(),
        other => readable_json(&json!([other])).lines().map(str::trim).collect::<String>(),
    };
    let text = if value.is_string() || value.is_null() { &text } else { &text[1..text.len() - 1] };
    if text.chars().count() > 36 { text.chars().take(35).chain(['…']).collect() } else { text.to_owned() }
}
