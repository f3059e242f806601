//! Delve's help, its log, and the summary of a run.

use menagerie_game::delve::{FLOORS, Matter, Run};
use menagerie_game::names::capitalized;
use menagerie_shell::Fact;
use menagerie_shell::input::{Action, Code};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus, PAST_RUNS_TITLE, RunEnding, row, sheet};

use super::{HELP_TITLE, LOG, hud};
use crate::controls::DIAGONAL_KEYS;

/// Each row of the help page has a heading and a rule.
const RULES: [(&str, &str); 11] = [
    ("A turn", "One step or action. You cannot wait. Stairs heal a third, and there is one life."),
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
        "Potions",
        "Each is known by its colour until one is drunk or thrown. A thrown potion works on the foe. Some known pairs mix, in the Pack.",
    ),
    (
        "Fair warning",
        "A foe that you have not seen cannot strike, and a trap that could kill you is always noticed. A foe's card lists its traits.",
    ),
    (
        "Doors and vaults",
        "A door hides you, and stops gas. A golden gate seals a vault: stand beside it to read what it holds and costs.",
    ),
    (
        "Pointer",
        "Press a tile to walk there. Point at a foe for the odds, and press it to attack. Press your own tile to use it.",
    ),
];

pub fn help(menus: &Menus<'_>) -> Node {
    let [attack, target, odds, explore, stair] =
        [Code::KeyF, Code::KeyT, Code::KeyO, Code::KeyX, Code::Period].map(|code| menus.keyboard().name(code));
    let keys = format!(
        "{}, the arrows or the number pad step; {} are the diagonals. {attack} attacks, {target} changes target, {odds} shows the odds in full, {explore} explores, “{stair}” goes to the stair, and {} uses your tile.",
        menus.direction_keys(),
        menus.keyboard().names(&DIAGONAL_KEYS),
        menus.key_for(Action::Act),
    );
    let rule_row = |name: &str, rule: &str| row(name, rule, Node::default()).with("class", "line rule");
    let mut rows: Vec<Node> = RULES.into_iter().map(|(name, rule)| rule_row(name, rule)).collect();
    rows.push(rule_row("Keys", &keys));
    rows.extend(Matter::ALL.map(|matter| rule_row(&capitalized(matter.name()), &matter.words())));
    sheet("", HELP_TITLE, rows)
}

pub fn log(run: &Run) -> Node {
    let lines = run.log().iter().rev().map(|line| hud::log_line(line).with("data-turn", line.turn.to_string()));
    sheet("history", "Log, newest first", lines.collect())
}

pub fn summary(run: &Run, menus: &Menus<'_>) -> Node {
    let Some(ending) = run.ending() else { return Node::default() };
    let hero = run.hero();
    let rules = run.rules();
    let depth = run.floor().depth;
    let (title, how) = match (ending.is_won, run.is_duel()) {
        (true, true) => ("Victory", format!("With {} HP left.", hero.health)),
        (true, false) => ("The deep is still", rules.calling(hero.calling).epilogue.clone()),
        (false, true) => ("You have died", format!("Killed by {}.", ending.cause)),
        (false, false) => ("You have died", format!("Killed by {}, on floor {depth} of {FLOORS}.", ending.cause)),
    };
    let worn: Vec<String> = hero.pack.iter().filter(|item| item.is_worn).map(|item| item.name(rules)).collect();
    let facts = [
        ("Turns", run.turn().to_string()),
        ("Kills", run.kills().to_string()),
        ("Dice", format!("power {}, armour {}", hero.power(rules), hero.armor(rules))),
        ("Gear", if worn.is_empty() { "none".to_owned() } else { worn.join(", ") }),
    ];
    let last = run.log().iter().filter(|line| line.turn == run.turn()).map(hud::log_line);
    let past_runs =
        if run.is_duel() { Node::Nothing } else { button("", PAST_RUNS_TITLE, Menu::Open(MenuPage::PAST_RUNS)) };
    menus.run_summary(RunEnding {
        title,
        account: group("", [text("p", "", how), group("last", last)]),
        facts: facts.into_iter().map(|(name, value)| Fact { name, value }).collect(),
        review: vec![button("", "Log", Menu::Open(LOG)), past_runs],
    })
}
