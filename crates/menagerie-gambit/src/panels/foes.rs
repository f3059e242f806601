//! Builds a column for each foe, with its intents above and its health below. The whole column is the button that aims
//! at it.

use menagerie_game::gambit::{Action, Fight, FoeId, Intent};
use menagerie_shell::panel::{Node, Part, bar, button, group, icon, text};
use monster_definition::Role;

use crate::show::definition;
use crate::{Order, Playing, words};

/// Makes an icon in its own colour, with some words after it.
pub fn sign(icon_id: &str, words: String) -> Node {
    text("span", &format!("sign {icon_id}"), "").child(icon(icon_id)).child(words)
}

/// Gives the ID of the icon of a hex, a gain or the like: its family, and then its name in the data files.
pub fn icon_of(family: &str, value: impl serde::Serialize) -> String {
    format!("{family}-{}", serde_json::json!(value).as_str().unwrap_or_default())
}

pub fn intent_icon(intent: Intent) -> &'static str {
    match intent {
        Intent::Attack => "intent-attack",
        Intent::Defend => "intent-guard",
        Intent::Mend => "intent-heal",
        Intent::Interfere => "intent-interfere",
        Intent::Steal => "intent-steal",
    }
}

fn intent(action: Action) -> Node {
    sign(intent_icon(action.intent()), words::brief(action))
}

pub fn foes(playing: &Playing, fight: &Fight) -> Node {
    let each = (0..fight.foes.len())
        .map(|number| if fight.foes[number].is_alive() { foe(playing, fight, FoeId(number)) } else { Node::default() });
    group("foes", each).with("style", format!("--count: {}", fight.foes.len()))
}

fn foe(playing: &Playing, fight: &Fight, id: FoeId) -> Node {
    let foe = &fight.foes[id.0];
    let run = playing.run();
    let is_target = fight.is_rolling && playing.target() == Some(id);
    let lines = words::details(fight, id);
    // The target's health bar marks what the present hand would take from it.
    let wound = match run.score() {
        Some(score) if is_target => fight.forecast(id, score.damage).wound.min(foe.health),
        _ => 0,
    };
    let left = (foe.health - wound) * 100 / foe.max_health;
    let width = (wound * 100).div_ceil(foe.max_health);
    let at_stake = text("i", "", "").with("style", format!("left: {left}%; width: {width}%"));
    let health = bar("hp", foe.health as f32 / foe.max_health as f32, "HP")
        .holding([at_stake, text("span", "", format!("{}/{}", foe.health, foe.max_health))]);
    let mut marks = Vec::new();
    if foe.block > 0 {
        marks.push(sign("intent-guard", foe.block.to_string()));
    }
    if fight.is_stunned(id) {
        marks.push(text("span", "stunned", "Stunned"));
    }
    if fight.is_rolling
        && let Some(damage) = words::stun_threshold(fight, id)
    {
        marks.push(text("span", "threshold", format!("Stun at {damage}")));
    }
    let parts = [
        group("intents", foe.intent.iter().map(|&action| intent(action))),
        group("plate", [text("b", "", words::name(run, id)), health, group("marks", marks)]),
        group("details", lines.iter().map(|line| text("p", "", line))),
    ];
    let is_boss = definition(run, id).is_some_and(|monster| monster.role == Role::Boss);
    let classes = ["foe", if is_boss { " boss" } else { "" }, if playing.actor() == Some(id) { " acting" } else { "" }];
    button(&classes.concat(), "", Order::Aim(id))
        .with("aria-description", lines.join(" "))
        .with("data-in-menu", "")
        .moving(Part::foe(id.0))
        .pressed(is_target)
        .holding(parts)
}
