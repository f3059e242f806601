//! What the bots' fights show: the table of wins, the lengths of the fights in one of its cells, and the checklist.

use menagerie_game::LARGEST_PARTY;
use menagerie_game::names::capitalized;
use menagerie_game::timing::Accuracy;
use menagerie_shell::panel::{Node, button, element, group, text};
use menagerie_worker::lint::{ChecklistItem, Judgement, Tick};
use menagerie_worker::study::{Cell, Results};

use crate::mode::{Command, Setting};
use crate::panels::Context;
use crate::panels::widgets::{Facts, heading, segments, toggle};

/// The tallest bar of the chart of lengths is this many CSS pixels high.
const TALLEST_BAR: u64 = 64;

/// A cell of the table of wins.
#[derive(Clone, Copy, PartialEq)]
struct Matchup {
    level: u32,
    party: usize,
}

/// The table stays up, with empty cells, while an edit is on its way to new results.
pub fn fights(context: Context<'_>) -> Vec<Node> {
    let study = &context.mode.verdicts.study;
    let Some(latest) = study.latest(context.subject()) else { return Vec::new() };
    let current = study.current(context.subject());
    let settings = context.settings();
    let chosen = Matchup { level: settings.level.unwrap_or(latest.level), party: settings.party };
    let progress = current.map_or(0.0, |results| results.progress);
    let skills = Accuracy::NAMED.map(|(accuracy, name)| {
        let tip =
            accuracy.deviation_ms().map_or_else(|| "Never presses".to_owned(), |ms| format!("Errs by about {ms} ms"));
        toggle(&capitalized(name), settings.skill == accuracy, Command::Set(Setting::Skill(accuracy)))
            .with("title", tip)
    });
    let key = "Percent won, by level (across) and party size (down). The bar in a cell is the HP lost. Heroes gain a tier at levels 4 and 8, \
        and a monster above their tier hits x1.6. Faint figures are still being fought.";
    let mut parts = vec![
        heading("Win rate"),
        segments("Timing of the bots", skills),
        table_of_wins(current, latest.last_level, chosen).state("aria-busy", progress < 1.0),
        element("progress")
            .with("aria-label", "Fights simulated")
            .with("value", progress.to_string())
            .state("data-done", progress >= 1.0),
        text("p", "key", key),
        heading("Fight length"),
        text("p", "key", format!("Level {}, party of {}. Press a cell for another.", chosen.level, chosen.party)),
    ];
    parts.extend(find_cell(current, chosen).into_iter().flat_map(lengths));
    parts
}

pub fn checklist(judgement: Option<&Judgement>, context: Context<'_>) -> Vec<Node> {
    let Some((judgement, results)) = judgement.zip(context.mode.verdicts.study.current(context.subject())) else {
        return Vec::new();
    };
    let items = judgement.checklist.iter().chain(&results.checklist).map(checklist_row);
    vec![heading("Checklist").keyed("checklist-title"), text("ul", "checklist", "").keyed("checklist").holding(items)]
}

fn find_cell(results: Option<&Results>, matchup: Matchup) -> Option<&Cell> {
    results?.cells.iter().find(|cell| cell.level == matchup.level && cell.party == matchup.party)
}

fn table_of_wins(results: Option<&Results>, last_level: u32, chosen: Matchup) -> Node {
    let levels = (1..=last_level).map(|level| text("th", "", level.to_string()).with("scope", "col"));
    let rows = (1..=LARGEST_PARTY).map(|party| {
        let cells = (1..=last_level).map(|level| {
            let matchup = Matchup { level, party };
            element("td").child(cell_button(matchup, find_cell(results, matchup)).pressed(matchup == chosen))
        });
        element("tr").child(text("th", "", party.to_string()).with("scope", "row")).holding(cells)
    });
    let head = element("thead").child(element("tr").child(element("td")).holding(levels));
    text("table", "heat", "")
        .with("aria-label", "Win rate by level and party size")
        .holding([head, element("tbody").holding(rows)])
}

fn cell_button(Matchup { level, party }: Matchup, cell: Option<&Cell>) -> Node {
    let choose = Command::Set(Setting::Matchup { level, party });
    let mut name = format!("Level {level}, party of {party}");
    let choice = match cell {
        Some(Cell { percent_won: won, percent_of_health_lost: lost, .. }) => {
            name += &format!(": {won}% won, {lost}% of HP lost");
            button("", &won.to_string(), choose).with("style", format!("--won: {won}; --lost: {lost}%"))
        }
        None => button("", "…", choose),
    };
    choice.with("aria-label", &name).with("title", name)
}

fn lengths(cell: &Cell) -> [Node; 2] {
    let tallest = cell.lengths.iter().map(|bar| bar.lost + bar.won).max().unwrap_or(1);
    let labelled_every = cell.lengths.len().div_ceil(10);
    let bars = cell.lengths.iter().enumerate().map(|(place, bar)| {
        let part = |class: &str, fights: u64| {
            text("span", class, "").with("style", format!("height: {}px", (fights * TALLEST_BAR).div_ceil(tallest)))
        };
        let label = if place % labelled_every == 0 { bar.first_turn.to_string() } else { String::new() };
        group("", [part("lost", bar.lost), part("won", bar.won), text("span", "", label)])
            .with("title", format!("{} won, {} lost", bar.won, bar.lost))
    });
    let chart = group("lengths", bars)
        .with("role", "img")
        .with("aria-label", format!("Turns: nine in ten take {}", cell.usual_turns));
    let facts = cell.facts.iter().fold(Facts::default(), |facts, fact| facts.with(&fact.name, fact.value.as_str()));
    [chart, facts.into()]
}

fn checklist_row(item: &ChecklistItem) -> Node {
    let (mark, name) = match item.tick {
        Tick::Passes => ("✓", "passes"),
        Tick::Explained => ("✓", "explained"),
        Tick::Fails => ("✗", "fails"),
        Tick::Open => ("…", "open"),
    };
    let mark = text("span", "", mark).with("role", "img").with("aria-label", name);
    element("li")
        .with("data-tick", name)
        .holding([mark, text("span", "", &item.question).child(text("small", "", &item.evidence))])
}
