//! What is over the stage while the game runs.

use menagerie_game::descent::battle::HeroId;
use menagerie_game::descent::game::{Game, Lesson};
use menagerie_game::descent::{Attribute, Milestone, xp_for_level};

use super::{battle, portrait, shortcut};
use crate::play::controls::Device;
use crate::play::settings::Action;
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, bar, group, text};

pub fn hud(play: &Play, game: &Game) -> Node {
    let fight = game.battle();
    let has_points = game.progress().party.iter().any(|it| it.sheet.points_left() > 0);
    let tool = |name: &str, page, action| {
        let class = if page == Page::Party && has_points { "due" } else { "" };
        shortcut(play, name, Intent::Open(page), ("", Some(action))).with("class", class)
    };
    let tools = [
        tool("Party", Page::Party, Action::Party),
        tool("Book", Page::Book, Action::Book),
        tool("Map", Page::Map, Action::Map),
        tool("Pause", Page::Pause, Action::Pause),
    ];
    let cards = (0..game.progress().party.len()).map(|it| card(game, it));
    let coach = coach(play, game).map(|it| text("p", "coach", it).with("role", "status"));
    let menu = fight.map(|it| battle::menu(play, game, it));
    let parts = [
        fight.map_or_else(|| standing(game), battle::order),
        group("shortcuts", tools),
        fight.map(|it| battle::tags(play, it)).unwrap_or_default(),
        fight.map(|it| battle::dial(play, game, it)).unwrap_or_default(),
        group("dock", [coach.unwrap_or_default(), menu.unwrap_or_default(), group("cards", cards)]),
    ];
    group("playing", parts)
}

fn standing(game: &Game) -> Node {
    let (level, xp) = (game.progress().level(), game.progress().party[0].sheet.xp);
    let share = (xp - xp_for_level(level)) as f32 / (xp_for_level(level + 1) - xp_for_level(level)) as f32;
    group(
        "standing",
        [text("b", "", &game.zone().plan.name), text("span", "", format!("Level {level}")), bar("xp", share, "XP")],
    )
}

pub fn card(game: &Game, number: usize) -> Node {
    let (hero, id) = (game.hero(number), &game.progress().party[number].sheet.calling);
    let (name, member) = (game.campaign().definition(id).display_name(), game.battle().map(|it| &it.heroes()[number]));
    let gauge = |class: &str, now: u32, of: Attribute| {
        let (most, name) = (hero.attributes[of], of.id().to_uppercase());
        bar(class, now as f32 / most as f32, &name).holding([text("span", "", format!("{now}/{most}"))])
    };
    let marks = member
        .into_iter()
        .flat_map(|it| [(!it.hero.is_alive(), "fallen"), (it.is_guarding, "guard"), (it.has_riposte, "riposte")]);
    let marks: Vec<&str> = marks.filter(|it| it.0).map(|it| it.1).collect();
    let is_up = game.battle().is_some_and(|it| it.choosing() == Some(HeroId(number)));
    let gauges = [
        text("b", "", name).holding([text("i", "conditions", marks.join(" "))]),
        gauge("hp", hero.health, Attribute::Hp),
        gauge("mp", hero.mana, Attribute::Mp),
    ];
    group(if is_up { "card up" } else { "card" }, [portrait(id, name), group("", gauges)])
}

/// "Press Space", or "Tap".
pub fn pressing(play: &Play) -> String {
    match play.controls.device {
        Device::Pointer if crate::dom::media("(pointer: coarse)") => "Tap".to_owned(),
        Device::Pointer => "Click".to_owned(),
        device => format!("Press {}", play.settings.label(Action::Act, device == Device::Pad)),
    }
}

fn coach(play: &Play, game: &Game) -> Option<String> {
    let (press, deeds) = (pressing(play), &game.progress().milestones);
    let Some(battle) = game.battle() else {
        let keys = play.settings.way_labels();
        let how = match play.controls.device {
            Device::Pad => "Walk with the stick".to_owned(),
            _ if crate::dom::media("(pointer: coarse)") => "Tap or hold where you want to go".to_owned(),
            _ => format!("Walk with {keys} or the arrows, or click where you want to go"),
        };
        return (!deeds.iter().any(|it| matches!(it, Milestone::Met(_))))
            .then(|| format!("{how}. The way on is north."));
    };
    match game.lesson().map(|active| (active.lesson, active.mark_ms)) {
        Some((lesson, mark_ms)) if mark_ms <= game.now_ms() => {
            let verb = if lesson == Lesson::Strike { "strike" } else { "parry" };
            Some(format!("Now! {press} to {verb}. Next time, it will not wait for you."))
        }
        Some((Lesson::Strike, _)) => Some(format!("{press} as the needle crosses the middle, to hit harder.")),
        Some((Lesson::Defend, _)) => {
            Some(format!("A blow is coming. {press} as the needle reaches the top, to parry."))
        }
        None if battle.choosing().is_none() || battle.turns().turn() > 2 => None,
        None => {
            let hint = play.engaged.and_then(|it| game.zone().plan.encounters.get(it)?.hint.clone());
            let is_new =
                !deeds.contains(&Milestone::LearntToStrike) && !game.aids().is_assisted && battle.turns().turn() == 1;
            hint.or(is_new.then(|| "Your go. Choose Strike, and be ready to time it.".to_owned()))
        }
    }
}
