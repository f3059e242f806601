//! Builds the Party page, which shows one hero's points, skills and gear, and the bag that all share.

use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_game::descent::{Attribute, Difficulty, Skill, Slot, xp_for_level};
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::{icon_row, row, sheet};

use super::hud;
use crate::{Order, Session, words};

pub fn party(session: &Session) -> Node {
    let game = session.game();
    let progress = game.progress();
    let own_hero = session.outlook().own;
    let number = own_hero.unwrap_or(session.shown_hero).min(progress.party.len() - 1);
    let own = &progress.party[number].sheet;
    let hero = game.hero(number);
    let is_calm = is_calm(game);
    let tabs = (0..progress.party.len()).map(|at| {
        button(if hud::has_decisions(game, at) { "due" } else { "" }, "", Order::ShowHero(at))
            .pressed(at == number)
            .enabled(own_hero.is_none_or(|own| own == at))
            .holding([hud::card(session, at)])
    });
    let can_spend = is_calm && own.points_left() > 0;
    let attributes = Attribute::ALL.map(|attribute| {
        let name = attribute.id().to_uppercase();
        let more = button("", &format!("+{}", attribute.for_a_point()), Order::Do(Command::Spend(number, attribute)))
            .with("aria-label", format!("Raise {name}: +{}", attribute.for_a_point()));
        let title = format!("{name} {}", hero.attributes[attribute]);
        icon_row(attribute_icon(attribute), &title, words::attribute(attribute), more.enabled(can_spend))
    });
    let has_points = is_calm && hud::has_decisions_here(session);
    let spend_all = if progress.party.len() > 1 && own_hero.is_none() { "Spend for all" } else { "Spend for me" };
    let points = row(
        &format!("Points to spend: {}", own.points_left()),
        &format!("{} XP to level {}", xp_for_level(own.level() + 1).saturating_sub(own.xp), own.level() + 1),
        button("primary", spend_all, Order::SpendAll).enabled(has_points).with("data-first", ""),
    );
    let content = &game.campaign().content;
    let is_a_choice = |skill: Skill| own.choices(content).any(|choice| choice.between.contains(&skill));
    let skills = hero.skills.iter().filter(|technique| !is_a_choice(technique.id)).map(|technique| {
        icon_row(
            &words::skill_icon(technique.id),
            &technique.name,
            &words::skill(technique, &hero),
            text("span", "muted", format!("{} MP", hero.cost(technique))),
        )
    });
    let gear = Slot::ALL.into_iter().map(|slot| worn(game, number, slot));

    let part = |title: &str, rows: Vec<Node>| group("", [text("h3", "", title), group("", rows)]);
    let parts = [
        group(
            "",
            [
                choices(game, number),
                part("Attributes", [points].into_iter().chain(attributes).collect()),
                part("Game", settings(game, own_hero)),
            ],
        ),
        group("", [part("Gear", gear.collect()), part("Skills", skills.collect()), part("Bag", bag(game, number))]),
    ];
    let busy = match (is_calm, own_hero) {
        (true, None) => None,
        (false, None) => Some("Points and gear must wait until the party is on its way again."),
        (true, Some(_)) => Some("The game goes on. Your hero follows the others while this page is open."),
        (false, Some(_)) => Some("A battle is on, and the assist plays your hero. Go back to take part."),
    };
    let busy = busy.map(|line| text("p", if is_calm || own_hero.is_none() { "muted" } else { "trouble" }, line));
    sheet(
        "roster",
        &format!("Party, level {}", progress.level()),
        vec![group("cards", tabs), busy.unwrap_or_default(), group("parts", parts)],
    )
    .with("data-covers", "")
}

fn attribute_icon(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Hp => "heart",
        Attribute::Mp => "mana",
        Attribute::Str => "sword",
        Attribute::Int => "affinity-arcane",
        Attribute::Def => "shield",
        Attribute::Res => "status-shield",
        Attribute::Spd => "intent-dodge",
    }
}

/// Builds each choice between two skills that a hero's level allows. It can be changed between battles.
fn choices(game: &Game, number: usize) -> Node {
    let content = &game.campaign().content;
    let sheet = &game.progress().party[number].sheet;
    let hero = game.hero(number);
    let choices = sheet.choices(content).map(|choice| {
        let made = choice.made(&sheet.chosen);
        let options = choice.between.into_iter().filter_map(|skill| content.skills.find(skill)).map(|technique| {
            let name = format!("{} · {} MP", technique.name, hero.cost(technique));
            button("", "", Order::Do(Command::Choose(number, technique.id)))
                .pressed(made == Some(technique.id))
                .enabled(is_calm(game))
                .holding([
                    icon(&words::skill_icon(technique.id)),
                    text("b", "", name),
                    text("small", "", words::skill(technique, &hero)),
                ])
        });
        let title =
            format!("Level {}: {}", choice.level, if made.is_some() { "your own skill" } else { "choose a skill" });
        group("", [text("h3", if made.is_some() { "" } else { "open" }, title), group("either", options)])
    });
    group("", choices)
}

