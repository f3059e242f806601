//! The game's panels, each as a tree of nodes made from its state.

mod battle;
mod book;
mod hud;
mod lobby;
mod menus;
mod motion;
mod party;
mod settings;

use menagerie_game::descent::game::Standing;
use monster_definition::MonsterId;
pub use motion::motion;

use super::{Intent, Page, Play};
use crate::ui::kit::{Node, bar, button, group, text};

/// The parts keep their places in it, so that a change in one leaves the others alone.
pub fn all(play: &Play) -> Node {
    let (game, page) = (play.game.as_ref(), play.page());
    let sheet = match (page, game) {
        (Some(Page::Lobby), _) => lobby::lobby(play),
        (Some(Page::Saves), _) => lobby::saves(play),
        (Some(Page::Book), _) => book::book(play),
        (Some(Page::Settings), _) => settings::settings(play),
        (Some(Page::Calibration), _) => settings::calibration(play),
        (Some(Page::Party), Some(game)) => party::party(play, game),
        (Some(Page::Map), Some(game)) => menus::map(game),
        (Some(Page::Pause), Some(game)) => menus::pause(play, game),
        (_, Some(game)) if game.standing() != Standing::Playing => menus::outcome(play, game),
        _ => Node::default(),
    };
    let is_loading = play.readiness < 1.0 && page.is_none();
    let loading = is_loading.then(|| {
        group(
            "loading",
            [text("h2", "", game.map_or("", |it| &it.zone().plan.name)), bar("xp", play.readiness, "Loading")],
        )
    });
    let mode = match play.running() {
        _ if page == Some(Page::Map) => "map",
        Some(game) if game.battle().is_some() => "battle",
        Some(_) => "walk",
        None => "menu",
    };
    let hud = play.running().map(|it| hud::hud(play, it));
    let motion = if play.theatre.reduced_motion { "" } else { "moving" };
    group(&format!("panels {mode} {motion}"), [hud.unwrap_or_default(), sheet, loading.unwrap_or_default()])
}

/// A page: its title and a way back over its content.
fn sheet(class: &str, title: &str, content: Vec<Node>) -> Node {
    let head = group("head", [text("h2", "", title), button("", "Back", Intent::Close)]);
    dialog(class, title, vec![head, group("body", content)])
}

fn dialog(class: &str, name: &str, content: Vec<Node>) -> Node {
    group(&format!("sheet {class}"), content).with("role", "dialog").with("aria-label", name).with("data-menu", "")
}

/// A name over a small line, with something at the far end.
fn row(name: &str, about: &str, end: Node) -> Node {
    group("line", [group("", [text("b", "", name), text("small", "", about)]), end])
}

/// A user's own monster has none, and shows its initial.
fn portrait(id: &MonsterId, name: &str) -> Node {
    match menagerie_scene::LIBRARY.definition(id.as_str()) {
        Some(_) => text("img", "portrait", "").with("src", format!("portraits/{id}.webp")).with("alt", ""),
        None => text("b", "portrait", name.chars().take(1).collect::<String>()),
    }
}

fn minutes(ms: u64) -> String {
    format!("{} min", ms / 60_000)
}
