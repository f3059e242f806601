//! Words the coach's advice: how to walk, each room's hint, and the lesson for each new idea.

use menagerie_game::descent::Milestone;
use menagerie_game::descent::battle::Battle;
use menagerie_game::descent::game::{ActiveLesson, Game, Lesson};
use menagerie_shell::input::Device;
use menagerie_shell::play::Menus;
use monster_definition::MoveIndex;

use super::dial::how_to_jump;
use crate::Session;

/// Gives a line of advice for a new player, if one is due.
pub fn coach(session: &Session, menus: &Menus<'_>) -> Option<String> {
    let game = session.game();
    let Some(battle) = game.battle() else {
        return how_to_walk(game, menus).or_else(|| Some(explanation(game.tip()?, menus)));
    };
    if let Some(ActiveLesson { lesson, mark_ms }) = game.lesson() {
        let is_due = mark_ms <= game.now_ms();
        return Some(if is_due { prompt(lesson, battle, menus) } else { explanation(lesson, menus) });
    }
    if let Some(lesson) = game.tip() {
        return Some(explanation(lesson, menus));
    }
    battle.choosing()?;
    let is_first_chain = !game.has_learnt(Lesson::Chain) && !game.aids().is_assisted && !game.is_skirmish();
    let warning = (is_first_chain && is_chain_coming(battle)).then(|| explanation(Lesson::Chain, menus));
    if battle.turns().turn() > 2 {
        return warning;
    }
    let hint = session.encounter.and_then(|encounter| game.zone().plan.encounters.get(encounter)?.hint.clone());
    let is_new = !game.has_learnt(Lesson::Strike) && !game.aids().is_assisted && battle.turns().turn() == 1;
    hint.or(is_new.then(|| "Your go. Choose Strike, and be ready to time it.".to_owned())).or(warning)
}

fn is_chain_coming(battle: &Battle) -> bool {
    let blows = |foe| battle.coming_moves(foe).iter().filter(|play| matches!(play, MoveIndex::Attack(_))).count();
    battle.standing_foes().any(|foe| blows(foe) > 1)
}

fn how_to_walk(game: &Game, menus: &Menus<'_>) -> Option<String> {
    if game.progress().milestones.iter().any(|milestone| matches!(milestone, Milestone::Met(_))) {
        return None;
    }
    let how = match menus.device() {
        Device::Pad => "Walk with the stick".to_owned(),
        _ if menus.is_touch_screen() => "Tap or hold where you want to go".to_owned(),
        _ => format!("Walk with {} or the arrows, or click where you want to go", menus.direction_keys()),
    };
    Some(format!("{how}. The way on is north."))
}

/// Tells of an idea before it is tested.
fn explanation(lesson: Lesson, menus: &Menus<'_>) -> String {
    let press = menus.how_to_press();
    match lesson {
        Lesson::Strike => format!("{press} as the needle crosses the middle, to hit harder."),
        Lesson::Defend => format!("A blow is coming. {press} as the needle reaches the top, to parry."),
        Lesson::Chain => "A chain is coming: one needle for each blow. Parry them all, and you strike back.".to_owned(),
        Lesson::Jump => {
            format!("A ground wave cannot be parried. {} as the arrow reaches the top.", how_to_jump(menus))
        }
        Lesson::Hold => "Keep holding, and let go as the needle reaches the mark.".to_owned(),
        Lesson::Volley => format!("This is a volley. {press} at each mark."),
        Lesson::Dread => {
            "Foes with ★ are near. Each star is dread: they hit far harder, behind a ward. Flee always works."
                .to_owned()
        }
        Lesson::Hazard => "You stand in a hazard, which acts at the end of each go. Guard to step clear.".to_owned(),
        Lesson::Cast => {
            "A big cast is coming. Its tag counts the hits that break it. Use the skills marked ✦.".to_owned()
        }
        Lesson::Part => "One foe has a part to break, which ends an attack. Press its name to aim there.".to_owned(),
        Lesson::Summon => "What is summoned falls with its summoner, and gives no XP.".to_owned(),
        Lesson::Status => {
            "A tag shows the status that a blow gives. Parry to keep it off. Some remedies cure it.".to_owned()
        }
    }
}

/// Asks for the press that the clock is waiting for.
fn prompt(lesson: Lesson, battle: &Battle, menus: &Menus<'_>) -> String {
    let press = menus.how_to_press();
    match lesson {
        Lesson::Hold if battle.sweep().is_some_and(|sweep| sweep.awaits_hold()) => {
            format!("This skill is charged. {press}, and keep holding.")
        }
        Lesson::Hold => "Now let go! Next time, it will not wait for you.".to_owned(),
        Lesson::Jump => format!("Now! {} to jump. Next time, it will not wait for you.", how_to_jump(menus)),
        Lesson::Chain => format!("Now! {press} for each needle. Parry a whole chain, and you strike back."),
        Lesson::Volley => format!("Now! {press} at each mark."),
        Lesson::Strike => format!("Now! {press} to strike. Next time, it will not wait for you."),
        _ => format!("Now! {press} to parry. Next time, it will not wait for you."),
    }
}
