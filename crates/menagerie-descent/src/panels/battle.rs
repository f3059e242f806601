//! The panels of a battle: the order of play, the foes' tags, the menu, and the ring or the sweep.

use menagerie_game::Book;
use menagerie_game::descent::battle::ShownRing;
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::timing::{SWEEP_MS, SWEET_MS};
use menagerie_shell::panel::{Node, Part, bar, button, group, text};
use menagerie_shell::play::{Menus, portrait, timing_ring};

use crate::{Order, Session, words};

/// Builds the row of portraits that shows who acts in this turn, and in what order.
pub fn turn_order(battle: &Battle) -> Node {
    let turns = battle.turns();
    let portraits = turns.order().filter(|&fighter| battle.is_standing(fighter)).map(|fighter| {
        let monster = battle.definition(fighter);
        let name = monster.display_name();
        let side = if matches!(fighter, FighterId::Foe(_)) { "foe" } else { "" };
        let when = if turns.acting() == Some(fighter) {
            "up"
        } else if turns.is_due(fighter) {
            ""
        } else {
            "done"
        };
        group(&format!("seat {side} {when}"), [portrait(&monster.id, name)])
            .with("title", name)
            .with("role", "img")
            .with("aria-label", name)
    });
    group("order", [text("b", "", format!("Turn {}", turns.turn().max(1)))]).holding(portraits)
}

/// Builds the tag over each standing foe, which shows its health and intent, and aims at it when pressed.
pub fn tags(session: &Session, battle: &Battle) -> Node {
    group("tags", battle.standing_foes().map(|foe| tag(session, battle, foe)))
}

fn tag(session: &Session, battle: &Battle, id: FoeId) -> Node {
    let monster = battle.definition(FighterId::Foe(id));
    let actor = battle.arena().actor(battle.foes()[id.0].actor);
    let words::IntentText { mut brief, mut details } = words::intent(battle, id).unwrap_or_default();
    if !battle.turns().order().any(|fighter| fighter == FighterId::Foe(id)) {
        brief = "From next turn".to_owned();
    }
    let mut posture_bar = Node::Nothing;
    if let Some(most @ 1..) = monster.stats.posture {
        let left = most.saturating_sub(actor.posture_damage());
        details.push(format!("Posture {left}/{most}: parries wear it down"));
        posture_bar = bar("posture", left as f32 / most as f32, "Posture");
    }
    let health = text("span", "", actor.health().to_string());
    let parts = [
        text("b", "", monster.display_name()),
        bar("hp", actor.health() as f32 / actor.max_health() as f32, "HP").child(health),
        posture_bar,
        text("span", "intent", brief),
        text("i", "", words::conditions(battle, id).join(", ")),
        group("details", details.into_iter().map(|line| text("p", "", line))),
    ];
    let is_choosing = battle.choosing().is_some();
    button(if is_choosing { "tag" } else { "tag idle" }, "", Order::Target(id))
        .moving(Part::foe(id.0))
        .keyed(id.0.to_string())
        .pressed(is_choosing && session.target() == Some(id))
        .with(if is_choosing { "data-in-menu" } else { "data-idle" }, "")
        .holding(parts)
}

/// Builds the menu of the hero who is choosing: their orders, or the bag.
pub fn menu(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let Some((hero, foe)) = battle.choosing().zip(session.target()) else { return Node::default() };
    let choices = if session.is_bag_open { bag(game) } else { orders(game, battle, &menus.book(), hero, foe) };
    let numbered = choices.into_iter().zip(1..).map(|(choice, number)| {
        choice.with("data-digit", if number < 10 { number.to_string() } else { String::new() })
    });
    let name = format!("{}'s orders", battle.definition(FighterId::Hero(hero)).display_name());
    // The bag is another menu, so the focus starts afresh in it.
    let key = format!("{hero:?} {}", session.is_bag_open);
    group("orders", numbered).keyed(key).with("role", "group").with("aria-label", name).with("data-menu", "")
}

fn choice(name: &str, caption: String, order: Order) -> Node {
    button("", "", order).holding([text("b", "", name), text("small", "", caption)])
}

/// `book` is the one that the player can read, with all that other games have taught.
fn orders(game: &Game, battle: &Battle, book: &Book, id: HeroId, foe: FoeId) -> Vec<Node> {
    let hero = &battle.heroes()[id.0].hero;
    let skills = hero.skills.iter().map(|&skill| {
        let words::Forecast { damage, affinity } = words::forecast(battle, book, id, skill, foe);
        let cost = if skill.mp() > 0 { format!(" · {} MP", skill.mp()) } else { String::new() };
        let caption = format!("{damage} dmg{cost}");
        let note = if affinity.is_empty() { words::effect(skill) } else { affinity };
        choice(skill.name(), caption, Order::Do(Command::Skill(skill, foe)))
            .holding([text("small", "effect", note)])
            .with("class", affinity)
            .with("title", words::skill(skill))
            .enabled(hero.can_use(skill))
    });
    // The last choice in the bag is always Back.
    let remedies = bag(game).len() - 1;
    let flight = if game.is_skirmish() { "ends the fight".to_owned() } else { format!("to {}", words::refuge(game)) };
    let others = [
        choice("Guard", "take half, gain MP".to_owned(), Order::Do(Command::Guard)),
        choice("Item", words::bag(game).to_owned(), Order::OpenBag).enabled(remedies > 0),
        choice("Flee", flight, Order::Do(Command::Flee)),
    ];
    skills.chain(others).collect()
}

/// Gives a choice for each remedy on each hero whom it would help, and then Back.
fn bag(game: &Game) -> Vec<Node> {
    let items = game.progress().bag.iter().filter_map(|(id, count)| Some((game.campaign().content.item(id)?, count)));
    let uses = items.flat_map(|(item, count)| {
        game.progress().party.iter().enumerate().filter_map(move |(hero, member)| {
            let name = game.campaign().definition(&member.sheet.calling).display_name();
            let caption = format!("{} to {name}", words::remedy(game.relief(&item.id, hero)?));
            let order = Order::Do(Command::Use(item.id.clone(), hero));
            Some(choice(&format!("{} ({count})", item.name), caption, order).with("class", "wide"))
        })
    });
    uses.chain([choice("Back", String::new(), Order::CloseBag)]).collect()
}

/// Builds what a press is timed by: the ring for a defence, or the sweep for a strike.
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