/// Gives the rows for the difficulty and the boss rush. In a room, they are the first player's to set.
fn settings(game: &Game, own_hero: Option<usize>) -> Vec<Node> {
    let leads = own_hero.is_none_or(|hero| game.leads(hero));
    let progress = game.progress();
    let difficulties = Difficulty::ALL.map(|difficulty| {
        button("", &words::difficulty_name(difficulty), Order::Do(Command::Difficulty(difficulty)))
            .pressed(difficulty == progress.difficulty)
            .enabled(leads)
    });
    let about = words::severity(game.campaign().content.severity(progress.difficulty));
    let about = if leads { about } else { format!("{about} The first player sets this.") };
    let mut rows = vec![
        group("buttons", difficulties).with("role", "group").with("aria-label", "Difficulty"),
        text("small", "", about),
    ];
    if game.can_rush() {
        let best = progress.best_rush_ms.map(|best_ms| format!("Best time: {}", words::stopwatch(best_ms)));
        let (verb, command) =
            if game.rush_ms().is_some() { ("Give up", Command::LeaveRush) } else { ("Begin", Command::Rush) };
        let about = best.unwrap_or_else(|| "The crypt's strongest in a row, with no shrine.".to_owned());
        rows.push(row("Boss rush", &about, button("", verb, Order::Do(command)).enabled(is_calm(game) && leads)));
    }
    rows
}

/// Gives a row for each kind of item in the bag, with a button that uses it on this hero. Remedies come before gear.
fn bag(game: &Game, hero: usize) -> Vec<Node> {
    let content = &game.campaign().content;
    let mut items: Vec<_> =
        game.progress().bag.iter().filter_map(|(id, count)| Some((content.item(id)?, count))).collect();
    items.sort_by_key(|(item, _)| item.slot.is_some());
    let rows = items.into_iter().map(|(item, count)| {
        let (verb, command, is_allowed) = match item.slot {
            Some(_) => ("Wear", Command::Equip(hero, item.id.clone()), true),
            None => ("Use", Command::Use(item.id.clone(), hero), game.can_use(&item.id, hero)),
        };
        let action = button("", verb, Order::Do(command))
            .with("aria-label", format!("{verb} {}", item.name))
            .enabled(is_allowed && is_calm(game));
        icon_row(&words::item_icon(item), &format!("{} ({count})", item.name), &words::item(item), action)
            .keyed(item.id.as_str())
    });
    rows.collect()
}

/// Builds the row of what a hero wears in a slot, with the ways to part with it.
fn worn(game: &Game, hero: usize, slot: Slot) -> Node {
    let party = &game.progress().party;
    let campaign = game.campaign();
    let Some(item) = party[hero].sheet.gear.get(&slot).and_then(|id| campaign.content.item(id)) else {
        let name = slot.name();
        return group(
            "worn empty",
            [icon_row(&format!("item-{name}"), &format!("No {name}"), "", text("span", "", ""))],
        );
    };
    let offer = |label: &str, spoken: String, command| {
        button("", label, Order::Do(command)).with("aria-label", spoken).enabled(is_calm(game))
    };
    let take_off = offer("Take off", format!("Take off {}", item.name), Command::TakeOff(hero, slot));
    let mut parts = vec![icon_row(
        &words::item_icon(item),
        &item.name,
        &format!("{}: {}", words::titled(slot.name()), words::item(item)),
        take_off,
    )];
    if party.len() > 1 {
        let gifts = (0..party.len()).filter(|&other| other != hero).map(|to| {
            let name = campaign.definition(&party[to].sheet.calling).display_name();
            offer(name, format!("Give {} to {name}", item.name), Command::Give { from: hero, slot, to })
        });
        parts.push(group("buttons", [text("small", "", "Give to")]).holding(gifts));
    }
    group("worn", parts)
}

/// Says whether points, gear and remedies can be used, which is while the party is on its way.
fn is_calm(game: &Game) -> bool {
    game.battle().is_none() && game.standing() == Standing::Playing
}
