//! Builds what lies over the picture while Descent runs: the place and level, and the heroes' cards.

use menagerie_game::descent::battle::HeroId;
use menagerie_game::descent::game::Game;
use menagerie_game::descent::{Attribute, xp_for_level};
use menagerie_shell::input::{Action, Code, PadButton};
use menagerie_shell::panel::{Node, bar, button, group, icon, text};
use menagerie_shell::play::{MenuPage, Menus, portrait};

use super::coach::coach;
use super::{PARTY, battle, dial, tags};
use crate::{Order, Session, Together, words};

pub fn hud(session: &Session, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let battle = session.timed_battle();
    let has_points = has_decisions_here(session);
    let mark = || {
        let hint = menus.own_hint(Code::KeyF, Some(PadButton::LEFT_BUMPER));
        menus.hinted_button("Mark", Order::Together(Together::Mark), hint).child(icon("status-mark"))
    };
    let is_left_out = battle.is_none() && session.has_reached_battle() == Some(false);
    let tools = [
        game.is_shared().then(mark).into(),
        menus
            .page_button("Party", PARTY, Action::Party)
            .with("class", if has_points { "due" } else { "" })
            .child(icon("party")),
        menus.page_button("Book", MenuPage::Book, Action::Book).child(icon("book")),
        menus.page_button("Map", MenuPage::Map, Action::Map).child(icon("map")),
        menus.page_button("Pause", MenuPage::Pause, Action::Pause).child(icon("pause")),
    ];
    let dock = [
        coach(session, menus).map(|advice| text("p", "coach", advice).with("role", "status")).into(),
        is_left_out
            .then(|| button("primary rally", "Run to the battle", Order::Together(Together::RunToBattle)))
            .into(),
        battle.map(|battle| battle::aims(session, battle)).into(),
        battle.map(|battle| battle::menu(session, battle, menus)).into(),
        group("cards", (0..game.progress().party.len()).map(|hero| card(session, hero))),
    ];
    let parts = [
        battle.map_or_else(|| place_and_level(game), |battle| battle::turn_order(battle).with("data-covers", "")),
        group("shortcuts", tools),
        battle.map(|battle| tags::tags(session, battle)).into(),
        battle.map(|battle| dial::dial(session, battle, menus)).into(),
        battle.map(|battle| dial::jump_pad(session, battle, menus)).into(),
        group("dock", dock).with("data-covers", ""),
    ];
    group("playing", parts)
}

/// Says whether any hero whose sheet is this screen's to change has points to spend, or a skill to choose.
pub fn has_decisions_here(session: &Session) -> bool {
    let own = session.outlook().own;
    (0..session.game().progress().party.len())
        .any(|hero| own.is_none_or(|own| own == hero) && has_decisions(session.game(), hero))
}

/// Says whether a hero has points to spend, or a skill to choose.
pub fn has_decisions(game: &Game, hero: usize) -> bool {
    let sheet = &game.progress().party[hero].sheet;
    sheet.points_left() > 0 || sheet.open_choice(&game.campaign().content).is_some()
}

fn place_and_level(game: &Game) -> Node {
    let level = game.progress().level();
    let xp = game.progress().party[0].sheet.xp;
    let level_xp = xp_for_level(level);
    let share = (xp - level_xp) as f32 / (xp_for_level(level + 1) - level_xp) as f32;
    let line = game.rush_ms().map_or(format!("Level {level}"), words::stopwatch);
    group("standing", [text("b", "", &game.zone().plan.name), text("span", "", line), bar("xp", share, "XP")])
}

/// Builds the portrait and gauges of the hero at this place in the party.
pub fn card(session: &Session, number: usize) -> Node {
    let game = session.game();
    let hero = game.hero(number);
    let id = &game.progress().party[number].sheet.calling;
    let name = game.campaign().definition(id).display_name();
    let gauge = |class: &str, now: u32, attribute: Attribute| {
        let most = hero.attributes[attribute];
        let name = attribute.id().to_uppercase();
        bar(class, now as f32 / most as f32, &name).holding([text("span", "", format!("{now}/{most}"))])
    };
    let mut conditions = Vec::new();
    if let Some(battle) = game.battle() {
        let member = &battle.heroes()[number];
        if !member.hero.is_alive() {
            conditions.push("fallen");
        }
        if member.is_absent {
            conditions.push(if member.waits_at.is_some() { "next turn" } else { "elsewhere" });
        }
        if member.is_guarding {
            conditions.push("guard");
        }
        if member.riposte.is_some() {
            conditions.push("riposte");
        }
        if member.is_taunting {
            conditions.push("taunt");
        }
        if member.owes_a_go {
            conditions.push("spent");
        }
    }
    let is_up = game.battle().is_some_and(|battle| battle.choosing() == Some(HeroId(number)));
    let statuses = game.battle().map(|battle| tags::statuses(&battle.heroes()[number].statuses));
    let gauges = [
        text("b", "", name).holding([text("i", "conditions", conditions.join(" "))]),
        gauge("hp", hero.health, Attribute::Hp),
        gauge("mp", hero.mana, Attribute::Mp),
    ];
    let is_in_hazard = game.battle().is_some_and(|battle| battle.hazards_under(HeroId(number)).next().is_some());
    let hazard = is_in_hazard.then(|| text("i", "in-hazard", "").child(icon("intent-hazard")).child("hazard"));
    let parts = [portrait(id, name), group("", gauges), statuses.into(), hazard.into(), player(session, number)];
    group(if is_up { "card up" } else { "card" }, parts)
}

/// Builds the label that tells who plays a hero, in a game that several people share.
fn player(session: &Session, hero: usize) -> Node {
    let Some(seat) = session.game().seats().get(hero) else { return Node::Nothing };
    let label = match session.player_of(hero) {
        None if session.company.couch().is_some() => "Press to join".to_owned(),
        None => "Assist".to_owned(),
        Some(name) if session.outlook().own == Some(hero) => format!("You: {name}"),
        Some(name) if seat.presence.is_away => format!("Away: {name}"),
        Some(name) => name,
    };
    text("span", if seat.presence.is_away { "player away" } else { "player" }, label)
        .with("data-player", hero.to_string())
}
