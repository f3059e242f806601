//! The panels of a battle: the order of play, the foes' tags, and the menu.

use menagerie_game::Book;
use menagerie_game::descent::battle::{Aim, Battle, FighterId, FoeId, HeroId};
use menagerie_game::descent::game::{Command, Game};
use menagerie_game::descent::{Technique, Timing};
use menagerie_shell::panel::{Node, Part, bar, button, group, text};
use menagerie_shell::play::{Menus, portrait};
use monster_runtime::Statuses;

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
    for dose in battle.foes()[id.0].statuses.doses() {
        details.push(format!("{}: {}", words::titled(dose.status.id.as_str()), dose.status.effects()));
    }
    let dread = battle.foes()[id.0].dread;
    if dread > 0 {
        details.push(format!("Dread {dread}: it hits as a foe of a tier that much higher, and began behind a ward"));
    }
    let cast = battle.cast(id).map(|cast| {
        let affinities = words::listed(
            cast.open.iter().map(|kind| kind.as_str()),
            if cast.needed < cast.open.len() { "or" } else { "and" },
        );
        let count =
            if (2..cast.open.len()).contains(&cast.needed) { format!("{} of ", cast.needed) } else { String::new() };
        text("span", "cast", format!("Break with {count}{affinities}"))
    });
    let health = text("span", "", actor.health().to_string());
    let parts = [
        text("b", "", monster.display_name()),
        if dread > 0 { text("span", "dread", "★".repeat(dread as usize)) } else { Node::Nothing },
        bar("hp", actor.health() as f32 / actor.max_health() as f32, "HP").child(health),
        posture_bar,
        text("span", "intent", brief),
        cast.into(),
        text("i", "", words::conditions(battle, id).join(", ")),
        statuses(&battle.foes()[id.0].statuses),
        group("details", details.into_iter().map(|line| text("p", "", line))),
    ];
    let is_choosing = battle.choosing().is_some();
    button(if is_choosing { "tag" } else { "tag idle" }, "", Order::Target(Aim::at(id)))
        .moving(Part::foe(id.0))
        .keyed(id.0.to_string())
        .pressed(is_choosing && session.target().is_some_and(|aim| aim.foe == id))
        .with(if is_choosing { "data-in-menu" } else { "data-idle" }, "")
        .holding(parts)
}

/// Builds a chip for each status, in its own colour, with the turns that it has left, or what a shield can still absorb.
pub fn statuses(statuses: &Statuses) -> Node {
    if statuses.is_empty() {
        return Node::Nothing;
    }
    let chips = statuses.doses().iter().map(|dose| {
        let [red, green, blue] = dose.status.rgb();
        let left = if dose.status.shield > 0 { dose.status.shield - dose.absorbed } else { dose.turns_left };
        text("span", "", format!("{} {left}", dose.status.id))
            .with("style", format!("color: rgb({red} {green} {blue})"))
            .with("title", dose.status.effects())
    });
    group("statuses", chips)
}

/// Builds the choice between the target's body and its parts, if it has any that can still be broken.
pub fn aims(session: &Session, battle: &Battle) -> Node {
    let Some(target) = session.target().filter(|_| battle.choosing().is_some() && !session.is_bag_open) else {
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
                format!("{} {} HP: stops {moves}", words::titled(part.id.as_str()), healths[index])
            }
        };
        button("", &label, Order::Target(aim)).pressed(aim == target).with("data-in-menu", "")
    });
    group("aims", [text("span", "", "Aim at")]).holding(choices).with("role", "group").with("aria-label", "Aim")
}

/// Builds the menu of the hero who is choosing: their orders, or the bag.
pub fn menu(session: &Session, battle: &Battle, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let Some((hero, aim)) = battle.choosing().zip(session.target()) else { return Node::default() };
    let choices = if session.is_bag_open { bag(game) } else { orders(game, battle, &menus.book(), hero, aim) };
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
fn skill(battle: &Battle, book: &Book, id: HeroId, technique: &Technique, aim: Aim) -> Node {
    let hero = &battle.heroes()[id.0].hero;
    let words::Forecast { damage, affinity, breaks_cast } = words::forecast(battle, book, id, technique, aim);
    let mut facts = Vec::new();
    if technique.is_blow() {
        facts.push(format!("{damage} dmg"));
    }
    if hero.cost(technique) > 0 {
        facts.push(format!("{} MP", hero.cost(technique)));
    }
    let (note, class) = if breaks_cast {
        ("breaks cast".to_owned(), "breaks")
    } else if affinity.is_empty() || !technique.is_blow() {
        (words::effect(technique, hero), "")
    } else {
        (affinity.to_owned(), affinity)
    };
    let sign = match technique.timing {
        Timing::Press => String::new(),
        Timing::Hold => " ▬".to_owned(),
        Timing::Volley(shots) => format!(" ×{shots}"),
    };
    choice(&format!("{}{sign}", technique.name), facts.join(" · "), Order::Do(Command::aimed(technique.id, aim)))
        .holding([text("small", "effect", note)])
        .with("class", class)
        .with("title", words::skill(technique, hero))
        .enabled(battle.can_use(id, technique.id))
}

fn orders(game: &Game, battle: &Battle, book: &Book, id: HeroId, aim: Aim) -> Vec<Node> {
    let skills = battle.heroes()[id.0].hero.skills.iter().map(|technique| skill(battle, book, id, technique, aim));
    let guard = if battle.can_step_clear(id) { "take half, step clear" } else { "take half, gain MP" };
    // The last choice in the bag is always Back.
    let remedies = bag(game).len() - 1;
    let flight = if game.is_skirmish() { "ends the fight".to_owned() } else { format!("to {}", words::refuge(game)) };
    let others = [
        choice("Guard", guard.to_owned(), Order::Do(Command::Guard))
            .with("class", if battle.can_step_clear(id) { "breaks" } else { "" }),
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
