//! The panels of a battle: the order of play, the aim, and the menu.

use menagerie_game::Book;
use menagerie_game::descent::battle::{Aim, Battle, FighterId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::descent::{Technique, Timing};
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::{Menus, portrait};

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

/// Builds the choice between the target's body and its parts, if it has any that can still be broken.
pub fn aims(session: &Session, battle: &Battle) -> Node {
    let Some(target) = session.target().filter(|_| session.choosing().is_some() && !session.is_bag_open) else {
        return Node::Nothing;
    };
    let aims: Vec<Aim> = battle.aims().filter(|aim| aim.foe == target.foe).collect();
    if aims.len() < 2 {
        return Node::Nothing;
    }
    let monster = battle.definition(FighterId::Foe(target.foe));
    let healths = battle.arena().actor(battle.foes()[target.foe.0].actor).part_health();
    let choices = aims.into_iter().map(|aim| {
        let label = match aim.part {
            None => "Body".to_owned(),
            Some(index) => {
                let part = &monster.breakable[index];
                let moves = words::listed(part.disables.iter().map(|id| id.as_str().replace('-', " ")), "and");
                format!("{} ({} HP): break it to end {moves}", words::titled(part.id.as_str()), healths[index])
            }
        };
        button("", &label, Order::Target(aim)).pressed(aim == target).with("data-in-menu", "")
    });
    group("aims", [text("span", "", "Aim at")]).holding(choices).with("role", "group").with("aria-label", "Aim")
}

/// Builds the menu of the hero who is choosing: their orders, or the bag.
pub fn menu(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let Some((hero, aim)) = session.choosing().zip(session.target()) else { return Node::default() };
    let choices = if session.is_bag_open { bag(game) } else { orders(game, battle, &menus.book(), hero, aim) };
    let numbered = choices.into_iter().zip(1..).map(|(choice, number)| {
        choice.with("data-digit", if number < 10 { number.to_string() } else { String::new() })
    });
    let name = format!("{}'s orders", battle.definition(FighterId::Hero(hero)).display_name());
    // The bag is another menu, so the focus starts afresh in it.
    let key = format!("{hero:?} {}", session.is_bag_open);
    group("orders", numbered).keyed(key).with("role", "group").with("aria-label", name).with("data-menu", "")
}

fn choice(icon_id: &str, name: &str, caption: Node, order: Order) -> Node {
    button("", "", order).holding([icon(icon_id), text("b", "", name), caption])
}

/// Makes a caption that a small screen leaves out.
fn aside(caption: impl Into<String>) -> Node {
    text("small", "words", caption)
}

/// Builds a skill's card, in the colour of its affinity. `book` is the one that the player can read, with all that other
/// games have taught.
fn skill(battle: &Battle, book: &Book, id: HeroId, technique: &Technique, aim: Aim) -> Node {
    let hero = &battle.heroes()[id.0].hero;
    let words::Forecast { damage, affinity, breaks_cast } = words::forecast(battle, book, id, technique, aim);
    let effect = words::effect(technique, hero);
    let (outcome, note, class) = if !technique.is_blow() {
        (effect, String::new(), "")
    } else if breaks_cast {
        (format!("{damage} dmg"), "hits the cast".to_owned(), "breaks")
    } else {
        (format!("{damage} dmg"), if affinity.is_empty() { effect } else { affinity.to_owned() }, affinity)
    };
    let timing = match technique.timing {
        Timing::Press => Node::Nothing,
        Timing::Hold => text("small", "timing words", "hold"),
        Timing::Volley(shots) => text("small", "timing words", format!("×{shots}")),
    };
    let partner = battle.partner(id, technique).map(|partner| {
        let partner = battle.definition(FighterId::Hero(partner));
        let name = partner.display_name();
        text("span", "partner", "")
            .child(portrait(&partner.id, name))
            .with("role", "img")
            .with("aria-label", format!("with {name}"))
    });
    let note = why_not_together(battle, id, technique).map_or(note, str::to_owned);
    let cost = Some(hero.cost(technique)).filter(|&cost| cost > 0);
    let order = Order::Do(Command::aimed(technique.id, aim));
    choice(&words::skill_icon(technique.id), &technique.name, text("small", "outcome", outcome), order)
        .holding([
            cost.map(|cost| text("small", "cost", format!("{cost} MP"))).into(),
            aside(note),
            timing,
            partner.into(),
        ])
        .with("class", format!("skill {class}"))
        .with("data-affinity", if technique.is_blow() { hero.affinity_of(technique).as_str() } else { "" })
        .with("title", words::skill(technique, hero))
        .enabled(battle.can_use(id, technique.id))
}

/// Says what keeps the other hero out of a skill that two do together.
fn why_not_together(battle: &Battle, id: HeroId, technique: &Technique) -> Option<&'static str> {
    let has_own_part = battle.heroes()[id.0].hero.can_use(technique.id);
    if technique.pair.is_none() || !has_own_part || battle.can_use(id, technique.id) {
        return None;
    }
    Some(match battle.partner(id, technique).map(|partner| &battle.heroes()[partner.0]) {
        None => "partner is down",
        Some(partner) if !partner.hero.can_use(technique.id) => "partner lacks MP",
        Some(_) => "partner is not ready",
    })
}

fn orders(game: &Game, battle: &Battle, book: &Book, id: HeroId, aim: Aim) -> Vec<Node> {
    let skills = battle.heroes()[id.0].hero.skills.iter().map(|technique| skill(battle, book, id, technique, aim));
    let guard = if battle.can_step_clear(id) { "halve, step clear" } else { "halve, gain MP" };
    // The last choice in the bag is always Back.
    let remedies = bag(game).len() - 1;
    let flight = if game.is_skirmish() { "ends the fight".to_owned() } else { format!("to {}", words::refuge(game)) };
    let others = [
        choice("guard", "Guard", aside(guard), Order::Do(Command::Guard))
            .with("class", if battle.can_step_clear(id) { "common breaks" } else { "common" }),
        choice("bag", "Item", aside(words::bag(game)), Order::OpenBag).with("class", "common").enabled(remedies > 0),
        choice("flee", "Flee", aside(flight), Order::Do(Command::Flee)).with("class", "common"),
    ];
    skills.chain(others).collect()
}

/// Gives a choice for each remedy on each hero whom it would help, and then Back.
fn bag(game: &Game) -> Vec<Node> {
    let items = game.progress().bag.iter().filter_map(|(id, count)| Some((game.campaign().content.item(id)?, count)));
    let uses = items.flat_map(|(item, count)| {
        game.progress().party.iter().enumerate().filter_map(move |(hero, member)| {
            let name = game.campaign().definition(&member.sheet.calling).display_name();
            let caption = text("small", "", format!("{} to {name}", words::remedy(game.relief(&item.id, hero)?)));
            let order = Order::Do(Command::Use(item.id.clone(), hero));
            Some(
                choice(&words::item_icon(item), &format!("{} ({count})", item.name), caption, order)
                    .with("class", "wide"),
            )
        })
    });
    uses.chain([choice("back", "Back", Node::Nothing, Order::CloseBag)]).collect()
}
