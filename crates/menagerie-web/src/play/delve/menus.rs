//! Delve's other pages: the way in, the rules, the log, the map's key and the summary.

use menagerie_game::delve::{FLOORS, Run};
use menagerie_scene::Mode;
use menagerie_scene::delve::Delving;

use super::{DIAGONAL_KEYS, hud, pack};
use crate::input::layout::{key_name, key_names};
use crate::play::pages::{self, menus, row, runs};
use crate::play::settings::Action;
use crate::play::{Page, Play};
use crate::ui::kit::{Node, group, text};

const RULES: [(&str, &str); 8] = [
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
];

pub fn help(play: &Play) -> Node {
    let [attack, target, explore, stair] = ["KeyF", "KeyT", "KeyX", "Period"].map(key_name);
    let keys = format!(
        "{}, the arrows or the number pad step; {} are the diagonals. {attack} attacks, {target} changes target, {explore} explores, “{stair}” goes to the stair, and {} uses your tile.",
        play.settings.way_labels(),
        key_names(&DIAGONAL_KEYS),
        play.settings.label(Action::Act, false),
    );
    let rules = RULES.into_iter().chain([("Keys", keys.as_str())]);
    let rows = rules.map(|(name, rule)| row(name, rule, Node::default()).with("class", "line rule"));
    pages::sheet("", "How to delve", rows.collect())
}

pub fn lobby(play: &Play) -> Node {
    let about = "Thirteen floors on twelve hit points, a turn at a time. Every blow is your dice against theirs, and most of what you find is cursed. You have one life.";
    runs::lobby(play, Mode::Delve, ("Delve", about), ("How to delve", Page::Help))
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
    let facts = vec![
        ("Turns", run.turn().to_string()),
        ("Kills", run.kills().to_string()),
        ("Dice", format!("power {}, armour {}", hero.power(rules), hero.armor(rules))),
        ("Gear", if worn.is_empty() { "none".to_owned() } else { worn.join(", ") }),
    ];
    let last = run.log().iter().filter(|it| it.turn == run.turn()).map(|it| hud::line(it, true));
    let ended = runs::Ended { mode: Mode::Delve, seed: run.seed(), is_single: run.is_duel() };
    runs::summary(play, ended, (title, group("", [text("p", "", how), group("last", last)])), facts, ("Log", Page::Log))
}
