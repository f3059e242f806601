//! The monster by Delve's rules: its row, and the exact odds against any gear.

use std::rc::Rc;
use std::sync::Arc;

use menagerie_balance::delve::{BlowOdds, Odds, lint};
use menagerie_game::delve::{Foe, Hero, Rules, Slot};
use menagerie_scene::delve::words::{self, percent};
use menagerie_scene::{Link, Mode, Start};
use monster_definition::MonsterId;
use sycamore::prelude::*;
use sycamore::web::tags::{div, h2, p, section};

use super::Judged;
use crate::ui::kit::{self, Node, group, spread, text};
use crate::ui::widgets::{action, capitalized, each, entry, inner_link, menu};

const SLOTS: [[&str; 2]; 4] = [
    ["Weapon", "Weapon's bonus"],
    ["Suit", "Suit's bonus"],
    ["Ring", "Ring's bonus"],
    ["Monster's suit", "Monster's suit's bonus"],
];

/// By the entries of `SLOTS`: an ID, and a bonus.
type Gear = Signal<Vec<(String, i32)>>;

pub fn delve(judged: ReadSignal<Option<Rc<Judged>>>) -> View {
    let rules = move || judged.get_clone().and_then(|it| it.bundle.delve.clone());
    let id = create_selector(move || {
        let id = judged.get_clone()?.reading.definition.id.clone();
        rules()?.roster().find(&id).map(|_| id)
    });
    (move || id.get_clone().and_then(|id| untrack(|| Some(panel(id, rules()?))))).into()
}

/// The section is at the foot of a long tab.
pub fn shortcut(_: crate::ui::Ui, judged: &Judged) -> View {
    let row = judged.bundle.delve.as_ref().and_then(|it| it.roster().find(&judged.reading.definition.id));
    row.map(|_| View::from(action("Delve ↓", || crate::dom::reveal(".in-delve")))).into()
}

fn slot_of(entry: usize) -> Slot {
    [Slot::Hand, Slot::Body, Slot::Finger, Slot::Body][entry]
}

fn panel(id: MonsterId, rules: Arc<Rules>) -> View {
    let (hero, row) = (Hero::new(&rules), rules.row(&id));
    let worn = |entry: usize| {
        hero.worn(slot_of(entry), &rules).filter(|_| entry < 3).map(|it| (it.0.id.to_string(), it.0.bonus))
    };
    let gear: Gear = create_signal((0..SLOTS.len()).map(|it| worn(it).unwrap_or_default()).collect());
    let pickers = each((0..SLOTS.len()).map(|it| picker(it, gear, &rules)));
    let findings = lint(&id, &rules).into_iter().map(|it| it.summary);

    let band = Some(findings.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
    let about = format!("{}; {}.", words::row(row, &rules), band.unwrap_or(format!("within the {} band", row.band)));
    let start = Start { mode: Mode::Delve, encounter: Some(id.to_string()), ..Start::default() };
    let link = inner_link(move || Link { play: Some(start.clone()), ..Link::default() }.to_string())
        .children("Fight it in Delve");
    let odds = create_selector(move || Rc::new(gear.with(|it| odds(&id, it, &rules))));
    let content = (
        h2().children("In Delve"),
        p().children((about, " ", link)),
        div().class("gear").children(pickers),
        kit::render(odds),
    );
    section().class("in-delve").attr("aria-label", "In Delve").children(content).into()
}

fn picker(place: usize, gear: Gear, rules: &Rules) -> View {
    let ([name, of_bonus], wares) = (SLOTS[place], rules.content.wares.iter());
    let wares =
        wares.filter(|it| it.class.slot() == Some(slot_of(place))).map(|it| (it.id.to_string(), capitalized(&it.name)));
    let wares = [(String::new(), format!("No {}", name.to_lowercase()))].into_iter().chain(wares);
    let wares = wares.map(|(id, label)| entry(id.clone(), label, move || gear.with(|it| it[place].0 == id)));
    let bonuses =
        (-5..=9).map(|it: i32| entry(it.to_string(), format!("{it:+}"), move || gear.with(|gear| gear[place].1 == it)));
    let ware = menu(name, each(wares), move |id| gear.update(|it| it[place].0 = id));
    let bonus = menu(of_bonus, each(bonuses), move |bonus| gear.update(|it| it[place].1 = bonus.parse().unwrap_or(0)));
    div().class("gear-piece").children((ware, bonus)).into()
}

fn odds(id: &MonsterId, gear: &[(String, i32)], rules: &Rules) -> Node {
    let item = |place: usize| {
        rules.content.ware(&gear[place].0).map(|it| it.with_bonus(if it.has_bonus() { gear[place].1 } else { 0 }))
    };
    let hero = (0..3).fold(Hero::new(rules), |hero, it| hero.wearing(slot_of(it), item(it), rules));
    let foe = Foe { suit: item(3), ..Foe::new(rules.row(id)) };
    let odds = Odds::new(&hero, &foe, rules);
    let spreads = odds.blows().map(|(name, BlowOdds { blow, spread: damage, is_by_hero, .. })| {
        let (whose, lethal) = if *is_by_hero { ("Hero's", foe.health) } else { ("Its", hero.health) };
        spread(&format!("{whose} {name}, {blow}"), damage, lethal, false)
    });
    let duel = format!(
        "Toe to toe, in armour of {}, the hero wins {} and loses {:.2} HP in {:.1} rounds on average.",
        hero.armor(rules),
        percent(odds.duel.win),
        odds.duel.health_lost,
        odds.duel.rounds
    );
    group("", [text("p", "duel", duel), group("spreads", spreads)])
}
