//! The panel that tells how a game or a single fight ended.

use menagerie_game::descent::Milestone;
use menagerie_game::descent::battle::Outcome;
use menagerie_game::descent::game::{Command, Game, Standing};
use menagerie_shell::panel::{Node, button, group, text};
use menagerie_shell::play::{Menu, MenuPage, Menus, dialog, minutes};

use crate::{Order, words};

pub fn ending(game: &Game, menus: &Menus<'_>) -> Node {
    let is_won = game.standing() == Standing::Victorious;
    let has_fled = game.battle().is_some_and(|battle| battle.outcome() == Some(Outcome::Fled));
    let (title, lines, go_on) = match (is_won, game.is_skirmish()) {
        (true, true) => ("Victory", Vec::new(), "Fight again"),
        (false, true) if has_fled => ("You fled", Vec::new(), "Try again"),
        (false, true) => ("Defeat", Vec::new(), "Try again"),
        (false, false) => ("You have fallen", defeat_lines(game), "Try again"),
        (true, false) => ("The yard is quiet", victory_lines(game), "Keep exploring"),
    };
    let buttons = [
        button("primary", go_on, Order::Do(Command::GoOn)),
        button("", "Book", Menu::Open(MenuPage::Book)),
        button("", "Settings", Menu::Open(MenuPage::Settings)),
        menus.leave_button(),
    ];
    let lines = group("lines", lines.into_iter().map(|line| text("p", "", line)));
    dialog("notice", title, vec![text("h2", "", title), lines, group("column", buttons)])
}

fn defeat_lines(game: &Game) -> Vec<String> {
    let mut lines =
        vec![format!("You wake at {} with all that you found. What you killed stays dead.", words::refuge(game))];
    if game.progress().defeats > 1 {
        lines.push("Is it the timing? Settings has a calibration, and an assist that needs no presses.".to_owned());
    }
    lines
}

fn victory_lines(game: &Game) -> Vec<String> {
    let progress = game.progress();
    let met = progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Met(_))).count();
    let weaknesses =
        progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Weakness(..))).count();
    let all = game.campaign().monsters_in_order().len();
    let rest =
        if met < all { "Something that the Book does not know is still down here." } else { "You have met them all." };
    vec![
        "The root lets go. Far above, the graveyard settles, and for the first time in years its dead lie still."
            .to_owned(),
        format!("Level {} · {} · defeats: {}", progress.level(), minutes(progress.played_ms), progress.defeats),
        format!("Monsters met: {met} of {all} · weaknesses found: {weaknesses}"),
        rest.to_owned(),
    ]
}
