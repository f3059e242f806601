//! Builds Delve's lobby, and the pages that look back on earlier runs.

use menagerie_game::chronicle::{Chronicle, PastRun};
use menagerie_game::delve::{Rules, Trait, Ware};
use menagerie_game::names::capitalized;
use menagerie_shell::panel::{Node, group, icon, text};
use menagerie_shell::play::{CallingCard, HeroLobby, Menus, RunRecap, found_page, found_section};

use super::signs::{line, ware_icon};
use super::{HELP, HELP_TITLE};

pub fn lobby(rules: &Rules, menus: &Menus<'_>) -> Node {
    let callings = rules.content.callings.iter().map(|calling| CallingCard {
        id: calling.id.as_str(),
        name: capitalized(calling.id.as_str()),
        icon: &calling.icon,
        about: calling.words(rules),
    });
    menus.hero_lobby(HeroLobby {
        callings: callings.collect(),
        steps: rules.content.steps.iter().map(|step| step.about.as_str()).collect(),
        about: "Thirteen floors on twelve hit points, with one life.",
        help_title: HELP_TITLE,
        help_page: HELP,
    })
}

pub fn past_runs(rules: &Rules, chronicle: &Chronicle, menus: &Menus<'_>) -> Node {
    menus.past_runs(chronicle, &|run: &PastRun| {
        let worn = run.build.iter().filter_map(|id| rules.content.ware(id.as_str()));
        RunRecap {
            hero: capitalized(rules.calling(run.setup.calling).id.as_str()),
            place: format!("floor {}", run.floor),
            build: worn.map(|ware| text("span", "sign", "").child(ware_icon(ware)).child(ware.name.as_str())).collect(),
        }
    })
}

/// Builds the page of the items and traits that have been seen, and of the mixes whose two potions have.
pub fn found(rules: &Rules, chronicle: &Chronicle) -> Node {
    let content = &rules.content;
    let is_found = |id: &str| chronicle.found.iter().any(|found| found.as_str() == id);
    let ware_line = |ware: &Ware| line(ware_icon(ware), &ware.name, &ware.words(rules), Node::Nothing);
    let wares = content.wares.iter().filter(|ware| is_found(ware.id.as_str())).map(ware_line);

    let is_a_foes = |each: &&Trait| rules.roster().rows.iter().any(|row| row.traits.contains(&each.id));
    let traits = content.traits.iter().filter(is_a_foes);
    let trait_line = |each: &Trait| line(icon(&each.icon), each.id.as_str(), &each.words(rules), Node::Nothing);
    let met = traits.clone().filter(|each| is_found(each.id.as_str())).map(trait_line);

    let mixes = content.mixes.iter().filter(|[one, other, _]| is_found(one.as_str()) && is_found(other.as_str()));
    let mixes = mixes.map(|[one, other, made]| {
        let made = rules.ware(made);
        line(ware_icon(made), &format!("{one} and {other}"), &format!("Makes a {}.", made.name), Node::Nothing)
    });
    let others = [
        found_section("Traits", met.collect(), traits.count()),
        found_section("Mixes", mixes.collect(), content.mixes.len()),
    ];
    found_page([found_section("Items", wares.collect(), content.wares.len()), group("", others)])
}
