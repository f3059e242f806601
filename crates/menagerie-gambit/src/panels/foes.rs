//! Builds a column for each foe, with its intents above and its health below. The whole column is the button that aims
//! at it.

use menagerie_game::gambit::{Action, Fight, FoeId, Intent};
use menagerie_shell::panel::{Node, Part, bar, button, group, text};

use crate::{Order, Playing, words};

/// Gives the CSS class of an intent's icon.
pub fn icon_class(intent: Intent) -> &'static str {
    match intent {
        Intent::Attack => "dagger",
        Intent::Defend => "shield",
        Intent::Mend => "potion",
        Intent::Interfere => "cube",
        Intent::Steal => "key",
    }
}

pub fn icon(class: &str, words: String) -> Node {
    text("span", &format!("sign {class}"), words)
}

fn intent(action: Action) -> Node {
    icon(icon_class(action.intent()), words::brief(action))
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
        marks.push(icon("shield", foe.block.to_string()));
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
    button(if playing.actor() == Some(id) { "foe acting" } else { "foe" }, "", Order::Aim(id))
        .with("aria-description", lines.join(" "))
        .with("data-in-menu", "")
        .moving(Part::foe(id.0))
        .pressed(is_target)
        .holding(parts)
}
