//! The game's panels, each as a tree of nodes made from its state.

mod battle;
mod book;
mod hud;
mod lobby;
pub(super) mod menus;
mod motion;
mod party;
pub(super) mod runs;
mod saves;
mod settings;

use menagerie_game::descent::game::Standing;
use monster_definition::MonsterId;
pub use motion::motion;

use super::controls::Device;
use super::settings::Action;
use super::{Intent, Page, Play, delve, gambit};
use crate::ui::kit::{Node, bar, button, group, text};

/// The parts keep their places in it, so that a change in one leaves the others alone.
pub fn all(play: &Play) -> Node {
    let (game, page) = (play.game.as_ref(), play.page());
    let sheet = match (page, game) {
        (Some(Page::Lobby), _) => lobby::lobby(play),
        (Some(Page::Saves), _) => saves::saves(play),
        (Some(Page::Overtaken), _) => saves::overtaken(play),
        (Some(Page::Book), _) => book::book(play),
        (Some(Page::Settings), _) => settings::settings(play),
        (Some(Page::Calibration), _) => settings::calibration(play),
        (Some(Page::Delve), _) => delve::lobby(play),
        (Some(Page::Help), _) => delve::help(play),
        (Some(Page::Gambit), _) => gambit::lobby(play),
        (Some(Page::Hands), _) => {
            gambit::help(play, play.gambit.as_ref().map_or(&play.gambit_rules.content.hero, |it| it.run().hero()))
        }
        _ if let Some(playing) = &play.gambit => gambit::sheet(play, playing),
        _ if let Some(delving) = &play.delving => delve::sheet(play, delving),
        (Some(Page::Party), Some(game)) => party::party(play, game),
        (Some(Page::Map), Some(game)) => menus::map(&game.zone().plan.name, menus::SIGNS),
        (Some(Page::Pause), Some(game)) => menus::pause(play, ("Party", Page::Party), !game.is_skirmish()),
        (_, Some(game)) if game.standing() != Standing::Playing => menus::outcome(play, game),
        _ => Node::default(),
    };
    let is_loading = play.readiness < 1.0 && page.is_none();
    let floor = play.delving.as_ref().map(|it| format!("Floor {}", it.run().floor().depth));
    let place = game.map(|it| it.zone().plan.name.clone()).or(floor).unwrap_or_default();
    let loading = is_loading.then(|| group("loading", [text("h2", "", place), bar("xp", play.readiness, "Loading")]));
    let mode = match play.running() {
        _ if play.gambling().is_some() => "battle",
        _ if page == Some(Page::Map) && play.gambit.is_none() => "map",
        Some(game) if game.battle().is_some() => "battle",
        Some(_) => "walk",
        None if play.delving().is_some() => "walk",
        None => "menu",
    };
    let hud = play.running().map(|it| hud::hud(play, it)).or_else(|| Some(delve::hud(play, play.delving()?)));
    let hud = hud.or_else(|| Some(gambit::hud(play, play.gambling()?)));
    let motion = if play.theatre.reduced_motion { "" } else { "moving" };
    group(&format!("panels {mode} {motion}"), [hud.unwrap_or_default(), sheet, loading.unwrap_or_default()])
}

/// A button with its key beside it: the one whose code is given, or else the one that is bound to an action.
pub(super) fn shortcut(play: &Play, name: &str, intent: Intent, (key, action): (&str, Option<Action>)) -> Node {
    let label = match (play.controls.device, action) {
        (Device::Keyboard, _) if !key.is_empty() => crate::input::layout::key_name(key),
        (Device::Pointer, _) | (_, None) => String::new(),
        (device, Some(action)) => play.settings.label(action, device == Device::Pad),
    };
    keyed(name, intent, &label)
}

/// The style sheet writes the key, so that it is no part of the button's text.
pub(super) fn keyed(name: &str, intent: Intent, key: &str) -> Node {
    button("", name, intent).with("aria-label", name).holding([text("kbd", "", "").with("data-key", key)])
}

/// A page: its title and a way back over its content.
pub(super) fn sheet(class: &str, title: &str, content: Vec<Node>) -> Node {
    let head = group("head", [text("h2", "", title), button("", "Back", Intent::Close)]);
    dialog(class, title, vec![head, group("body", content)])
}

pub(super) fn dialog(class: &str, name: &str, content: Vec<Node>) -> Node {
    group(&format!("sheet {class}"), content).with("role", "dialog").with("aria-label", name).with("data-menu", "")
}

/// A name over a small line, with something at the far end.
pub(super) fn row(name: &str, about: &str, end: Node) -> Node {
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
