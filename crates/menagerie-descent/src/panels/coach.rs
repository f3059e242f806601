//! Words the coach's advice: how to walk, each room's hint, and the lesson for each new idea.

use menagerie_game::descent::battle::{Battle, HeroId};
use menagerie_game::descent::game::{ActiveLesson, Game, Lesson};
use menagerie_game::descent::{Attribute, Milestone};
use menagerie_shell::input::Device;
use menagerie_shell::play::Menus;

use super::dial::how_to_jump;
use crate::{Session, words};

/// A player is told of the time that is left for an order from this many seconds.
const HURRY_SECONDS: i64 = 8;

/// Gives a line of advice for a new player, if one is due.
pub fn coach(session: &Session, menus: &Menus<'_>) -> Option<String> {
    let game = session.game();
    if let Some(news) = news_of_others(session) {
        return Some(news);
    }
    let Some(battle) = session.battle() else {
        return how_to_walk(game, menus).or_else(|| Some(explanation(game.tip()?, menus)));
    };
    if let Some(ActiveLesson { lesson, mark_ms }) = game.lesson() {
        let is_in_chain = battle.ring().is_some_and(|shown| shown.ring.chain > 1);
        let lesson = if lesson == Lesson::Defend && is_in_chain { Lesson::Chain } else { lesson };
        let is_due = mark_ms <= game.now_ms();
        return Some(if is_due { prompt(lesson, battle, menus) } else { explanation(lesson, menus) });
    }
    if let Some(lesson) = game.tip() {
        return Some(explanation(lesson, menus));
    }
    let hero = session.choosing()?;
    let is_taught_timing = !session.outlook().is_assisted(game) && !game.is_skirmish();
    let warning = new_press_coming(game, battle).filter(|_| is_taught_timing).map(|lesson| explanation(lesson, menus));
    let is_new = is_taught_timing && !game.has_learnt(Lesson::Strike) && battle.turns().turn() == 1;
    low_health(game, battle, hero)
        .or(warning.filter(|_| !is_new))
        .or_else(|| room_hint(session, battle))
        .or(is_new.then(|| "Your go. Choose Strike, and be ready to time it.".to_owned()))
}

/// Tells what the other players are doing, where this one must wait for them or they for it.
fn news_of_others(session: &Session) -> Option<String> {
    let game = session.game();
    if session.company.visit().is_some_and(|visit| visit.is_cut_off) {
        return Some("The host is out of reach. Trying again…".to_owned());
    }
    if let Some((battle, has_reached)) = game.battle().zip(session.has_reached_battle()) {
        if has_reached {
            return Some("You join the battle from the next turn.".to_owned());
        }
        let way = words::bearing(session.outlook().here(game), battle.formation().middle);
        return Some(format!("A battle is on, to the {way}. Reach it, and you join from the next turn."));
    }
    let seconds = session.countdown()?;
    let Some(HeroId(hero)) = game.battle().and_then(|battle| battle.choosing()) else {
        return Some(format!("Someone is on the stair. The party goes down in {seconds} s."));
    };
    let player = session.player_of(hero).filter(|_| !game.seats()[hero].presence.is_away)?;
    if session.outlook().plays(game, hero) {
        (seconds <= HURRY_SECONDS)
            .then(|| format!("The assist chooses for the {} in {seconds} s.", words::hero(game, hero)))
    } else {
        Some(format!("{player} is choosing: {seconds} s"))
    }
}

/// Gives the lesson of a kind of press that the player has not yet made, if a foe's next go will call for it.
fn new_press_coming(game: &Game, battle: &Battle) -> Option<Lesson> {
    let has_wave = |foe| battle.coming_attacks(foe).any(|attack| attack.is_ground_wave());
    if !game.has_learnt(Lesson::Jump) && battle.standing_foes().any(has_wave) {
        Some(Lesson::Jump)
    } else if !game.has_learnt(Lesson::Chain) && battle.standing_foes().any(|foe| battle.is_chain_coming(foe)) {
        Some(Lesson::Chain)
    } else {
        None
    }
}

/// A room's hint is about its foes as they are met, so it ends once one has fallen or been staggered.
fn room_hint(session: &Session, battle: &Battle) -> Option<String> {
    let is_as_met =
        battle.standing_foes().count() == battle.foes().len() && !battle.foes().iter().any(|foe| foe.is_staggered);
    let encounter = session.encounter.filter(|_| is_as_met && battle.turns().turn() <= 2)?;
    session.game().zone().plan.encounters.get(encounter)?.hint.clone()
}

/// Reminds a player of the bag, in the first zone.
fn low_health(game: &Game, battle: &Battle, HeroId(number): HeroId) -> Option<String> {
    let hero = &battle.heroes()[number].hero;
    let is_first_zone = game.campaign().descent().first().is_some_and(|zone| zone.plan.id == game.zone().plan.id);
    let can_heal = game.progress().bag.keys().any(|item| game.relief(item, number).is_some_and(|relief| relief.hp > 0));
    let is_due = is_first_zone && can_heal && hero.health * 4 <= hero.attributes[Attribute::Hp];
    is_due.then(|| "Your health is low. Item has something to heal you, and Flee always works.".to_owned())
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
    Some(format!("{how}.{}", if game.campaign().is_own { "" } else { " The way on is north." }))
}

/// Tells of an idea before it is tested.
fn explanation(lesson: Lesson, menus: &Menus<'_>) -> String {
    let press = menus.how_to_press();
    match lesson {
        Lesson::Strike => format!("{press} as the needle crosses the middle, to hit harder."),
        Lesson::Defend => {
            format!("A blow is coming. {press} as the needle reaches the top: gold parries, and blue dodges.")
        }
        Lesson::Chain => {
            format!("A chain is coming. {press} as each needle reaches the top. Parry them all, and you strike back.")
        }
        Lesson::Jump => {
            format!("A ground wave cannot be parried. {} as the arrow reaches the top.", how_to_jump(menus))
        }
        Lesson::Hold => "Keep holding, and let go as the needle reaches the mark.".to_owned(),
        Lesson::Volley => format!("This is a volley. {press} at each mark."),
        Lesson::Dread => {
            "Foes with ★ are near. Each star makes their blows and statuses far worse, and gives them a ward."
                .to_owned()
        }
        Lesson::Hazard => {
            "A hazard stays on the floor, even after a parry, and acts at the end of each go. Guard to step clear."
                .to_owned()
        }
        Lesson::Cast => {
            "A big cast is coming. Its tag counts the hits that break it. Use the skills marked ✦.".to_owned()
        }
        Lesson::Part => "One foe has a part to break, which ends an attack. Press its name to aim there.".to_owned(),
        Lesson::Summon => "One foe can summon others. They fall when it does, and give no XP.".to_owned(),
        Lesson::Pair => {
            "A skill with a portrait takes that hero too. Both pay its MP, and the other loses a go.".to_owned()
        }
        Lesson::Tag => {
            let how = if menus.is_touch_screen() { "Tap" } else { "Point at" };
            format!("The tag over a foe shows what it will do next. {how} it to read more.")
        }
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
