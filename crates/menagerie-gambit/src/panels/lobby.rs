//! Builds Gambit's lobby, and the pages that look back on earlier runs.

use menagerie_game::chronicle::{Chronicle, PastRun};
use menagerie_game::gambit::{Hoard, Rules, Treasure};
use menagerie_game::names::the;
use menagerie_shell::panel::{Node, group};
use menagerie_shell::play::{CallingCard, HeroLobby, Menus, RunRecap, found_page, found_section, row};

use super::treasures::{emblem, line};
use super::{HANDS, HANDS_TITLE};
use crate::words;

pub fn lobby(hoard: &Hoard, menus: &Menus<'_>) -> Node {
    let callings = hoard.heroes.iter().map(|calling| CallingCard {
        id: calling.power.id.as_str(),
        name: calling.power.name.trim_start_matches("The ").to_owned(),
        icon: &calling.power.icon,
        about: words::calling(calling, hoard),
    });
    menus.hero_lobby(HeroLobby {
        callings: callings.collect(),
        steps: hoard.steps.iter().map(|step| step.about.as_str()).collect(),
        about: "Three acts of dice hands.",
        help_title: HANDS_TITLE,
        help_page: HANDS,
    })
}

pub fn history(rules: &Rules, chronicle: &Chronicle, menus: &Menus<'_>) -> Node {
    menus.past_runs(chronicle, &|run: &PastRun| {
        let hero = run.setup.calling.and_then(|id| rules.hoard.treasure(id)).map_or("The Gambler", |power| &power.name);
        let act = rules.content.acts.get(run.act.saturating_sub(1)).map(|act| the(&act.name)).unwrap_or_default();
        let relics = run.build.iter().filter_map(|&id| rules.hoard.treasure(id));
        RunRecap {
            hero: hero.to_owned(),
            place: format!("floor {} of {act}", run.floor),
            build: relics.map(|relic| emblem(relic).child(relic.name.as_str())).collect(),
        }
    })
}

/// Builds the page of the relics, faces and events that have been seen.
pub fn found(hoard: &Hoard, chronicle: &Chronicle) -> Node {
    let seen = |title: &str, treasures: &[Treasure]| {
        let lines = treasures.iter().filter(|treasure| chronicle.found.contains(&treasure.id)).map(line);
        found_section(title, lines.collect(), treasures.len())
    };
    let events = hoard.events.iter().filter(|event| chronicle.found.contains(&event.id));
    let events = events.map(|event| row(&event.name, &event.about, Node::Nothing)).collect();
    let others = [seen("Faces", &hoard.faces), found_section("Events", events, hoard.events.len())];
    found_page([seen("Relics", &hoard.relics), group("", others)])
}
