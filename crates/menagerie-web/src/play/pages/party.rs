//! Points, skills, gear and the bag.

use menagerie_game::descent::game::{Command, Game};
use menagerie_game::descent::{Attribute, Slot, xp_for_level};
use menagerie_scene::descent::words;

use super::{hud, row, sheet};
use crate::play::{Intent, Play};
use crate::ui::kit::{Node, button, group, text};

pub fn party(play: &Play, game: &Game) -> Node {
    let (progress, content) = (game.progress(), &game.campaign().content);
    let number = play.choices.hero.min(progress.party.len() - 1);
    let (own, hero, is_calm) = (&progress.party[number].sheet, game.hero(number), game.battle().is_none());
    let tabs = progress.party.iter().enumerate().map(|(at, it)| {
        button(if it.sheet.points_left() > 0 { "due" } else { "" }, "", Intent::Hero(at))
            .pressed(at == number)
            .holding([hud::card(game, at)])
    });
    let can_spend = is_calm && own.points_left() > 0;
    let attributes = Attribute::ALL.map(|it| {
        let name = it.id().to_uppercase();
        let more = button("", &format!("+{}", it.for_a_point()), Intent::Tell(Command::Spend(number, it)))
            .with("aria-label", format!("Raise {name}: +{}", it.for_a_point()));
        row(&format!("{name} {}", hero.attributes[it]), words::attribute(it), more.enabled(can_spend))
    });
    let has_points = is_calm && progress.party.iter().any(|it| it.sheet.points_left() > 0);
    let points = row(
        &format!("Points to spend: {}", own.points_left()),
        &format!("{} XP to level {}", xp_for_level(own.level() + 1).saturating_sub(own.xp), own.level() + 1),
        button("primary", "Spend for me", Intent::SpendAll).enabled(has_points).with("data-first", ""),
    );
    let skills = hero
        .skills
        .iter()
        .map(|&it| row(it.name(), words::skill(it), text("span", "muted", format!("{} MP", it.mp()))));
    let gear = Slot::ALL.into_iter().zip(["weapon", "armour", "charm"]).map(|(slot, name)| {
        let item = own.gear.get(&slot).and_then(|it| content.item(it));
        row(item.map_or("None", |it| &it.name), &item.map(words::item).unwrap_or_default(), text("span", "muted", name))
    });
    let items = || progress.bag.iter().filter_map(|(id, count)| Some((content.item(id)?, count)));
    let bag = items().filter(|it| it.0.slot.is_none()).chain(items().filter(|it| it.0.slot.is_some())).map(
        |(item, count)| {
            let (verb, command, can) = match item.slot {
                Some(_) => ("Wear", Command::Equip(number, item.id.clone()), true),
                None => ("Use", Command::Use(item.id.clone(), number), game.can_use(&item.id, number)),
            };
            let end = button("", verb, Intent::Tell(command))
                .with("aria-label", format!("{verb} {}", item.name))
                .enabled(can && is_calm);
            row(&format!("{} ({count})", item.name), &words::item(item), end)
        },
    );
    let part = |title: &str, rows: Vec<Node>| group("", [text("h3", "", title), group("", rows)]);
    let parts = [
        part("Attributes", [points].into_iter().chain(attributes).collect()),
        group("", [part("Gear", gear.collect()), part("Skills", skills.collect())]),
        part("Bag", bag.collect()),
    ];
    let busy = (!is_calm).then(|| text("p", "muted", "Points and gear must wait until the battle is over."));
    sheet(
        "roster",
        &format!("Party, level {}", progress.level()),
        vec![group("cards", tabs), busy.unwrap_or_default(), group("parts", parts)],
    )
}
