//! What the shell can ask of Duel while it is not being played: its lobby, its help, its saves, and ways to begin it.

use std::sync::Arc;

use menagerie_game::save_file::{Save, SavedRun};
use menagerie_game::{Bestiary, Book};
use menagerie_shell::game::Game;
use menagerie_shell::link::{Link, LinkError};
use menagerie_shell::panel::{Node, text};
use menagerie_shell::play::{MenuPage, Menus, sheet};
use menagerie_shell::{NewGame, Rulebook, SaveSummary};
use monster_definition::{LoadError, MonsterDefinition};
use monster_runtime::Kind;

use super::rules::{Rules, Run};
use super::session::Session;

/// The foe's ID. A bundled game reads its monsters' IDs from a file in `assets/`, since no code there may name one.
const FOE: &str = "rat";
/// Duel's one page of its own.
pub const HELP: MenuPage = MenuPage::Own("help");
pub const HELP_TITLE: &str = "How to play";

#[derive(Clone)]
pub struct DuelRulebook {
    pub rules: Arc<Rules>,
}

impl DuelRulebook {
    pub fn load(bestiary: &Bestiary) -> Result<Box<dyn Rulebook>, LoadError> {
        let foe = bestiary.kind(&FOE.parse().expect("the ID is well formed")).clone();
        Ok(Box::new(Self { rules: Arc::new(Rules { foe }) }))
    }

    fn session(&self, run: Run) -> Box<dyn Game> {
        Box::new(Session::new(run, self.clone()))
    }
}

impl Rulebook for DuelRulebook {
    /// Duel has only its own foe, so it refuses a link that names another.
    fn start(&self, link: &Link, guest: Option<&MonsterDefinition>, _now_ms: f64) -> Result<Box<dyn Game>, LinkError> {
        if guest.is_some() {
            return Err(LinkError::Conflict("play", "monster"));
        }
        if link.encounter().is_some() {
            return Err(LinkError::Conflict("play", "encounter"));
        }
        let fresh = Run::new(self.rules.clone(), link.seed(), Book::default());
        Ok(self.session(link.replay()?.play(fresh)?))
    }

    fn new_game(&self, new: NewGame<'_>) -> Option<Box<dyn Game>> {
        Some(self.session(Run::new(self.rules.clone(), new.seed, new.book)))
    }

    fn resume(&self, name: &str, bytes: &[u8], _now_ms: f64) -> Result<Box<dyn Game>, LoadError> {
        Ok(self.session(Save::read(name, bytes, &self.rules)?.run))
    }

    fn summarize(&self, name: &str, bytes: &[u8]) -> Result<SaveSummary, LoadError> {
        let run = Save::<Run>::read(name, bytes, &self.rules)?.run;
        let state = run.state();
        Ok(SaveSummary {
            title: format!("Duel, turn {}", state.turns.saturating_add(1)),
            progress: format!("seed {} · {} HP to go", state.seed, state.foe_health),
            book: state.book.clone(),
        })
    }

    fn lobby(&self, menus: &Menus<'_>) -> Node {
        menus.run_lobby("Wear one monster down in as few turns as you can.", HELP_TITLE, HELP)
    }

    fn page(&self, _name: &str, _menus: &Menus<'_>) -> Node {
        help()
    }

    fn monsters(&self) -> Vec<&Kind> {
        vec![&self.rules.foe]
    }
}

pub fn help() -> Node {
    sheet("", HELP_TITLE, vec![text("p", "", "Strike, or aim first to strike harder.")])
}
