//! Gambit's help, its offers, its map's page, and the summary of a run.

use menagerie_game::gambit::{Command, Gain, Hand, Hero, Refusal, Room, Run, STUNS_OVER, Stage};
use menagerie_game::names::the;
use menagerie_shell::Fact;
use menagerie_shell::input::{Action, Code};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus, RunEnding, row, sheet};

use super::foes::{ICONS, icon};
use super::{HANDS_TITLE, map};
use crate::{Order, Playing, words};

pub fn help(hero: &Hero, menus: &Menus<'_>) -> Node {
    let hands = Hand::ALL.into_iter().rev().map(|it| {
        let (share, base) = hero.scoring.terms(it);
        row(
            it.name(),
            if it == Hand::Straight { "Five in a row" } else { "" },
            text("span", "", format!("pips × {share}% + {base}")),
        )
    });
    let signs = [
        "Attacks, for just that damage.",
        "Gains block, until its next action.",
        "Heals or strengthens.",
        "Interferes with your next dice.",
        "Steals from your next turn.",
    ];
    let signs = ICONS
        .into_iter()
        .zip(signs)
        .map(|(class, does)| text("p", "", "").holding([icon(class, String::new()), text("span", "", does)]));
    let rules = [
        format!(
            "Your dice score as the hand that deals most. Might adds {}% to every hand. Each die has a {}% chance of an element, which adds damage; different elements add a combo.",
            hero.scoring.might, hero.chance
        ),
        format!(
            "One hit for over {STUNS_OVER}% of a foe's full HP stuns it, and it skips its intent. Not before it has acted, nor two turns running."
        ),
        format!(
            "Keys: 1 to 6 hold, {} rerolls, {} scores, {} changes target. The arrows and {} work every button.",
            menus.keyboard().name(Code::KeyR),
            menus.keyboard().name(Code::KeyF),
            menus.key_for(Action::Target),
            menus.key_for(Action::Act),
        ),
    ];
    let charms = hero.charms.iter().map(|&it| row(words::charm(it).0, &words::charm(it).1, text("span", "", "")));
    let notes = group("effects", signs.chain(rules.map(|it| text("p", "", it))).chain(charms));
    sheet("options", HANDS_TITLE, vec![group("parts", [group("", hands), notes])])
}

pub fn offers(playing: &Playing) -> Node {
    let (run, room) = (playing.run(), playing.run().node().map_or(Room::Combat, |it| it.room));
    let (title, about, leave) = match room {
        Room::Rest => ("A fire", "Rest, or practise.", "Move on"),
        Room::Shop => ("A pedlar", "Buy all that you can pay for.", "Leave"),
        Room::Shrine => ("A shrine", "It will strike one bargain.", "Leave"),
        _ => ("Choose a reward", &*playing.news, "Take none"),
    };
    let cards = run.offers().iter().enumerate().map(|(place, offer)| {
        let ((name, does), take) = (words::offer(offer, run.hero()), Command::Take(place));
        let price = [(offer.gold, "gold"), (offer.health, "HP")]
            .into_iter()
            .find(|it| it.0 > 0)
            .map(|(price, of)| format!("Costs {price} {of}"));
        let useless = (run.allows(take) == Err(Refusal::NoUse))
            .then(|| if offer.gain == Gain::Charm { "Your belt is full" } else { "No need" }.to_owned());
        let sign = ["dagger", "cube", "shrine", "vigor", "potion", "shop", "pouch"][offer.gain as usize];
        let parts = [
            icon(sign, String::new()),
            text("b", "", name),
            text("small", "", does),
            text("em", "", useless.or(price).unwrap_or_default()),
        ];
        button("", "", Order::Do(take))
            .with("data-digit", (place + 1).to_string())
            .enabled(run.allows(take).is_ok())
            .holding(parts)
    });
    let parts = [
        text("h2", "", title),
        text("p", "muted", about),
        group("wares", cards),
        button("", leave, Order::Do(Command::Leave)),
    ];
    group("sheet offers", parts).with("role", "group").with("aria-label", title).with("data-menu", "")
}

pub fn route(run: &Run) -> Node {
    sheet("route", &run.rules().content.acts[run.act()].name, vec![map::chart(run, false)])
}

pub fn summary(run: &Run, menus: &Menus<'_>) -> Node {
    let (cause, place) = (words::downfall(run).unwrap_or_default(), the(&run.rules().content.acts[run.act()].name));
    let (hero, hands, best) = (run.hero(), run.hands_scored(), run.best_hit());
    let (title, how) = match (run.stage() == Stage::Won, run.is_single()) {
        (true, true) => ("Victory", format!("With {} HP left.", hero.health)),
        (true, false) => ("You have broken the bank", format!("All three acts, with {} HP left.", hero.health)),
        (false, true) => ("Your luck has run out", format!("{cause}.")),
        (false, false) => ("Your luck has run out", format!("{cause}, on floor {} of {place}.", run.path().len())),
    };
    let facts = [
        ("Hands", hands.to_string()),
        ("Best hit", best.to_string()),
        ("Dice", format!("might +{}%, elements {}%", hero.scoring.might, hero.chance)),
    ];
    menus.run_summary(RunEnding {
        title,
        account: text("p", "", how),
        facts: facts.into_iter().map(|(name, value)| Fact { name, value }).collect(),
        review: button("", "Book", Menu::Open(MenuPage::Book)),
    })
}
