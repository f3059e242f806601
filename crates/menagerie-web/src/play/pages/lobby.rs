//! Before a game: choosing a party, and the saved games.

use menagerie_game::descent::{Deed, Progress};

use super::{dialog, minutes, sheet};
use crate::play::saves::{Saved, Slot};
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, button, group, text};

pub fn lobby(play: &Play) -> Node {
    let chosen = &play.choices.callings;
    let callings = play.campaign.content.heroes.iter().enumerate().map(|(number, it)| {
        let name = format!(
            "{}{}",
            if chosen.contains(&number) { "✓ " } else { "" },
            play.campaign.definition(&it.id).display_name()
        );
        let starts = it.skills.first().map(|it| format!("Starts with {}.", it.name())).unwrap_or_default();
        button("", "", Intent::Pick(number))
            .pressed(chosen.contains(&number))
            .holding([text("b", "", name), text("small", "", format!("{} {starts}", it.about))])
    });
    let about = match chosen.len() {
        0 => "Choose one to four heroes.",
        1 => "A lone hero learns every skill, and meets smaller packs.",
        2 => "Packs grow with the party.",
        _ => "Packs grow with the party. Three or more can face the optional boss.",
    };
    let buttons = [
        button("", "Back", Intent::Close),
        button("", "Saved games", Intent::Open(Page::Saves)),
        button("", "Settings", Intent::Open(Page::Settings)),
        button("primary", "Descend", Intent::Begin).enabled(!chosen.is_empty()).with("data-first", ""),
    ];
    dialog(
        "lobby",
        "Choose your party",
        vec![
            text("h2", "", "Choose your party"),
            group("callings", callings),
            text("p", "muted", about),
            group("buttons", buttons),
        ],
    )
}

pub fn saves(play: &Play) -> Node {
    let trouble = play.saves.trouble.as_ref().map(|it| text("p", "trouble", it).with("role", "alert"));
    let empty = play.saves.slots.is_empty().then(|| text("p", "muted", "This browser holds no saved game."));
    let slots = group("", play.saves.slots.iter().map(|it| slot(play, it)).chain(empty));
    sheet(
        "",
        "Saved games",
        vec![trouble.unwrap_or_default(), slots, group("buttons", [button("", "Import a file", Intent::Import)])],
    )
}

/// A save's title, and a line on it.
fn party(play: &Play, it: &Progress) -> (String, String) {
    let names: Vec<&str> =
        it.party.iter().map(|it| play.campaign.definition(&it.sheet.calling).display_name()).collect();
    let zone = play.campaign.zone(&it.zone).map_or("", |it| &play.campaign.zones[it].plan.name);
    let won = if it.deeds.contains(&Deed::Won) { "Won · " } else { "" };
    (format!("{}, level {}", names.join(", "), it.level()), format!("{won}{zone} · {}", minutes(it.played_ms)))
}

fn slot(play: &Play, slot @ Slot { key, save, .. }: &Slot) -> Node {
    let about = match save {
        Ok(save) => {
            let when = js_sys::Date::new(&(save.saved_at() as f64 * 1000.0).into());
            let when = String::from(when.to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED));
            let (title, line) = match save {
                Saved::Descent(save) => party(play, &save.progress),
                Saved::Gambit(save) => crate::play::gambit::slot(&save.run),
                Saved::Delve(save) => crate::play::delve::slot(&save.run),
            };
            [text("b", "", title), text("p", "muted", format!("{line} · {when}"))]
        }
        Err(error) => [
            text("b", "", "This save cannot be opened. It is kept as it is, and no game will write over it."),
            text("p", "trouble", error),
        ],
    };
    let is_doomed = play.choices.doomed.as_ref() == Some(key);
    let buttons = [
        button("primary", if slot.has_ended() { "Summary" } else { "Continue" }, Intent::Resume(Some(key.clone())))
            .enabled(save.is_ok()),
        button("", "Export", Intent::Export(Some(key.clone()))),
        button("", if is_doomed { "Delete for good?" } else { "Delete" }, Intent::Delete(key.clone())),
    ];
    group("slot", about.into_iter().chain([group("buttons", buttons)]))
}
