//! Builds the Pack page, which lists what is underfoot, worn and carried, with each thing's uses.

use menagerie_game::delve::{Class, Command, Effect, Hero, Item, PACK, Slot, THROW_RANGE, Who};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::sheet;

use super::signs::{item_icon, line, ware_icon};
use crate::{Delving, Order, words};

pub fn pack(delving: &Delving) -> Node {
    let run = delving.run();
    let hero = delving.run().hero();
    let rules = delving.run().rules();
    let mut worn = Vec::new();
    let mut carried = Vec::new();
    for (place, item) in hero.pack.iter().enumerate() {
        let rows = if item.is_worn { &mut worn } else { &mut carried };
        rows.push(item_row(delving, place, item));
    }
    let drained =
        if hero.drained > 0 { format!(" You have been drained of {} power.", hero.drained) } else { String::new() };
    let target = delving.target().map(|foe| run.name(Who::Foe(foe)));
    let throws = target.map(|foe| format!(" A throw rolls {} at {foe}, within {THROW_RANGE} tiles.", Hero::THROW));
    let throws = throws.unwrap_or_default();
    let about = format!(
        "Power {}, armour {}.{drained} Each choice takes a turn.{throws}",
        hero.power(rules),
        hero.armor(rules)
    );
    sheet(
        "pack",
        &format!("Pack, {} of {PACK}", hero.pack.len()),
        vec![
            text("p", "muted", about),
            underfoot(delving),
            section("Worn", worn),
            section("Carried", carried),
            mixes(delving),
        ],
    )
}

fn section(title: &str, mut rows: Vec<Node>) -> Node {
    if rows.is_empty() {
        rows.push(text("p", "muted", "Nothing."));
    }
    group("", [text("h3", "", title), group("", rows)])
}

/// Offers each potion that two known ones would make.
fn mixes(delving: &Delving) -> Node {
    let run = delving.run();
    let rules = run.rules();
    let pack = &run.hero().pack;
    let mut rows = Vec::new();
    for one in 0..pack.len() {
        for other in one..pack.len() {
            let Some(made) = run.mixture(one, other).map(|id| rules.ware(id)) else { continue };
            let command = Command::Mix(one, other);
            let mix = button("", "Mix", Order::Do(command)).with("aria-label", format!("Mix: {}", made.name));
            let about = format!("From {} and {}. {}", pack[one].id, pack[other].id, made.words(rules));
            rows.push(line(
                ware_icon(made),
                &made.name,
                &about,
                group("buttons", [mix.enabled(run.allows(command).is_ok())]),
            ));
        }
    }
    if rows.is_empty() { Node::Nothing } else { section("Can be mixed", rows) }
}

/// Offers the thing that lies on the hero's tile, and the stair if that is under it.
fn underfoot(delving: &Delving) -> Node {
    let run = delving.run();
    let Some(item) = run.underfoot().map(|place| &run.floor().lying[place].item) else { return Node::default() };
    let choice = |verb: &str, command| button("", verb, Order::Do(command)).enabled(run.allows(command).is_ok());
    let mut buttons = vec![choice("Pick up", Command::Take)];
    if run.stair() == Some(run.hero().at) {
        buttons.insert(0, choice("Descend", Command::Descend));
    }
    let line = line(
        item_icon(item, run.rules()),
        &item.name(run.rules()),
        &words::item(item, run.rules()),
        group("buttons", buttons),
    );
    group("", [text("h3", "", "Underfoot"), line])
}

/// Builds the row of the item at this place in the pack, with a button for each of its uses.
fn item_row(delving: &Delving, place: usize, item: &Item) -> Node {
    let run = delving.run();
    let rules = delving.run().rules();
    let ware = rules.ware(&item.id);
    let name = item.name(rules);
    let cursed = Slot::ALL.into_iter().filter_map(|slot| match run.hero().worn(slot, rules) {
        Some((worn, kind)) if worn.is_cursed => Some((slot, kind)),
        _ => None,
    });
    let mut uses: Vec<(String, Command)> = match ware.class.slot() {
        _ if ware.does.contains(&Effect::RemoveCurse) && cursed.clone().next().is_some() => {
            cursed.map(|(slot, worn)| (format!("Destroy {}", worn.name), Command::Read(place, Some(slot)))).collect()
        }
        _ if ware.class == Class::Scroll => vec![("Read".to_owned(), Command::Read(place, None))],
        _ if ware.class == Class::Potion => vec![("Drink".to_owned(), Command::Drink(place))],
        Some(_) if item.is_worn => vec![("Remove".to_owned(), Command::Remove(place))],
        Some(slot) => vec![(if slot == Slot::Hand { "Wield" } else { "Wear" }.to_owned(), Command::Equip(place))],
        None => Vec::new(),
    };
    let first_refusal = uses.first().and_then(|&(_, command)| run.allows(command).err()).filter(|_| !item.is_worn);
    uses.extend(delving.target().map(|foe| ("Throw".to_owned(), Command::Throw(place, foe))));
    uses.push(("Drop".to_owned(), Command::Drop(place)));
    // The usual choice is last, which puts it under Back, where the down arrow goes.
    let buttons = uses.into_iter().rev().map(|(verb, command)| {
        let button = button("", &verb, Order::Do(command)).with("aria-label", format!("{verb}: {name}"));
        button.enabled(run.allows(command).is_ok())
    });
    let about = words::item(item, rules) + &first_refusal.map(|refusal| format!(" {refusal}")).unwrap_or_default();
    let class = match (item.is_known, item.is_cursed) {
        (false, _) => "line unknown",
        (true, true) => "line cursed",
        (true, false) => "line",
    };
    line(item_icon(item, rules), &name, &about, group("buttons", buttons))
        .with("class", class)
        .with("data-place", place.to_string())
}
