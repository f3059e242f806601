//! What is about to be done to a game, written down first, so that a fault can be given as a link.

use std::cell::RefCell;
use std::rc::Rc;

use menagerie_game::descent::game::{Command, Game};
use menagerie_game::replay::{MOST_STEPS, Replay, Step};
use menagerie_game::{delve, gambit};

use crate::{Link, Mode, Start};

/// After either of these it starts again from a save, which keeps its link short and its memory flat.
const STEPS_A_SAVE: usize = 256;
const MS_A_SAVE: i64 = 600_000;

/// Its clones are one journal, so that whoever reports a fault can read it while the game is borrowed.
#[derive(Clone, Debug, Default)]
pub struct Journal(Rc<RefCell<Pages>>);

#[derive(Debug, Default)]
struct Pages {
    link: Link,
    replay: Replay,
    saved_ms: i64,
}

impl Journal {
    /// For a game that has just begun, from `link` or from a menu. A single fight has no save: its link makes it again.
    pub fn begin(&self, link: &Link, mode: Mode, save: Option<String>, now_ms: i64) {
        let replay = match save {
            Some(_) => Replay { save, ..Replay::default() },
            None => link.replay().unwrap_or_default(),
        };
        let play = Some(Start { mode, replay: None, ..link.play.clone().unwrap_or_default() });
        self.0.replace(Pages { link: Link { play, ..link.clone() }, replay, saved_ms: now_ms });
    }

    /// The link that plays all of it again. `None` before a game has begun.
    pub fn link(&self) -> Option<Link> {
        let pages = self.0.try_borrow().ok()?;
        let play = Some(Start { replay: Some(pages.replay.pack()), ..pages.link.play.clone()? });
        Some(Link { play, ..pages.link.clone() })
    }

    /// Notes a command of Descent, and gives it. Says whether it was carried out.
    pub fn tell(&self, game: &mut Game, command: Command) -> bool {
        self.note(Some(Step::Descent(game.now_ms(), command.clone())), game.now_ms(), || game.save(0));
        game.command(command).is_ok()
    }

    /// Call it before Descent runs to a time.
    pub fn reach(&self, game: &Game, until_ms: i64) {
        self.note(None, game.now_ms(), || game.save(0));
        self.0.borrow_mut().replay.until_ms = until_ms;
    }

    pub(crate) fn note_delve(&self, run: &delve::Run, command: delve::Command) {
        self.note(Some(Step::Delve(command)), 0, || run.save(0));
    }

    pub(crate) fn note_gambit(&self, run: &gambit::Run, command: gambit::Command) {
        self.note(Some(Step::Gambit(command)), 0, || run.save(0));
    }

    fn note(&self, step: Option<Step>, now_ms: i64, save: impl FnOnce() -> String) {
        let pages = &mut *self.0.borrow_mut();
        let is_long = pages.replay.steps.len() >= STEPS_A_SAVE || now_ms - pages.saved_ms > MS_A_SAVE;
        if is_long && pages.replay.save.is_some() {
            (pages.replay.save, pages.saved_ms) = (Some(save()), now_ms);
            pages.replay.steps.clear();
        }
        if pages.replay.steps.len() < MOST_STEPS {
            pages.replay.steps.extend(step);
        }
        pages.replay.until_ms = 0;
    }
}
