//! Gambit's other pages: the way in, the offers, the hands and the summary.

use menagerie_game::gambit::{Command, Gain, Hand, Hero, Refusal, Room, Run, STUNS_OVER, Stage};
use menagerie_game::names::the;
use menagerie_scene::Mode;
use menagerie_scene::gambit::{Order, Playing, words};

use super::foes::{ICONS, icon};
use super::map;
use crate::input::layout::key_name;
use crate::play::pages::{self, menus, row, runs};
use crate::play::settings::Action;
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, button, group, text};

pub fn lobby(play: &Play) -> Node {
    let about = "Three acts of dice hands, against forty-two foes who show what they will do. Roll five, hold what you like, and choose whom to stop.";
    runs::lobby(play, Mode::Gambit, ("Gambit", about), ("Hands and signs", Page::Hands))
}

/// A save's title, and a line on it.
pub fn slot(run: &Run) -> (String, String) {
    let how = [(Stage::Won, "Won · "), (Stage::Lost, "Lost · ")]
        .into_iter()
        .find(|it| it.0 == run.stage())
        .map_or("", |it| it.1);
    (
        format!("Gambit, act {}, floor {}", run.act() + 1, run.path().len().max(1)),
        format!("{how}seed {} · {} HP", run.seed(), run.hero().health),
    )
}

pub fn help(play: &Play, hero: &Hero) -> Node {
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
            key_name("KeyR"),
            key_name("KeyF"),
            play.settings.label(Action::Target, false),
            play.settings.label(Action::Act, false),
        ),
    ];
    let charms = hero.charms.iter().map(|&it| row(words::charm(it).0, &words::charm(it).1, text("span", "", "")));
    let notes = group("effects", signs.chain(rules.map(|it| text("p", "", it))).chain(charms));
    pages::sheet("options", "Hands and signs", vec![group("parts", [group("", hands), notes])])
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
        button("", "", Intent::Gamble(Order::Do(take)))
            .with("data-digit", (place + 1).to_string())
            .enabled(run.allows(take).is_ok())
            .holding(parts)
    });
    let parts = [
        text("h2", "", title),
        text("p", "muted", about),
        group("wares", cards),
        button("", leave, Intent::Gamble(Order::Do(Command::Leave))),
    ];
    group("sheet offers", parts).with("role", "group").with("aria-label", title).with("data-menu", "")
}

pub fn sheet(play: &Play, playing: &Playing) -> Node {
    let run = playing.run();
    match play.page() {
        Some(Page::Map) => {
            pages::sheet("route", &run.rules().content.acts[run.act()].name, vec![map::chart(run, false)])
        }
        Some(Page::Pause) => menus::pause(play, ("Hands and signs", Page::Hands), !run.is_single()),
        None if play.gambling().is_none() && play.readiness >= 1.0 => summary(play, run),
        _ => Node::default(),
    }
}

fn summary(play: &Play, run: &Run) -> Node {
    let (cause, place) = (words::downfall(run).unwrap_or_default(), the(&run.rules().content.acts[run.act()].name));
    let (hero, hands, best) = (run.hero(), run.hands_scored(), run.best_hit());
    let (title, how) = match (run.stage() == Stage::Won, run.is_single()) {
        (true, true) => ("Victory", format!("With {} HP left.", hero.health)),
        (true, false) => ("You have broken the bank", format!("All three acts, with {} HP left.", hero.health)),
        (false, true) => ("Your luck has run out", format!("{cause}.")),
        (false, false) => ("Your luck has run out", format!("{cause}, on floor {} of {place}.", run.path().len())),
    };
    let facts = vec![
        ("Hands", hands.to_string()),
        ("Best hit", best.to_string()),
        ("Dice", format!("might +{}%, elements {}%", hero.scoring.might, hero.chance)),
    ];
    runs::summary(
        play,
        runs::Ended { mode: Mode::Gambit, seed: run.seed(), is_single: run.is_single() },
        (title, text("p", "", how)),
        facts,
        ("Book", Page::Book),
    )
}
