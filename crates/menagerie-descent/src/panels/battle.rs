//! The panels of a battle: the order of play, the foes' tags, the menu, and the ring or the sweep.

use menagerie_game::Book;
use menagerie_game::descent::battle::ShownRing;
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::timing::{SWEEP_MS, SWEET_MS};
use menagerie_shell::panel::{Node, Part, bar, button, group, text};
use menagerie_shell::play::{Menus, portrait, timing_ring};

use crate::{Order, Session, words};

pub fn order(battle: &Battle) -> Node {
    let seats = battle.turns().order().filter(|&it| battle.is_standing(it)).map(|seat| {
        let (monster, side) = (battle.definition(seat), if matches!(seat, FighterId::Foe(_)) { "foe" } else { "" });
        let when = if battle.turns().acting() == Some(seat) {
            "up"
        } else if battle.turns().is_due(seat) {
            ""
        } else {
            "done"
        };
        group(&format!("seat {side} {when}"), [portrait(&monster.id, monster.display_name())])
            .with("title", monster.display_name())
            .with("role", "img")
            .with("aria-label", monster.display_name())
    });
    let turn = text("b", "", format!("Turn {}", battle.turns().turn().max(1)));
    group("order", std::iter::once(turn).chain(seats))
}

pub fn tags(session: &Session, battle: &Battle) -> Node {
    group("tags", battle.standing_foes().map(|it| tag(session, battle, it)))
}

fn tag(session: &Session, battle: &Battle, id: FoeId) -> Node {
    let (foe, monster) = (&battle.foes()[id.0], battle.definition(FighterId::Foe(id)));
    let (actor, (brief, mut details)) =
        (battle.arena().actor(foe.actor), words::intent(battle, id).unwrap_or_default());
    let brief =
        if battle.turns().order().any(|it| it == FighterId::Foe(id)) { brief } else { "From next turn".to_owned() };
    let marks = words::conditions(battle, id);
    let posture =
        monster.stats.posture.filter(|&it| it > 0).map(|most| (most.saturating_sub(actor.posture_damage()), most));
    details.extend(posture.map(|(left, most)| format!("Posture {left}/{most}: parries wear it down")));
    let parts = [
        text("b", "", monster.display_name()),
        bar("hp", actor.health() as f32 / actor.max_health() as f32, "HP").holding([text(
            "span",
            "",
            actor.health().to_string(),
        )]),
        posture.map(|(left, most)| bar("posture", left as f32 / most as f32, "Posture")).unwrap_or_default(),
        text("span", "intent", brief),
        text("i", "", marks.join(", ")),
        group("details", details.into_iter().map(|it| text("p", "", it))),
    ];
    let is_choosing = battle.choosing().is_some();
    button(if is_choosing { "tag" } else { "tag idle" }, "", Order::Target(id))
        .moving(Part::foe(id.0))
        .keyed(id.0.to_string())
        .pressed(is_choosing && session.target() == Some(id))
        .with(if is_choosing { "data-in-menu" } else { "data-idle" }, "")
        .holding(parts)
}

pub fn menu(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let Some((hero, foe)) = battle.choosing().zip(session.target()) else { return Node::default() };
    let choices = if session.is_bag_open { bag(game) } else { orders(game, battle, &menus.book(), hero, foe) };
    let numbered = choices
        .into_iter()
        .zip(1..)
        .map(|(it, number)| it.with("data-digit", if number < 10 { number.to_string() } else { String::new() }));
    let name = format!("{}'s orders", battle.definition(FighterId::Hero(hero)).display_name());
    // The bag is another menu, so the focus starts afresh in it.
    let key = format!("{hero:?} {}", session.is_bag_open);
    group("orders", numbered).keyed(key).with("role", "group").with("aria-label", name).with("data-menu", "")
}

fn choice(name: &str, small: String, order: Order) -> Node {
    button("", "", order).holding([text("b", "", name), text("small", "", small)])
}

/// `book` is the one that the player can read, with all that other games have taught.
fn orders(game: &Game, battle: &Battle, book: &Book, id: HeroId, foe: FoeId) -> Vec<Node> {
    let hero = &battle.heroes()[id.0].hero;
    let skills = hero.skills.iter().map(|&skill| {
        let (damage, standing) = words::forecast(battle, book, id, skill, foe);
        let cost = if skill.mp() > 0 { format!(" · {} MP", skill.mp()) } else { String::new() };
        let (small, note) =
            (format!("{damage} dmg{cost}"), if standing.is_empty() { words::effect(skill) } else { standing });
        choice(skill.name(), small, Order::Do(Command::Skill(skill, foe)))
            .holding([text("small", "effect", note)])
            .with("class", standing)
            .with("title", words::skill(skill))
            .enabled(hero.can_use(skill))
    });
    let remedies = bag(game).len() - 1;
    let flight = if game.is_skirmish() { "ends the fight".to_owned() } else { format!("to {}", words::refuge(game)) };
    let others = [
        choice("Guard", "take half, gain MP".to_owned(), Order::Do(Command::Guard)),
        choice("Item", words::bag(game).to_owned(), Order::OpenBag).enabled(remedies > 0),
        choice("Flee", flight, Order::Do(Command::Flee)),
    ];
    skills.chain(others).collect()
}

/// Each remedy, on each hero whom it would help.
fn bag(game: &Game) -> Vec<Node> {
    let items = game.progress().bag.iter().filter_map(|(id, count)| Some((game.campaign().content.item(id)?, count)));
    let uses = items.flat_map(|(item, count)| {
        game.progress().party.iter().enumerate().filter_map(move |(hero, member)| {
            let name = game.campaign().definition(&member.sheet.calling).display_name();
            let small = format!("{} to {name}", words::remedy(game.relief(&item.id, hero)?));
            let intent = Order::Do(Command::Use(item.id.clone(), hero));
            Some(choice(&format!("{} ({count})", item.name), small, intent).with("class", "wide"))
        })
    });
    uses.chain([choice("Back", String::new(), Order::CloseBag)]).collect()
}

pub fn dial(game: &Game, battle: &Battle, menus: &Menus<'_>) -> Node {
    match (battle.ring(), battle.sweep()) {
        _ if game.aids().is_assisted => Node::default(),
        (Some(ShownRing { ring, pressed_ms: None }), _) => {
            timing_ring(ring.windows.parry_ms, ring.windows.dodge_ms, menus.how_to_press(), "")
        }
        (Some(ShownRing { ring, pressed_ms: Some(_) }), _) => {
            timing_ring(ring.windows.parry_ms, ring.windows.dodge_ms, String::new(), "spent")
        }
        (_, Some(_)) => {
            let parts = [
                text("i", "windows", ""),
                text("i", "needle", "").moving(Part::NEEDLE),
                text("b", "", menus.how_to_press()),
            ];
            group("sweep", parts).keyed("sweep").with("style", format!("--sweet: {}%", SWEET_MS * 100 / SWEEP_MS))
        }
        _ => Node::default(),
    }
}
