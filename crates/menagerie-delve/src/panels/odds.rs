//! Builds the card of the foe that is the target, with the odds of each side against the other.

use std::fmt::Display;

use menagerie_balance::delve::Odds;
use menagerie_game::delve::{FoeId, Run, Who};
use menagerie_shell::input::Code;
use menagerie_shell::panel::{Node, bar, button, group, icon, text};
use menagerie_shell::play::{Menus, portrait};

use super::damage_chart::{Detail, damage_chart};
use super::signs::{status_chips, trait_note};
use crate::{Delving, Order, words};

/// A duel that is lost more often than this is shown as a danger.
const RISKY: f64 = 0.1;

pub fn card(delving: &Delving, id: FoeId, menus: &Menus<'_>) -> Node {
    let run = delving.run();
    let foe = run.foe(id);
    let rules = run.rules();
    let odds = Odds::new(run.hero(), foe, rules);
    let monster = rules.definition(&foe.monster);
    let name = monster.display_name();
    let full = rules.row(&foe.monster).hp;
    let health = text("span", "", format!("{}/{full} HP", foe.health));
    let facts = [
        text("p", "who", "").holding([text("b", "", name), ratings(foe.power(rules), foe.armor(rules))]),
        bar("hp", foe.health as f32 / full as f32, "HP").child(health),
        text("p", "mood", words::condition(foe, rules)).holding(status_chips(&foe.statuses)),
    ];
    let parts = [
        portrait(&monster.id, name),
        group("", facts),
        chance_to_win(delving, &odds, menus),
        group("traits", foe.traits(rules).map(|each| trait_note(each, rules))).child(left_out(run, id, &odds)),
        if delving.shows_working { working(run, id, &odds) } else { Node::Nothing },
    ];
    let class = if odds.duel.loss > RISKY { "odds risky" } else { "odds" };
    group(class, parts).with("role", "group").with("aria-label", format!("Odds against {name}"))
}

/// Says what the chance to win does not count, if there is anything.
fn left_out(run: &Run, id: FoeId, odds: &Odds) -> Option<Node> {
    let mut names = odds.left_out.clone();
    let hazard = [Who::Hero, Who::Foe(id)].into_iter().find_map(|who| run.hazard(run.place_of(who), who));
    names.extend(hazard.map(|matter| matter.name().to_owned()));
    if run.foes_in_sight().any(|(other, foe)| other != id && foe.is_hunting()) {
        names.push("other foes".to_owned());
    }
    (!names.is_empty()).then(|| text("p", "left-out", format!("The chance to win leaves out: {}.", names.join(", "))))
}

/// Shows the dice of someone's power and armour, each beside its icon.
pub fn ratings(power: impl Display, armor: impl Display) -> Node {
    let rating = |name: &str, icon_id: &str, dice: String| {
        text("span", "", "")
            .holding([icon(icon_id), text("span", "label", format!("{name} "))])
            .child(dice)
            .with("title", name)
    };
    text("span", "ratings", "")
        .holding([rating("Power", "sword", power.to_string()), rating("Armour", "shield", armor.to_string())])
}

/// Builds a ring that is filled to the chance of winning a duel. Pressing it shows the working.
fn chance_to_win(delving: &Delving, odds: &Odds, menus: &Menus<'_>) -> Node {
    let chance = words::percent(odds.duel.win);
    let key = menus.keyboard().name(Code::KeyO);
    button("chance", "", Order::ToggleWorking)
        .holding([text("b", "", &chance), text("small", "", "to win")])
        .with("style", format!("--share: {:.0}%", odds.duel.win * 100.0))
        .with("aria-label", format!("{chance} to win. Show the odds in full"))
        .with("title", format!("Show the odds in full ({key})"))
        .with("tabindex", "-1")
        .pressed(delving.shows_working)
}

/// Charts the damage of each side's next attack, and says how a duel would go.
fn working(run: &Run, id: FoeId, odds: &Odds) -> Node {
    let foe = run.foe(id);
    let hero = run.hero();
    let (your_title, your_blow) = match &odds.shot {
        Some(shot) if hero.shot_at(foe, run.rules()).is_some() => ("Your shot", shot),
        _ => ("Your swing", &odds.swing),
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
    let lead = if odds.left_out.is_empty() { "Toe to toe" } else { "By blows alone" };
    let duel = format!("{lead} you win {}, and lose {:.1} HP", words::percent(odds.duel.win), odds.duel.health_lost);
    group("working", [group("spreads", charts), text("p", "duel", duel)])
}
