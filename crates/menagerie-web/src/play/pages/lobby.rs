//! Before a game: choosing a party.

use super::dialog;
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
