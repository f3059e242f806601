//! The dice of the last exchanges, and the odds of the next.

use menagerie_balance::delve::Odds;
use menagerie_game::delve::{DamageKind, Exchange, FoeId, Quality, Roll, Rolled, Run, Who};
use menagerie_scene::delve::{Delving, words};

use crate::ui::kit::{Node, group, spread, text};

/// Of one turn's.
const MOST_EXCHANGES: usize = 3;

pub fn tray(delving: &Delving) -> Node {
    let (run, all) = (delving.run(), delving.exchanges());
    let shown = all.iter().take(MOST_EXCHANGES).map(|(by, on, dice)| exchange(words::source(run, *by), *on, dice, run));
    group("tray", shown).with("role", "group").with("aria-label", "Dice")
}

/// Its faces and its bonus, over what they come to.
fn side(class: &str, whose: &str, rolled: &Rolled) -> Node {
    let faces = rolled.faces.iter().map(|it| text("i", "die", it.to_string()));
    let halved = matches!(rolled.roll, Roll::Averaged(1..)).then(|| text("span", "", "÷2"));
    let bonus =
        (rolled.bonus != 0 && !rolled.faces.is_empty()).then(|| text("span", "", format!("{:+}", rolled.bonus)));
    let sum = group("sum", faces.chain(halved).chain(bonus).chain([text("b", "total", rolled.total().to_string())]));
    group(class, [text("small", "", format!("{whose} {rolled}")), sum])
}

fn exchange(by: &str, on: Who, dice: &Exchange, run: &Run) -> Node {
    let armor = match dice.kind {
        DamageKind::Magic => {
            group("armor", [text("small", "", "Magic"), group("sum", [text("span", "", "no armour")])])
        }
        _ => side("armor", words::name(run, on), &dice.armor),
    };
    let (class, word) = match (dice.quality, dice.damage) {
        (Quality::Excellent, _) => ("great", "excellent"),
        (Quality::Chip, _) => ("", "chip"),
        (_, 0) => ("", "stopped"),
        _ => (if on == Who::Hero { "bad" } else { "good" }, "damage"),
    };
    let outcome =
        group(&format!("outcome {class}"), [text("small", "", word), text("b", "total", dice.damage.to_string())]);
    // The class changes with the turn, which starts the dice tumbling again.
    let class = format!(
        "exchange {} {}",
        if on == Who::Hero { "theirs" } else { "yours" },
        ["even", "odd"][run.log().last().map_or(0, |it| it.turn as usize % 2)]
    );
    group(&class, [side("attack", by, &dice.attack), text("span", "minus", "−"), armor, outcome])
}

pub fn odds(run: &Run, id: FoeId) -> Node {
    let (foe, hero, rules) = (run.foe(id), run.hero(), run.rules());
    let (odds, name) = (Odds::new(hero, foe, rules), words::name(run, Who::Foe(id)));
    let yours = odds.shot.as_ref().map_or(("Your swing", &odds.swing), |it| ("Your shot", it));
    let is_casting = !run.layout().grid.adjoins(hero.at, foe.at);
    let its = odds.spell.as_ref().filter(|_| is_casting).map_or(("Its blow", &odds.taken), |it| ("Its spell", it));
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
        text("p", "mood", words::standing(foe, rules)),
        group(
            "spreads",
            [spread(yours.0, &yours.1.spread, foe.health, true), spread(its.0, &its.1.spread, hero.health, true)],
        ),
        text("p", if odds.duel.loss > 0.1 { "duel bad" } else { "duel" }, duel),
    ];
    group("odds", parts).with("role", "group").with("aria-label", format!("Odds against {name}"))
}
