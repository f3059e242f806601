//! Shows the dice of the last exchanges of blows.

use menagerie_game::delve::{DamageKind, Quality, Roll, Rolled, Run, Who};
use menagerie_shell::panel::{Node, group, icon, text};

use crate::delving::SeenExchange;
use crate::{Delving, words};

/// The tray shows no more than this many of one turn's exchanges.
const MOST_EXCHANGES: usize = 3;

pub fn tray(delving: &Delving) -> Node {
    let shown = delving.exchanges().iter().take(MOST_EXCHANGES).map(|seen| exchange(seen, delving.run()));
    group("tray", shown).with("role", "group").with("aria-label", "Dice")
}

/// Builds one side of an exchange: its dice, the working that turns them into its total, and that total.
fn side(class: &str, icon_id: &str, whose: &str, rolled: &Rolled) -> Node {
    let faces = rolled.faces.iter().map(|face| text("i", "die", face.to_string()));
    let halved = matches!(rolled.roll, Roll::Averaged(1..)).then(|| text("span", "working", "÷2"));
    let bonus =
        (rolled.bonus != 0 && !rolled.faces.is_empty()).then(|| text("span", "", format!("{:+}", rolled.bonus)));
    let total = [icon(icon_id), text("b", "total", rolled.total().to_string())];
    let sum = group("sum", faces.chain(halved).chain(bonus).chain(total));
    group(class, [text("small", "working", format!("{whose} {rolled}")), sum])
}

fn exchange(seen: &SeenExchange, run: &Run) -> Node {
    let dice = &seen.dice;
    let armor = match dice.kind {
        DamageKind::Magic => {
            group("armor", [text("small", "working", "Magic"), group("sum", [text("span", "", "no armour")])])
        }
        _ => side("armor", "shield", words::name(run, seen.victim), &dice.armor),
    };
    let (class, word) = match (dice.quality, dice.damage) {
        (Quality::Excellent, _) => ("great", "excellent"),
        (Quality::Chip, _) => ("", "chip"),
        (_, 0) => ("", "stopped"),
        _ => (if seen.victim == Who::Hero { "bad" } else { "good" }, "damage"),
    };
    let outcome =
        group(&format!("outcome {class}"), [text("b", "total", dice.damage.to_string()), text("small", "", word)]);
    // The class changes with the turn, which starts the dice tumbling again.
    let is_odd_turn = run.log().last().is_some_and(|line| line.turn % 2 == 1);
    let whose = if seen.victim == Who::Hero { "theirs" } else { "yours" };
    let class = format!("exchange {whose} {}", if is_odd_turn { "odd" } else { "even" });
    let attacker = words::source(run, seen.source);
    group(&class, [text("b", "whose", attacker), side("attack", "sword", attacker, &dice.attack), armor, outcome])
}
