//! Delve's other pages: the way in, the rules, the log, the map's key and the summary.

use menagerie_game::delve::{FLOORS, Run};
use menagerie_scene::delve::Delving;

use super::{hud, pack};
use crate::play::pages::{self, dialog, menus, row};
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, button, group, text};

const RULES: [(&str, &str); 9] = [
    ("A turn", "One step or action. You cannot wait. Only stairs heal, by a third, and there is one life."),
    (
        "A swing",
        "Your power less its armour. Each is d[N], two N-sided dice averaged, plus a bonus. Gear adds to the die; enchantment, to the bonus.",
    ),
    (
        "Only you",
        "15% of your swings are excellent: three dice added, and its suit shatters. A swing that fails still chips 1, but never the last point.",
    ),
    ("Missiles", "Shots, throws and traps meet only the bonus of armour. Magic meets none of it."),
    ("One hand", "You wield one thing, and a swap takes a turn. A swung launcher deals at most 1."),
    (
        "Curses",
        "Two in three finds are cursed: from -5 to +5, and they will not come off. Scrolls identify, mend or destroy them.",
    ),
    ("Traps", "Half are noticed from the next tile. Walkers spring them, fliers do not, and each works once."),
    (
        "Pointer",
        "Press a tile to walk there. Point at a foe for the odds, and press it to attack. Press your own tile to use it.",
    ),
    (
        "Keys",
        "W A S D, the arrows or the number pad step; Q E Z C are the diagonals. F attacks, T changes target, X explores, the full stop goes to the stair, and Space uses your tile.",
    ),
];

pub fn help() -> Node {
    pages::sheet(
        "",
        "How to delve",
        RULES.map(|(name, rule)| row(name, rule, Node::default()).with("class", "line rule")).into(),
    )
}

pub fn lobby(play: &Play) -> Node {
    let saved = play.saves.slots.iter().find_map(|it| Some((&it.key, it.run().filter(|it| it.ending().is_none())?)));
    let resume = saved.map(|(key, run)| {
        button("primary", &format!("Continue on floor {}", run.floor().depth), Intent::Resume(Some(key.clone())))
    });
    let buttons = [
        button(if resume.is_some() { "" } else { "primary" }, "New run", Intent::NewRun(None)),
        button("", "How to delve", Intent::Open(Page::Help)),
        button("", "Saved games", Intent::Open(Page::Saves)),
        button("", "Back", Intent::Close),
    ];
    let about = "Thirteen floors on twelve hit points, a turn at a time. Every blow is your dice against theirs, and most of what you find is cursed. You have one life.";
    dialog(
        "lobby",
        "Delve",
        vec![text("h2", "", "Delve"), text("p", "", about), group("buttons", resume.into_iter().chain(buttons))],
    )
}

/// A save's title, and a line on it.
pub fn slot(run: &Run) -> (String, String) {
    let how = run.ending().map(|it| if it.is_won { "Won · ".to_owned() } else { format!("Killed by {} · ", it.cause) });
    (
        format!("Delve, floor {}", run.floor().depth),
        format!("{}seed {} · turn {}", how.unwrap_or_default(), run.seed(), run.turn()),
    )
}

pub fn sheet(play: &Play, delving: &Delving) -> Node {
    let run = delving.run();
    match play.page() {
        Some(Page::Pack) => pack::pack(delving),
        Some(Page::Log) => {
            let lines = run.log().iter().rev().map(|it| hud::line(it, true).with("data-turn", it.turn.to_string()));
            pages::sheet("history", "Log, newest first", lines.collect())
        }
        Some(Page::Map) => {
            let signs =
                [("you", "▲ you"), ("chest", "■ find"), ("stair", "◎ stair"), ("monster", "✖ foe"), ("trap", "◇ trap")];
            menus::map(&format!("Floor {}", run.floor().depth), signs)
        }
        Some(Page::Pause) => menus::pause(play, ("How to delve", Page::Help), !run.is_duel()),
        None if play.delving().is_none() && play.readiness >= 1.0 => summary(play, run),
        _ => Node::default(),
    }
}

fn summary(play: &Play, run: &Run) -> Node {
    let Some(ending) = run.ending() else { return Node::default() };
    let (hero, rules, depth) = (run.hero(), run.rules(), run.floor().depth);
    let (title, how) = match (ending.is_won, run.is_duel()) {
        (true, true) => ("Victory", format!("With {} HP left.", hero.health)),
        (true, false) => ("You have reached the bottom", format!("All {FLOORS} floors, with {} HP left.", hero.health)),
        (false, true) => ("You have died", format!("Killed by {}.", ending.cause)),
        (false, false) => ("You have died", format!("Killed by {}, on floor {depth} of {FLOORS}.", ending.cause)),
    };
    let worn: Vec<String> = hero.pack.iter().filter(|it| it.is_worn).map(|it| it.name(rules)).collect();
    let seed = match run.is_duel() {
        true => text("span", "", run.seed().to_string()),
        false => text("a", "", run.seed().to_string()).with("href", format!("?play={}&seed={}", Run::MODE, run.seed())),
    };
    let facts = [
        ("Turns", text("span", "", run.turn().to_string())),
        ("Kills", text("span", "", run.kills().to_string())),
        ("Dice", text("span", "", format!("power {}, armour {}", hero.power(rules), hero.armor(rules)))),
        ("Gear", text("span", "", if worn.is_empty() { "none".to_owned() } else { worn.join(", ") })),
        ("Seed", seed),
    ];
    let facts = facts.into_iter().flat_map(|(name, value)| [text("dt", "", name), text("dd", "", "").holding([value])]);
    let last = run.log().iter().filter(|it| it.turn == run.turn()).map(|it| hud::line(it, true));
    let buttons = [
        button("primary", if run.is_duel() { "Fight again" } else { "New run" }, Intent::NewRun(None))
            .with("data-first", ""),
        button("", "Same seed again", Intent::NewRun(Some(run.seed()))),
        button("", "Log", Intent::Open(Page::Log)),
        menus::leave(play),
    ];
    let parts = vec![
        text("h2", "", title),
        text("p", "", how),
        group("last", last),
        text("dl", "", "").holding(facts),
        group("column", buttons),
    ];
    dialog("notice summary", title, parts)
}
