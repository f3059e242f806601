//! Over each foe, its intents; under it, its health. All of its column is the button that aims at it.

use menagerie_game::gambit::{Action, Fight, FoeId};
use menagerie_shell::panel::{Node, Part, bar, button, group, text};

use crate::{Order, Playing, words};

/// By intent: its icon's class.
pub const ICONS: [&str; 5] = ["dagger", "shield", "potion", "cube", "key"];

pub fn icon(class: &str, words: String) -> Node {
    text("span", &format!("sign {class}"), words)
}

fn intent(action: Action) -> Node {
    icon(ICONS[action.intent() as usize], words::figure(action))
}

pub fn foes(playing: &Playing, fight: &Fight) -> Node {
    let each = (0..fight.foes.len())
        .map(|it| if fight.foes[it].is_alive() { foe(playing, fight, FoeId(it)) } else { Node::default() });
    group("foes", each).with("style", format!("--count: {}", fight.foes.len()))
}

fn foe(playing: &Playing, fight: &Fight, id: FoeId) -> Node {
    let (foe, run, is_target) = (&fight.foes[id.0], playing.run(), fight.is_rolling && playing.target() == Some(id));
    let lines = words::details(fight, id);
    let wound = run.score().filter(|_| is_target).map_or(0, |it| fight.forecast(id, it.damage).wound.min(foe.health));
    let after = text("i", "", "").with(
        "style",
        format!(
            "left: {}%; width: {}%",
            (foe.health - wound) * 100 / foe.max_health,
            (wound * 100).div_ceil(foe.max_health)
        ),
    );
    let health = bar("hp", foe.health as f32 / foe.max_health as f32, "HP")
        .holding([after, text("span", "", format!("{}/{}", foe.health, foe.max_health))]);
    let marks = [
        (foe.block > 0).then(|| icon("shield", foe.block.to_string())),
        fight.is_stunned(id).then(|| text("span", "stunned", "Stunned")),
        words::stun_threshold(fight, id)
            .filter(|_| fight.is_rolling)
            .map(|damage| text("span", "threshold", format!("Stun at {damage}"))),
    ];
    let parts = [
        group("intents", foe.intent.iter().map(|&it| intent(it))),
        group("plate", [text("b", "", words::name(run, id)), health, group("marks", marks.into_iter().flatten())]),
        group("details", lines.iter().map(|it| text("p", "", it))),
    ];
    button(if playing.actor() == Some(id) { "foe acting" } else { "foe" }, "", Order::Aim(id))
        .with("aria-description", lines.join(" "))
        .with("data-in-menu", "")
        .moving(Part::foe(id.0))
        .pressed(is_target)
        .holding(parts)
}
