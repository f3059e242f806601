//! The pause menu, the map's key, and how a game or a fight ended.

use menagerie_game::descent::Milestone;
use menagerie_game::descent::battle::Outcome;
use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_scene::descent::words;

use super::{dialog, minutes, sheet};
use crate::play::saves::NOT_SAVED;
use crate::play::{Intent, Page, Play};
use crate::storage;
use crate::ui::kit::{Node, button, group, text};

/// The map's key: each sign's class, and its name.
pub const SIGNS: [(&str, &str); 5] =
    [("you", "▲ you"), ("shrine", "✚ shrine"), ("chest", "■ chest"), ("stair", "◎ stair"), ("monster", "✖ monster")];

pub fn leave(play: &Play) -> Node {
    button("", if play.link.origin.is_some() { "Back to the viewer" } else { "Quit to the title" }, Intent::Leave)
}

/// `own` is the game's own page, by name.
pub fn pause(play: &Play, own: (&str, Page), can_export: bool) -> Node {
    let saving = match &play.slot {
        None => text("p", "muted", "A single fight or a replay is not saved."),
        Some(_) if play.saves.has_failed => text("p", "trouble", NOT_SAVED),
        Some(_) if storage::may_be_cleared() => text(
            "p",
            "muted caution",
            format!("The game saves itself. {} Export it to be safe.", storage::MAY_BE_CLEARED),
        ),
        Some(_) => text("p", "muted", "The game saves itself."),
    };
    let pages = [own, ("Book", Page::Book), ("Settings", Page::Settings)]
        .map(|(name, page)| button("", name, Intent::Open(page)));
    let export = can_export.then(|| button("", "Export this game", Intent::Export(None)));
    let buttons =
        [button("primary", "Resume", Intent::Close)].into_iter().chain(pages).chain(export).chain([leave(play)]);
    dialog("notice", "Paused", vec![text("h2", "", "Paused"), group("column", buttons), saving])
}

pub fn map(place: &str, signs: [(&str, &str); 5]) -> Node {
    sheet("atlas", place, vec![group("key", signs.map(|(class, name)| text("span", class, name)))])
}

pub fn outcome(play: &Play, game: &Game) -> Node {
    let (progress, is_won) = (game.progress(), game.standing() == Standing::Victorious);
    let count = |test: fn(&&Milestone) -> bool| progress.milestones.iter().filter(test).count();
    let has_fled = game.battle().is_some_and(|battle| battle.outcome() == Some(Outcome::Fled));
    let (title, lines, next) = match (is_won, game.is_skirmish()) {
        (true, true) => ("Victory", Vec::new(), "Fight again"),
        (false, true) if has_fled => ("You fled", Vec::new(), "Try again"),
        (false, true) => ("Defeat", Vec::new(), "Try again"),
        (false, false) => {
            let advice = "Is it the timing? Settings has a calibration, and an assist that needs no presses.";
            let refuge = words::refuge(game);
            let mut lines = vec![format!("You wake at {refuge} with all that you found. What you killed stays dead.")];
            if progress.defeats > 1 {
                lines.push(advice.to_owned());
            }
            ("You have fallen", lines, "Try again")
        }
        (true, false) => {
            let (met, all) = (count(|it| matches!(it, Milestone::Met(_))), game.campaign().monsters_in_order().len());
            let lines = vec![
                "The root lets go. Far above, the graveyard settles, and for the first time in years its dead lie still.".to_owned(),
                format!("Level {} · {} · defeats: {}", progress.level(), minutes(progress.played_ms), progress.defeats),
                format!("Monsters met: {met} of {all} · weaknesses found: {}", count(|it| matches!(it, Milestone::Weakness(..)))),
                if met < all { "Something that the Book does not know is still down here." } else { "You have met them all." }.to_owned(),
            ];
            ("The yard is quiet", lines, "Keep exploring")
        }
    };
    let buttons = [
        button("primary", next, Intent::Tell(Command::GoOn)),
        button("", "Book", Intent::Open(Page::Book)),
        button("", "Settings", Intent::Open(Page::Settings)),
        leave(play),
    ];
    dialog(
        "notice",
        title,
        vec![
            text("h2", "", title),
            group("lines", lines.into_iter().map(|it| text("p", "", it))),
            group("column", buttons),
        ],
    )
}
