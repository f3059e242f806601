//! Shows the dice of the last exchanges of blows, and the odds of the next.

use menagerie_balance::delve::Odds;
use menagerie_game::delve::{DamageKind, FoeId, Quality, Roll, Rolled, Run, Who};
use menagerie_shell::panel::{Node, group, text};

use super::damage_chart::{Detail, damage_chart};
use crate::delving::SeenExchange;
use crate::{Delving, words};

/// The tray shows no more than this many of one turn's exchanges.
const MOST_EXCHANGES: usize = 3;

pub fn tray(delving: &Delving) -> Node {
    let shown = delving.exchanges().iter().take(MOST_EXCHANGES).map(|seen| exchange(seen, delving.run()));
    group("tray", shown).with("role", "group").with("aria-label", "Dice")
}

/// Builds one side of an exchange: its dice and its bonus, and what they come to.
fn side(class: &str, whose: &str, rolled: &Rolled) -> Node {
    let faces = rolled.faces.iter().map(|face| text("i", "die", face.to_string()));
    let halved = matches!(rolled.roll, Roll::Averaged(1..)).then(|| text("span", "", "÷2"));
    let bonus =
        (rolled.bonus != 0 && !rolled.faces.is_empty()).then(|| text("span", "", format!("{:+}", rolled.bonus)));
    let sum = group("sum", faces.chain(halved).chain(bonus).chain([text("b", "total", rolled.total().to_string())]));
    group(class, [text("small", "", format!("{whose} {rolled}")), sum])
}

fn exchange(seen: &SeenExchange, run: &Run) -> Node {
    let dice = &seen.dice;
    let armor = match dice.kind {
        DamageKind::Magic => {
            group("armor", [text("small", "", "Magic"), group("sum", [text("span", "", "no armour")])])
        }
        _ => side("armor", words::name(run, seen.victim), &dice.armor),
    };
    let (class, word) = match (dice.quality, dice.damage) {
        (Quality::Excellent, _) => ("great", "excellent"),
        (Quality::Chip, _) => ("", "chip"),
        (_, 0) => ("", "stopped"),
        _ => (if seen.victim == Who::Hero { "bad" } else { "good" }, "damage"),
    };
    let outcome =
        group(&format!("outcome {class}"), [text("small", "", word), text("b", "total", dice.damage.to_string())]);
    // The class changes with the turn, which starts the dice tumbling again.
    let is_odd_turn = run.log().last().is_some_and(|line| line.turn % 2 == 1);
    let whose = if seen.victim == Who::Hero { "theirs" } else { "yours" };
    let class = format!("exchange {whose} {}", if is_odd_turn { "odd" } else { "even" });
    group(
        &class,
        [side("attack", words::source(run, seen.source), &dice.attack), text("span", "minus", "−"), armor, outcome],
    )
}

/// Builds the card of a foe: its numbers, and the odds of each side against the other.
pub fn odds(run: &Run, id: FoeId) -> Node {
    let foe = run.foe(id);
    let hero = run.hero();
    let rules = run.rules();
    let odds = Odds::new(hero, foe, rules);
    let name = words::name(run, Who::Foe(id));
    let (your_title, your_blow) = match &odds.shot {
        Some(shot) => ("Your shot", shot),
        None => ("Your swing", &odds.swing),
    };
    let is_apart = !run.layout().grid.adjoins(hero.at, foe.at);
    let (its_title, its_blow) = match &odds.spell {
        Some(spell) if is_apart => ("Its spell", spell),
        _ => ("Its blow", &odds.taken),
    };
    let charts = [
        damage_chart(your_title, &your_blow.spread, foe.health, Detail::Brief),
        damage_chart(its_title, &its_blow.spread, hero.health, Detail::Brief),
    ];
    let numbers = format!(
        "{}/{} HP · power {} · armour {}",
        foe.health,
        rules.row(&foe.monster).hp,
        foe.power(rules),
        foe.armor(rules)
    );
    let lead = if odds.spell.is_some() { "By blows alone" } else { "Toe to toe" };
    let duel = format!("{lead} you win {}, and lose {:.1} HP", words::percent(odds.duel.win), odds.duel.health_lost);
    let parts = [
        text("p", "who", "").holding([text("b", "", name), text("span", "", numbers)]),
        text("p", "mood", words::condition(foe, rules)),
        group("spreads", charts),
        text("p", if odds.duel.loss > 0.1 { "duel bad" } else { "duel" }, duel),
    ];
    group("odds", parts).with("role", "group").with("aria-label", format!("Odds against {name}"))
}
