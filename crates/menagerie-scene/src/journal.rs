//! What is about to be done to a game, written down first, so that a fault can be given as a link.

use std::cell::RefCell;
use std::rc::Rc;

use menagerie_game::descent::game::{Command, Game, TimedCommand};
use menagerie_game::replay::{MOST_STEPS, Replay};
use menagerie_game::{Playable, delve, gambit};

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
    /// Only the replay of the link's own game is in use.
    descent: Replay<Game>,
    delve: Replay<delve::Run>,
    gambit: Replay<gambit::Run>,
    saved_ms: i64,
}

impl Journal {
    /// For a game that has just begun, from `link` or from a menu. A single fight has no save: its link makes it again.
    pub fn begin(&self, link: &Link, mode: Mode, save: Option<String>, now_ms: i64) {
        fn first<Played: Playable>(link: &Link, save: Option<String>) -> Replay<Played> {
            match save {
                Some(_) => Replay { save, ..Replay::default() },
                None => link.replay().unwrap_or_default(),
            }
        }
        let play = Some(Start { mode, replay: None, ..link.play.clone().unwrap_or_default() });
        let mut pages = Pages { link: Link { play, ..link.clone() }, saved_ms: now_ms, ..Pages::default() };
        match mode {
            Mode::Descent => pages.descent = first(link, save),
            Mode::Delve => pages.delve = first(link, save),
            Mode::Gambit => pages.gambit = first(link, save),
        }
        self.0.replace(pages);
    }

    /// The link that plays all of it again. `None` before a game has begun.
    pub fn link(&self) -> Option<Link> {
        let pages = self.0.try_borrow().ok()?;
        let packed = match pages.link.play.as_ref()?.mode {
            Mode::Descent => pages.descent.pack(),
            Mode::Delve => pages.delve.pack(),
            Mode::Gambit => pages.gambit.pack(),
        };
        let play = Some(Start { replay: Some(packed), ..pages.link.play.clone()? });
        Some(Link { play, ..pages.link.clone() })
    }

    /// Notes a command of Descent, and gives it. Says whether it was carried out.
    pub fn tell(&self, game: &mut Game, command: Command) -> bool {
        let step = TimedCommand { at_ms: game.now_ms(), command: command.clone() };
        self.note(game, Some(step), game.now_ms(), |pages| &mut pages.descent);
        game.command(command).is_ok()
    }

    /// Call it before Descent runs to a time.
    pub fn reach(&self, game: &Game, until_ms: i64) {
        self.note(game, None, game.now_ms(), |pages| &mut pages.descent);
        self.0.borrow_mut().descent.until_ms = until_ms;
    }

    pub(crate) fn note_delve(&self, run: &delve::Run, command: delve::Command) {
        self.note(run, Some(command), 0, |pages| &mut pages.delve);
    }

    pub(crate) fn note_gambit(&self, run: &gambit::Run, command: gambit::Command) {
        self.note(run, Some(command), 0, |pages| &mut pages.gambit);
    }

    fn note<Played: Playable>(
        &self,
        game: &Played,
        step: Option<Played::Step>,
        now_ms: i64,
        replay_of: fn(&mut Pages) -> &mut Replay<Played>,
    ) {
        let pages = &mut *self.0.borrow_mut();
        let is_long = replay_of(pages).steps.len() >= STEPS_A_SAVE || now_ms - pages.saved_ms > MS_A_SAVE;
        if is_long && replay_of(pages).save.is_some() {
            pages.saved_ms = now_ms;
            *replay_of(pages) = Replay { save: Some(game.save_text(0)), ..Replay::default() };
        }
        let replay = replay_of(pages);
        if replay.steps.len() < MOST_STEPS {
            replay.steps.extend(step);
        }
        replay.until_ms = 0;
    }
}
