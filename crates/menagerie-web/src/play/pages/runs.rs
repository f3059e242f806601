//! The way into a game of runs, and the summary at a run's end.

use menagerie_scene::{Choice, Mode};

use super::{dialog, menus};
use crate::play::{Intent, Page, Play};
use crate::ui::kit::{Node, button, group, link, text};

pub struct Ended {
    pub mode: Mode,
    pub seed: u32,
    /// It was one fight.
    pub is_single: bool,
}

/// `help` is the game's own page, by name.
pub fn lobby(play: &Play, mode: Mode, (title, about): (&str, &str), help: (&str, Page)) -> Node {
    let saved = play.list.games.to_continue(Some(mode)).filter(|game| !game.has_ended());
    let resume = saved.map(|_| button("primary", "Continue", Intent::Continue(Some(mode))));
    let buttons = [
        button(if resume.is_some() { "" } else { "primary" }, "New run", Intent::NewRun(mode, None)),
        button("", help.0, Intent::Open(help.1)),
        button("", "Saved games", Intent::Open(Page::Saves)),
        button("", "Back", Intent::Close),
    ];
    dialog(
        "lobby",
        title,
        vec![text("h2", "", title), text("p", "", about), group("buttons", resume.into_iter().chain(buttons))],
    )
}

/// `more` is a page to look back on, by name.
pub fn summary(
    play: &Play,
    Ended { mode, seed, is_single }: Ended,
    (title, how): (&str, Node),
    facts: Vec<(&str, String)>,
    more: (&str, Page),
) -> Node {
    let (label, href) = (seed.to_string(), format!("?play={}&seed={seed}", mode.word()));
    let link = if is_single { text("span", "", label) } else { link(&label, href, Intent::NewRun(mode, Some(seed))) };
    let facts = facts.into_iter().map(|(name, value)| (name, text("span", "", value))).chain([("Seed", link)]);
    let facts = facts.flat_map(|(name, value)| [text("dt", "", name), text("dd", "", "").holding([value])]);
    let buttons = [
        button("primary", if is_single { "Fight again" } else { "New run" }, Intent::NewRun(mode, None))
            .with("data-first", ""),
        button("", "Same seed again", Intent::NewRun(mode, Some(seed))),
        button("", more.0, Intent::Open(more.1)),
        menus::leave(play),
    ];
    dialog(
        "notice summary",
        title,
        vec![text("h2", "", title), how, text("dl", "", "").holding(facts), group("column", buttons)],
    )
}
