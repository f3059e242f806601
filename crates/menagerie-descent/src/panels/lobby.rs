//! The lobby, in which a party is chosen.

use menagerie_game::descent::{Campaign, Difficulty};
use menagerie_shell::panel::{Node, button, group, icon, text};
use menagerie_shell::play::{Menu, MenuPage, Menus, dialog};

use crate::words;

pub fn lobby(campaign: &Campaign, menus: &Menus<'_>) -> Node {
    let chosen = menus.chosen_figures();
    let callings = campaign.content.heroes.iter().enumerate().map(|(place, calling)| {
        let is_chosen = chosen.contains(&place);
        let tick = if is_chosen { " ✓" } else { "" };
        let name = format!("{}{tick}", campaign.definition(&calling.id).display_name());
        let name = text("b", "", "").child(icon(&format!("hero-{}", calling.id))).child(name);
        let first_skill = calling.skills.first().and_then(|&skill| campaign.content.skills.find(skill));
        let starts = first_skill.map(|skill| format!("Starts with {}.", skill.name)).unwrap_or_default();
        button("", "", Menu::ToggleFigure(place))
            .pressed(is_chosen)
            .holding([name, text("small", "", format!("{} {starts}", calling.about))])
    });
    let about = match chosen.len() {
        0 => "Choose one to four heroes.",
        1 => "A lone hero learns every plain skill, and meets smaller packs.",
        2 => "Packs grow with the party.",
        _ => "Packs grow with the party. Three or more can face the optional boss.",
    };
    let difficulty = menus.chosen_difficulty().and_then(Difficulty::numbered).unwrap_or_default();
    let difficulties = Difficulty::ALL.into_iter().zip(1..).map(|(each, number)| {
        button("", &words::difficulty_name(each), Menu::Difficulty(number)).pressed(each == difficulty)
    });
    let about = format!("{about} {}", words::severity(campaign.content.severity(difficulty)));
    let buttons = [
        button("", "Back", Menu::Close),
        button("", "Saved games", Menu::Open(MenuPage::Saves)),
        button("", "Settings", Menu::Open(MenuPage::Settings)),
        button("", "Together", Menu::Open(super::TOGETHER)),
        button("primary", "Descend", Menu::NewGame(None)).enabled(!chosen.is_empty()).with("data-first", ""),
    ];
    let title = "Choose your party";
    let content = vec![
        text("h2", "", title),
        group("callings", callings),
        group("buttons", difficulties).with("role", "group").with("aria-label", "Difficulty"),
        text("p", "muted", about),
        group("buttons", buttons),
    ];
    dialog("lobby", title, content).with("data-covers", "")
}
