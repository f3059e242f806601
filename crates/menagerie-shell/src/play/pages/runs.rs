//! Builds the pages that games of runs share: the choice of a hero and a difficulty, and the list of past runs.

use menagerie_game::chronicle::{Chronicle, PastRun};

use super::{Menus, dialog, row, sheet};
use crate::link::Start;
use crate::panel::{Node, button, group, icon, inner_link, text};
use crate::play::{Menu, MenuPage};

/// What a game of runs puts in its lobby.
pub struct HeroLobby<'a> {
    pub callings: Vec<CallingCard<'a>>,
    /// What each step of difficulty adds.
    pub steps: Vec<&'a str>,
    /// A line about the game, which is shown until a step of difficulty is open.
    pub about: &'a str,
    pub help_title: &'a str,
    pub help_page: MenuPage,
}

/// One of the heroes that a player can choose.
pub struct CallingCard<'a> {
    pub id: &'a str,
    pub name: String,
    pub icon: &'a str,
    pub about: String,
}

/// A past run in its game's own words.
pub struct RunRecap {
    pub hero: String,
    /// Where it ended, as in "floor 3".
    pub place: String,
    pub build: Vec<Node>,
}

impl MenuPage {
    pub const PAST_RUNS: Self = Self::Own("past-runs");
    pub const FOUND: Self = Self::Own("found");
}

pub const PAST_RUNS_TITLE: &str = "Past runs";
pub const FOUND_TITLE: &str = "What you have found";

impl Menus<'_> {
    /// Merges the chronicles of this game's saves.
    pub fn chronicle(&self) -> Chronicle {
        Chronicle::of_saves(&self.saved_texts())
    }

    /// Builds the lobby of a game of runs that has nothing to choose.
    pub fn run_lobby(&self, about: &str, help_title: &str, help_page: MenuPage) -> Node {
        self.lobby_of(vec![text("p", "", about)], vec![button("", help_title, Menu::Open(help_page))])
    }

    /// Builds the lobby of a game with heroes, steps of difficulty, a daily seed and a chronicle.
    pub fn hero_lobby(&self, lobby: HeroLobby<'_>) -> Node {
        let chosen = lobby.callings.iter().position(|card| Some(card.id) == self.chosen_calling()).unwrap_or(0);
        let count = lobby.callings.len();
        let callings = lobby.callings.into_iter().enumerate().map(|(place, card)| {
            let name = text("b", "", "").child(icon(card.icon)).child(card.name);
            button("", "", Menu::Calling(card.id.to_owned()))
                .pressed(place == chosen)
                .holding([name, text("small", "", card.about)])
        });
        let callings = group("callings", callings).with("data-count", count.to_string());

        let difficulty = self.chosen_difficulty().unwrap_or(0);
        let highest = self.chronicle().steps_open.min(lobby.steps.len());
        let about = match difficulty.checked_sub(1).and_then(|step| lobby.steps.get(step)) {
            Some(step) => format!("Difficulty {difficulty}: {step}"),
            None if highest == 0 => format!("{} A win opens the next difficulty.", lobby.about),
            None => "The base difficulty.".to_owned(),
        };
        let step = |label: &str, name: &str, to: Option<usize>| {
            let button =
                button("", label, Menu::Difficulty(to.unwrap_or(0))).with("aria-label", name).enabled(to.is_some());
            if highest.max(difficulty) > 0 { button } else { Node::Nothing }
        };
        let harder = Some(difficulty + 1).filter(|&next| next <= highest);
        let steps = [step("−", "Easier", difficulty.checked_sub(1)), text("p", "", about), step("+", "Harder", harder)];

        let buttons = vec![
            button("", "Daily run", Menu::NewGame(Some(self.daily_seed())))
                .with("title", "Everyone has the same seed today"),
            button("", PAST_RUNS_TITLE, Menu::Open(MenuPage::PAST_RUNS)),
            button("", lobby.help_title, Menu::Open(lobby.help_page)),
        ];
        self.lobby_of(vec![callings, group("stepper", steps)], buttons)
    }

    fn lobby_of(&self, choices: Vec<Node>, own_buttons: Vec<Node>) -> Node {
        let title = self.play.catalog.entries()[self.play.chosen_game].title;
        let can_continue = self.play.saves.games.to_continue(Some(self.play.chosen_game)).is_some();
        let starts = [
            can_continue.then(|| button("primary", "Continue", Menu::Continue).with("data-first", "")).into(),
            button(if can_continue { "" } else { "primary" }, "New run", Menu::NewGame(None))
                .flag("data-first", !can_continue),
        ];
        let others = [button("", "Saved games", Menu::Open(MenuPage::Saves)), button("", "Back", Menu::Close)];
        let buttons = group("buttons", starts).holding(own_buttons).holding(others);
        let content = [vec![text("h2", "", title)], choices, vec![buttons]].concat();
        dialog("lobby", title, content).with("data-covers", "")
    }

    /// Lists the runs of a chronicle, the newest first, each with a link that plays it again.
    pub fn past_runs(&self, chronicle: &Chronicle, recap: &dyn Fn(&PastRun) -> RunRecap) -> Node {
        let mut lines = vec![button("", FOUND_TITLE, Menu::Open(MenuPage::FOUND))];
        lines.extend(chronicle.runs.iter().rev().map(|run| self.past_run(run, recap(run))));
        if chronicle.runs.is_empty() {
            lines.push(text("p", "muted", "Each run that ends is listed here, to be watched again."));
        }
        sheet("options hoard", PAST_RUNS_TITLE, lines)
    }

    fn past_run(&self, run: &PastRun, RunRecap { hero, place, build }: RunRecap) -> Node {
        let PastRun { setup, killer, best_hit, script, .. } = run;
        let end = killer.as_ref().map_or("Won".to_owned(), |killer| format!("Killed by {killer}, on {place}"));
        let about = format!("{end}. Difficulty {}, seed {}, best hit {best_hit}.", setup.difficulty, setup.seed);
        let hero = if self.is_daily(setup.seed) { format!("{hero}, daily run") } else { hero };
        let watch = script.as_ref().map(|script| {
            let calling = setup.calling.map(String::from);
            let start = Start { seed: Some(setup.seed), calling, watch: Some(script.0.clone()), ..Start::default() };
            inner_link(&self.link_to(start, setup.difficulty)).with("class", "as-button").child("Watch")
        });
        group("past", [row(&hero, &about, watch.into()), group("parts-of-hand", build)])
    }
}

/// Builds one part of the page of what has been found. There are `all` such things in the game.
pub fn found_section(title: &str, lines: Vec<Node>, all: usize) -> Node {
    group("", [text("h3", "", format!("{title}: {} of {all}", lines.len()))]).holding(lines)
}

/// Builds the page of what has been found, from its columns.
pub fn found_page(columns: [Node; 2]) -> Node {
    sheet("options hoard", FOUND_TITLE, vec![group("parts", columns)])
}
