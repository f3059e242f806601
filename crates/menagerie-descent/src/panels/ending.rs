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
        (true, _) if game.rush_ms().is_some() => ("The rush is won", rush_lines(game), "Back to the crypt"),
        (false, _) if game.rush_ms().is_some() => ("The rush is over", rush_lines(game), "Back to the crypt"),
        (true, true) => ("Victory", Vec::new(), "Fight again"),
        (false, true) if has_fled => ("You fled", Vec::new(), "Try again"),
        (false, true) => ("Defeat", Vec::new(), "Try again"),
        (false, false) => ("You have fallen", defeat_lines(game), "Try again"),
        (true, false) if game.campaign().is_own => ("You have won", tally_lines(game), "Keep exploring"),
        (true, false) => ("The yard is quiet", victory_lines(game), "Keep exploring"),
    };
    let buttons = [
        button("primary", go_on, Order::Do(Command::GoOn)),
        if game.can_rush() { button("", "Boss rush", Order::Do(Command::Rush)) } else { Node::Nothing },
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
    if game.has_relented() {
        lines.push("They have fed, and their dread is less.".to_owned());
    }
    if game.progress().defeats > 1 {
        lines.push("Is it the timing? Settings has a calibration, and an assist that needs no presses.".to_owned());
        lines.push("Under Party, you can change the difficulty, and each hero's own skills.".to_owned());
    }
    lines
}

fn rush_lines(game: &Game) -> Vec<String> {
    let time = game.rush_ms().map(|rush_ms| format!("Time: {}", words::stopwatch(rush_ms)));
    let best = game.progress().best_rush_ms.map(|best_ms| format!("Best: {}", words::stopwatch(best_ms)));
    time.into_iter().chain(best).collect()
}

fn victory_lines(game: &Game) -> Vec<String> {
    let quiet =
        "The root lets go. Far above, the graveyard settles, and for the first time in years its dead lie still.";
    [vec![quiet.to_owned()], tally_lines(game)].concat()
}

fn tally_lines(game: &Game) -> Vec<String> {
    let progress = game.progress();
    let met = progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Met(_))).count();
    let weaknesses =
        progress.milestones.iter().filter(|milestone| matches!(milestone, Milestone::Weakness(..))).count();
    let all = game.campaign().monsters_in_order().len();
    let secrets = game.campaign().descent().iter().flat_map(|zone| {
        let chests = zone.plan.chests.iter().filter(|chest| chest.secret.is_some());
        chests.map(|chest| Milestone::Opened(zone.plan.id.clone(), chest.at))
    });
    let found = secrets.clone().filter(|secret| progress.milestones.contains(secret)).count();
    let rest =
        if met < all { "Something that the Book does not know is still down here." } else { "You have met them all." };
    vec![
        format!("Level {} · {} · defeats: {}", progress.level(), minutes(progress.played_ms), progress.defeats),
        format!(
            "Monsters met: {met} of {all} · weaknesses found: {weaknesses} · secrets: {found} of {}",
            secrets.count()
        ),
        rest.to_owned(),
    ]
}
