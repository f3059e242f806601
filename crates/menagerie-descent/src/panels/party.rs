//! Points, skills, gear and the bag.

use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_game::descent::{Attribute, Slot, xp_for_level};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::{row, sheet};

use super::hud;
use crate::{Order, Session, words};

pub fn party(session: &Session) -> Node {
    let game = session.game();
    let (progress, content) = (game.progress(), &game.campaign().content);
    let number = session.shown_hero.min(progress.party.len() - 1);
    let (own, hero, is_calm) = (&progress.party[number].sheet, game.hero(number), is_calm(game));
    let tabs = progress.party.iter().enumerate().map(|(at, it)| {
        button(if it.sheet.points_left() > 0 { "due" } else { "" }, "", Order::ShowHero(at))
            .pressed(at == number)
            .holding([hud::card(game, at)])
    });
    let can_spend = is_calm && own.points_left() > 0;
    let attributes = Attribute::ALL.map(|it| {
        let name = it.id().to_uppercase();
        let more = button("", &format!("+{}", it.for_a_point()), Order::Do(Command::Spend(number, it)))
            .with("aria-label", format!("Raise {name}: +{}", it.for_a_point()));
        row(&format!("{name} {}", hero.attributes[it]), words::attribute(it), more.enabled(can_spend))
    });
    let has_points = is_calm && progress.party.iter().any(|it| it.sheet.points_left() > 0);
    let points = row(
        &format!("Points to spend: {}", own.points_left()),
        &format!("{} XP to level {}", xp_for_level(own.level() + 1).saturating_sub(own.xp), own.level() + 1),
        button("primary", "Spend for me", Order::SpendAll).enabled(has_points).with("data-first", ""),
    );
    let skills = hero
        .skills
        .iter()
        .map(|&it| row(it.name(), words::skill(it), text("span", "muted", format!("{} MP", it.mp()))));
    let gear = Slot::ALL.into_iter().map(|slot| worn(game, number, slot));
    let items = || progress.bag.iter().filter_map(|(id, count)| Some((content.item(id)?, count)));
    let bag = items().filter(|it| it.0.slot.is_none()).chain(items().filter(|it| it.0.slot.is_some())).map(
        |(item, count)| {
            let (verb, command, can) = match item.slot {
                Some(_) => ("Wear", Command::Equip(number, item.id.clone()), true),
                None => ("Use", Command::Use(item.id.clone(), number), game.can_use(&item.id, number)),
            };
            let end = button("", verb, Order::Do(command))
                .with("aria-label", format!("{verb} {}", item.name))
                .enabled(can && is_calm);
            row(&format!("{} ({count})", item.name), &words::item(item), end).keyed(item.id.as_str())
        },
    );
    let part = |title: &str, rows: Vec<Node>| group("", [text("h3", "", title), group("", rows)]);
    let parts = [
        part("Attributes", [points].into_iter().chain(attributes).collect()),
        group("", [part("Gear", gear.collect()), part("Skills", skills.collect())]),
        part("Bag", bag.collect()),
    ];
    let busy = (!is_calm).then(|| text("p", "muted", "Points and gear must wait until the party is on its way again."));
    sheet(
        "roster",
        &format!("Party, level {}", progress.level()),
        vec![group("cards", tabs), busy.unwrap_or_default(), group("parts", parts)],
    )
}

/// What a hero wears in a slot, and the ways to part with it.
fn worn(game: &Game, hero: usize, slot: Slot) -> Node {
    let (party, campaign) = (&game.progress().party, game.campaign());
    let Some(item) = party[hero].sheet.gear.get(&slot).and_then(|id| campaign.content.item(id)) else {
        return group("worn", [row(&format!("No {}", slot.name()), "", text("span", "", ""))]);
    };
    let offer = |label: &str, spoken: String, command| {
        button("", label, Order::Do(command)).with("aria-label", spoken).enabled(is_calm(game))
    };
    let take_off = offer("Take off", format!("Take off {}", item.name), Command::TakeOff(hero, slot));
    let mut parts = vec![row(&item.name, &format!("{}: {}", words::titled(slot.name()), words::item(item)), take_off)];
    if party.len() > 1 {
        let gifts = (0..party.len()).filter(|&other| other != hero).map(|to| {
            let name = campaign.definition(&party[to].sheet.calling).display_name();
            offer(name, format!("Give {} to {name}", item.name), Command::Give { from: hero, slot, to })
        });
        parts.push(group("buttons", [text("small", "", "Give to")]).holding(gifts));
    }
    group("worn", parts)
}

/// Whether points, gear and remedies can be seen to.
fn is_calm(game: &Game) -> bool {
    game.battle().is_none() && game.standing() == Standing::Playing
}
