//! The panels of a battle: the order of play, the foes' tags, the menu, and the ring or the sweep.

use menagerie_game::Book;
use menagerie_game::descent::battle::{Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::timing::{SWEEP_MS, SWEET_MS};
use menagerie_scene::descent::words;

use super::motion::DEGREES_A_MS;
use super::{hud, portrait};
use crate::play::{Intent, Play};
use crate::ui::kit::{Node, bar, button, group, text};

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

pub fn tags(play: &Play, battle: &Battle) -> Node {
    group("tags", battle.standing_foes().map(|it| tag(play, battle, it)))
}

fn tag(play: &Play, battle: &Battle, id: FoeId) -> Node {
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
    button(if is_choosing { "tag" } else { "tag idle" }, "", Intent::Target(id))
        .with("data-foe", id.0.to_string())
        .pressed(is_choosing && play.target() == Some(id))
        .with(if is_choosing { "data-in-menu" } else { "data-idle" }, "")
        .holding(parts)
}

pub fn menu(play: &Play, game: &Game, battle: &Battle) -> Node {
    let Some((hero, foe)) = battle.choosing().zip(play.target()) else { return Node::default() };
    let choices = if play.choices.is_bag_open { bag(game) } else { orders(game, battle, &play.book(), hero, foe) };
    let numbered = choices
        .into_iter()
        .zip(1..)
        .map(|(it, number)| it.with("data-digit", if number < 10 { number.to_string() } else { String::new() }));
    let name = format!("{}'s orders", battle.definition(FighterId::Hero(hero)).display_name());
    group("orders", numbered).with("role", "group").with("aria-label", name).with("data-menu", "")
}

fn choice(name: &str, small: String, intent: Intent) -> Node {
    button("", "", intent).holding([text("b", "", name), text("small", "", small)])
}

/// `book` is the one that the player can read, with all that other games have taught.
fn orders(game: &Game, battle: &Battle, book: &Book, id: HeroId, foe: FoeId) -> Vec<Node> {
    let hero = &battle.heroes()[id.0].hero;
    let skills = hero.skills.iter().map(|&skill| {
        let (damage, standing) = words::forecast(battle, book, id, skill, foe);
        let cost = if skill.mp() > 0 { format!(" · {} MP", skill.mp()) } else { String::new() };
        let (small, note) =
            (format!("{damage} dmg{cost}"), if standing.is_empty() { words::effect(skill) } else { standing });
        choice(skill.name(), small, Intent::Tell(Command::Skill(skill, foe)))
            .holding([text("small", "effect", note)])
            .with("class", standing)
            .with("title", words::skill(skill))
            .enabled(hero.can_use(skill))
    });
    let remedies = bag(game).len() - 1;
    let flight = if game.is_skirmish() { "ends the fight".to_owned() } else { format!("to {}", words::refuge(game)) };
    let others = [
        choice("Guard", "take half, gain MP".to_owned(), Intent::Tell(Command::Guard)),
        choice("Item", words::bag(game).to_owned(), Intent::Bag(true)).enabled(remedies > 0),
        choice("Flee", flight, Intent::Tell(Command::Flee)),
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
            let intent = Intent::Tell(Command::Use(item.id.clone(), hero));
            Some(choice(&format!("{} ({count})", item.name), small, intent).with("class", "wide"))
        })
    });
    uses.chain([choice("Back", String::new(), Intent::Bag(false))]).collect()
}

pub fn ring(parry_ms: u32, dodge_ms: u32, words: String, class: &str) -> Node {
    let [parry, dodge] = [parry_ms, dodge_ms].map(|it| (it as f32 * DEGREES_A_MS) as i32);
    group(&format!("dial {class}"), [text("i", "windows", ""), text("i", "needle", ""), text("b", "", words)])
        .with("style", format!("--parry: {parry}deg; --dodge: {dodge}deg"))
}

pub fn dial(play: &Play, game: &Game, battle: &Battle) -> Node {
    match (battle.ring().map(|shown| (shown.ring, shown.pressed_ms)), battle.sweep()) {
        _ if game.aids().is_assisted => Node::default(),
        (Some((it, None)), _) => ring(it.windows.parry_ms, it.windows.dodge_ms, hud::pressing(play), ""),
        (Some((it, Some(_))), _) => ring(it.windows.parry_ms, it.windows.dodge_ms, String::new(), "spent"),
        (_, Some(_)) => {
            let parts = [text("i", "windows", ""), text("i", "needle", ""), text("b", "", hud::pressing(play))];
            group("sweep", parts).with("style", format!("--sweet: {}%", SWEET_MS * 100 / SWEEP_MS))
        }
        _ => Node::default(),
    }
}
