//! Gambit's help, its offers, its map's page, and the summary of a run.

use menagerie_game::gambit::{Command, Gain, Hand, Hero, Intent, Refusal, Room, Run, STUNS_OVER, Stage};
use menagerie_game::names::the;
use menagerie_shell::Fact;
use menagerie_shell::input::{Action, Code};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus, PAST_RUNS_TITLE, RunEnding, row, sheet};

use super::foes::{icon_of, intent_icon, sign};
use super::treasures::emblem;
use super::{HANDS_TITLE, map};
use crate::{Order, Playing, words};

pub fn help(hero: &Hero, menus: &Menus<'_>) -> Node {
    let hands = Hand::ALL.into_iter().rev().map(|hand| {
        let (share, base) = hero.scoring.terms(hand);
        row(
            hand.name(),
            if hand == Hand::Straight { "Five in a row" } else { "" },
            text("span", "", format!("pips × {share}% + {base}")),
        )
    });
    let signs = [
        (Intent::Attack, "Attacks, for just that damage."),
        (Intent::Defend, "Gains block, until its next action."),
        (Intent::Mend, "Heals or strengthens."),
        (Intent::Interfere, "Interferes with your next dice."),
        (Intent::Steal, "Steals from your next turn."),
    ];
    let signs = signs.into_iter().map(|(intent, does)| {
        text("p", "", "").holding([sign(intent_icon(intent), String::new()), text("span", "", does)])
    });
    let rules = [
        format!(
            "Your dice score as the hand that deals most. Might adds {}% to every hand. Each die has a {}% chance of an element, which adds damage; different elements add a combo.",
            hero.scoring.might, hero.chance
        ),
        format!(
            "One hit for over {STUNS_OVER}% of a foe's max HP stuns it, and it skips its intent. Not before it has acted, nor two turns running."
        ),
        format!(
            "Keys: 1 to 6 hold, {} rerolls, {} scores, {} changes target. The arrows and {} work every button.",
            menus.keyboard().name(Code::KeyR),
            menus.keyboard().name(Code::KeyF),
            menus.key_for(Action::Target),
            menus.key_for(Action::Act),
        ),
    ];
    let charms = hero.charms.iter().map(|&charm| words::charm(charm));
    let charms = charms.map(|charm| row(&charm.name, &charm.does, text("span", "", "")));
    let notes = group("effects", signs.chain(rules.map(|rule| text("p", "", rule))).chain(charms));
    sheet("options", HANDS_TITLE, vec![group("parts", [group("", hands), notes])])
}

/// Builds the choice at a fire, a pedlar or a shrine, or after a fight.
pub fn offers(playing: &Playing) -> Node {
    let run = playing.run();
    let room = playing.run().node().map_or(Room::Combat, |node| node.room);
    let (title, about, leave) = match room {
        _ if let Some(event) = run.event() => (&*event.name, &*event.about, "Move on"),
        Room::Rest => ("A fire", "Rest, or forge a face.", "Move on"),
        Room::Shop => ("A pedlar", "Buy all that you can pay for.", "Leave"),
        Room::Shrine => ("A shrine", "It will strike one bargain.", "Leave"),
        _ => ("Choose a reward", &*playing.news, "Take none"),
    };
    let cards = run.offers().iter().enumerate().map(|(place, offer)| {
        let words::Description { name, does } = words::card(offer, run);
        let take = Command::Take(place);
        let terms = match run.allows(take) {
            Err(Refusal::NoUse) if offer.gain == Gain::Charm => "Your belt is full".to_owned(),
            Err(Refusal::NoUse) => "No need".to_owned(),
            _ => words::terms(offer, &run.rules().hoard),
        };
        let icon_id = offer
            .charm
            .filter(|_| offer.gain == Gain::Charm)
            .map_or(icon_of("reward", offer.gain), |charm| icon_of("reward", charm));
        let treasure = offer.item.and_then(|id| run.rules().hoard.treasure(id));
        let parts = [
            treasure.map_or_else(|| sign(&icon_id, String::new()), emblem),
            text("b", "", name),
            text("small", "", does),
            text("em", "", terms),
        ];
        button("", "", Order::Do(take))
            .with("data-digit", (place + 1).to_string())
            .enabled(run.allows(take).is_ok())
            .holding(parts)
    });
    let Hero { health, max_health, gold, .. } = run.hero();
    let means = if run.fight().is_none() {
        format!(" You have {health} of {max_health} HP, and {gold} gold.")
    } else {
        String::new()
    };
    let parts = [
        text("h2", "", title),
        text("p", "muted", format!("{about}{means}")),
        group("wares", cards),
        button("", leave, Order::Do(Command::Leave)),
    ];
    group("sheet offers", parts).with("role", "group").with("aria-label", title).with("data-menu", "")
}

/// Builds the page on which the map is only looked at.
pub fn route(run: &Run) -> Node {
    sheet("route", &run.rules().content.acts[run.act()].name, vec![map::chart(run, map::Purpose::Viewing)])
}

pub fn summary(run: &Run, menus: &Menus<'_>) -> Node {
    let cause = words::downfall(run).unwrap_or_default();
    let place = the(&run.rules().content.acts[run.act()].name);
    let hero = run.hero();
    let hands = run.hands_scored();
    let best = run.best_hit();
    let (title, how) = match (run.stage() == Stage::Won, run.is_single()) {
        (true, true) => ("Victory", format!("With {} HP left.", hero.health)),
        (true, false) => ("You have broken the bank", format!("All three acts, with {} HP left.", hero.health)),
        (false, true) => ("Your luck has run out", format!("{cause}.")),
        (false, false) => ("Your luck has run out", format!("{cause}, on floor {} of {place}.", run.path().len())),
    };
    let facts = [
        ("Hands", hands.to_string()),
        ("Best hit", best.to_string()),
        ("Dice", format!("might +{}%, elements {}%, before relics", hero.scoring.might, hero.chance)),
    ];
    menus.run_summary(RunEnding {
        title,
        account: text("p", "", how).child(group("parts-of-hand", run.rules().hoard.owned_by(hero).map(emblem))),
        facts: facts.into_iter().map(|(name, value)| Fact { name, value }).collect(),
        review: vec![if run.is_single() {
            button("", "Book", Menu::Open(MenuPage::Book))
        } else {
            button("", PAST_RUNS_TITLE, Menu::Open(MenuPage::PAST_RUNS))
        }],
    })
}
