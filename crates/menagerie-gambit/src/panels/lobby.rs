//! Builds Gambit's lobby, and the pages that look back on earlier runs.

use menagerie_game::gambit::{Chronicle, Hoard, PastRun, Rules, Treasure};
use menagerie_game::names::the;
use menagerie_shell::link::Start;
use menagerie_shell::panel::{Node, button, group, icon, inner_link, text};
use menagerie_shell::play::{Menu, Menus, row, sheet};

use super::treasures::{emblem, line};
use super::{FOUND, FOUND_TITLE, HANDS, HANDS_TITLE, HISTORY, HISTORY_TITLE};
use crate::words;

pub fn lobby(hoard: &Hoard, chronicle: &Chronicle, menus: &Menus<'_>) -> Node {
    let chosen = menus.chosen_calling().and_then(|id| hoard.find_hero(id).ok()).unwrap_or(0);
    let callings = hoard.heroes.iter().enumerate().map(|(place, calling)| {
        let Treasure { id, name, icon: icon_id, .. } = &calling.power;
        let name = text("b", "", "").child(icon(icon_id)).child(name.trim_start_matches("The "));
        button("", "", Menu::Calling(id.to_string()))
            .pressed(place == chosen)
            .holding([name, text("small", "", words::calling(calling, hoard))])
    });
    let difficulty = menus.chosen_difficulty().unwrap_or(0);
    let highest = chronicle.steps_open.min(hoard.steps.len());
    let about = match difficulty.checked_sub(1).and_then(|step| hoard.steps.get(step)) {
        Some(step) => format!("Difficulty {difficulty}: {}", step.about),
        None if highest == 0 => "Three acts of dice hands. A win opens the next difficulty.".to_owned(),
        None => "The base difficulty.".to_owned(),
    };
    let step = |label: &str, name: &str, to: Option<usize>| {
        let button =
            button("", label, Menu::Difficulty(to.unwrap_or(0))).with("aria-label", name).enabled(to.is_some());
        if highest.max(difficulty) > 0 { button } else { Node::Nothing }
    };
    let harder = Some(difficulty + 1).filter(|&next| next <= highest);
    let steps = [step("−", "Easier", difficulty.checked_sub(1)), text("p", "", about), step("+", "Harder", harder)];
    let buttons = vec![
        button("", "Daily run", Menu::NewGame(Some(menus.daily_seed())))
            .with("title", "Everyone has the same seed today"),
        button("", HISTORY_TITLE, Menu::Open(HISTORY)),
        button("", HANDS_TITLE, Menu::Open(HANDS)),
    ];
    menus.lobby_of(vec![group("callings", callings), group("stepper", steps)], buttons)
}

pub fn history(rules: &Rules, chronicle: &Chronicle, menus: &Menus<'_>) -> Node {
    let mut runs: Vec<Node> = chronicle.runs.iter().rev().map(|run| past_run(run, rules, menus)).collect();
    if runs.is_empty() {
        runs.push(text("p", "muted", "Each run that ends is listed here, to be watched again."));
    }
    runs.insert(0, button("", FOUND_TITLE, Menu::Open(FOUND)));
    sheet("options hoard", HISTORY_TITLE, runs)
}

fn past_run(run: &PastRun, rules: &Rules, menus: &Menus<'_>) -> Node {
    let PastRun { setup, act, floor, killer, relics, best_hit, script } = run;
    let hero = setup.calling.and_then(|id| rules.hoard.treasure(id)).map_or("The Gambler", |power| &power.name);
    let place = rules.content.acts.get(act.saturating_sub(1)).map(|act| the(&act.name)).unwrap_or_default();
    let end =
        killer.as_ref().map_or("Won".to_owned(), |killer| format!("Killed by {killer}, on floor {floor} of {place}"));
    let about = format!("{end}. Difficulty {}, seed {}, best hit {best_hit}.", setup.difficulty, setup.seed);
    let watch = script.as_ref().map(|script| {
        let start = Start {
            seed: Some(setup.seed),
            calling: setup.calling.map(String::from),
            watch: Some(script.0.clone()),
            ..Start::default()
        };
        inner_link(&menus.link_to(start, setup.difficulty)).child("Watch")
    });
    let build =
        relics.iter().filter_map(|&id| rules.hoard.treasure(id)).map(|relic| emblem(relic).child(relic.name.as_str()));
    group("past", [row(hero, &about, watch.into()), group("parts-of-hand", build)])
}

/// Builds the page of the relics, faces and events that have been seen.
pub fn found(hoard: &Hoard, chronicle: &Chronicle) -> Node {
    let section = |title: &str, lines: Vec<Node>, all: usize| {
        group("", [text("h3", "", format!("{title}: {} of {all}", lines.len()))]).holding(lines)
    };
    let seen = |treasures: &[Treasure]| {
        treasures.iter().filter(|treasure| chronicle.found.contains(&treasure.id)).map(line).collect()
    };
    let events = hoard.events.iter().filter(|event| chronicle.found.contains(&event.id));
    let events = events.map(|event| row(&event.name, &event.about, Node::Nothing)).collect();
    let others =
        [section("Faces", seen(&hoard.faces), hoard.faces.len()), section("Events", events, hoard.events.len())];
    let parts = [section("Relics", seen(&hoard.relics), hoard.relics.len()), group("", others)];
    sheet("options hoard", FOUND_TITLE, vec![group("parts", parts).with("tabindex", "0")])
}
