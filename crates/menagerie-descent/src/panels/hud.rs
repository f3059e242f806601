//! Builds what lies over the picture while Descent runs: the place and level, the heroes' cards, and the coach's
//! advice.

use menagerie_game::descent::battle::HeroId;
use menagerie_game::descent::game::ActiveLesson;
use menagerie_game::descent::game::{Game, Lesson};
use menagerie_game::descent::{Attribute, Milestone, xp_for_level};
use menagerie_shell::input::{Action, Device};
use menagerie_shell::panel::{Node, bar, group, text};
use menagerie_shell::play::{MenuPage, Menus, portrait};

use super::{PARTY, battle};
use crate::Session;

pub fn hud(session: &Session, menus: &Menus<'_>) -> Node {
    let game = session.game();
    let battle = game.battle();
    let has_points = game.progress().party.iter().any(|member| member.sheet.points_left() > 0);
    let tools = [
        menus.page_button("Party", PARTY, Action::Party).with("class", if has_points { "due" } else { "" }),
        menus.page_button("Book", MenuPage::Book, Action::Book),
        menus.page_button("Map", MenuPage::Map, Action::Map),
        menus.page_button("Pause", MenuPage::Pause, Action::Pause),
    ];
    let dock = [
        coach(session, menus).map(|advice| text("p", "coach", advice).with("role", "status")).into(),
        battle.map(|battle| battle::menu(session, battle, menus)).into(),
        group("cards", (0..game.progress().party.len()).map(|hero| card(game, hero))),
    ];
    let parts = [
        battle.map_or_else(|| place_and_level(game), |battle| battle::turn_order(battle).with("data-covers", "")),
        group("shortcuts", tools),
        battle.map(|battle| battle::tags(session, battle)).into(),
        battle.map(|battle| battle::dial(game, battle, menus)).into(),
        group("dock", dock).with("data-covers", ""),
    ];
    group("playing", parts)
}

fn place_and_level(game: &Game) -> Node {
    let level = game.progress().level();
    let xp = game.progress().party[0].sheet.xp;
    let level_xp = xp_for_level(level);
    let share = (xp - level_xp) as f32 / (xp_for_level(level + 1) - level_xp) as f32;
    group(
        "standing",
        [text("b", "", &game.zone().plan.name), text("span", "", format!("Level {level}")), bar("xp", share, "XP")],
    )
}

/// Builds the portrait and gauges of the hero at this place in the party.
pub fn card(game: &Game, number: usize) -> Node {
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
        if member.is_guarding {
            conditions.push("guard");
        }
        if member.has_riposte {
            conditions.push("riposte");
        }
    }
    let is_up = game.battle().is_some_and(|battle| battle.choosing() == Some(HeroId(number)));
    let gauges = [
        text("b", "", name).holding([text("i", "conditions", conditions.join(" "))]),
        gauge("hp", hero.health, Attribute::Hp),
        gauge("mp", hero.mana, Attribute::Mp),
    ];
    group(if is_up { "card up" } else { "card" }, [portrait(id, name), group("", gauges)])
}

/// Gives a line of advice for a new player, if one is due.
fn coach(session: &Session, menus: &Menus<'_>) -> Option<String> {
    let game = session.game();
    let press = menus.how_to_press();
    let milestones = &game.progress().milestones;
    let Some(battle) = game.battle() else {
        let keys = menus.direction_keys();
        let how = match menus.device() {
            Device::Pad => "Walk with the stick".to_owned(),
            _ if menus.is_touch_screen() => "Tap or hold where you want to go".to_owned(),
            _ => format!("Walk with {keys} or the arrows, or click where you want to go"),
        };
        let has_fought = milestones.iter().any(|milestone| matches!(milestone, Milestone::Met(_)));
        return if has_fought { None } else { Some(format!("{how}. The way on is north.")) };
    };
    match game.lesson() {
        Some(ActiveLesson { lesson, mark_ms }) if mark_ms <= game.now_ms() => {
            let verb = if lesson == Lesson::Strike { "strike" } else { "parry" };
            Some(format!("Now! {press} to {verb}. Next time, it will not wait for you."))
        }
        Some(ActiveLesson { lesson: Lesson::Strike, .. }) => {
            Some(format!("{press} as the needle crosses the middle, to hit harder."))
        }
        Some(ActiveLesson { lesson: Lesson::Defend, .. }) => {
            Some(format!("A blow is coming. {press} as the needle reaches the top, to parry."))
        }
        None if battle.choosing().is_none() || battle.turns().turn() > 2 => None,
        None => {
            let hint = session.encounter.and_then(|encounter| game.zone().plan.encounters.get(encounter)?.hint.clone());
            let is_new = !milestones.contains(&Milestone::LearntToStrike)
                && !game.aids().is_assisted
                && battle.turns().turn() == 1;
            hint.or(is_new.then(|| "Your go. Choose Strike, and be ready to time it.".to_owned()))
        }
    }
}
