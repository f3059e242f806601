//! Writes down each command before a game is given it, so that a fault can be reported as a link that replays it.

use std::cell::RefCell;
use std::rc::Rc;

use menagerie_game::Playable;
use menagerie_game::replay::{MOST_STEPS, Replay};

/// After this many steps the journal starts again from a save, which keeps its link short and its memory flat.
const STEPS_BETWEEN_SAVES: usize = 256;
/// It also starts again after this much of the game's own time.
const MS_BETWEEN_SAVES: i64 = 600_000;

/// A journal of any game, as whoever reports a fault sees it.
pub trait ReplaySource {
    /// Packs the replay for a link. It gives `None` if the journal is being written.
    fn pack(&self) -> Option<String>;
}

/// The steps that a game has been given since its start, or since a recent save.
pub struct Journal<Game: Playable> {
    /// These are shared with whoever reports a fault.
    entries: Rc<RefCell<Entries<Game>>>,
}

struct Entries<Game: Playable> {
    replay: Replay<Game>,
    /// The game's own time at the replay's save.
    saved_ms: i64,
}

impl<Game: Playable + 'static> Journal<Game> {
    /// Starts from a save of the game. `now_ms` is the game's own time, or 0 if it has no clock.
    pub fn from_save(game: &Game, now_ms: i64) -> Self {
        let replay = Replay { save: Some(game.save_text(0)), ..Replay::default() };
        Self { entries: Rc::new(RefCell::new(Entries { replay, saved_ms: now_ms })) }
    }

    /// Starts with no save, for a single fight, which its link makes again. `replay` is what that link has played.
    pub fn from_link(replay: Replay<Game>) -> Self {
        Self { entries: Rc::new(RefCell::new(Entries { replay, saved_ms: 0 })) }
    }

    /// Writes down a step. Call it before `game` is given `step`.
    pub fn note(&self, game: &Game, step: Game::Step, now_ms: i64) {
        let mut entries = self.entries.borrow_mut();
        entries.restart_if_long(game, now_ms);
        if entries.replay.steps.len() < MOST_STEPS {
            entries.replay.steps.push(step);
        }
        entries.replay.until_ms = 0;
    }

    /// Writes down that time passes. Call it before a game with a clock runs from `now_ms` to `until_ms`.
    pub fn note_time(&self, game: &Game, now_ms: i64, until_ms: i64) {
        let mut entries = self.entries.borrow_mut();
        entries.restart_if_long(game, now_ms);
        entries.replay.until_ms = until_ms;
    }

    /// Gives a view of this journal that can be read while the game is borrowed.
    pub fn source(&self) -> Rc<dyn ReplaySource> {
        self.entries.clone()
    }
}

impl<Game: Playable> Entries<Game> {
    /// Starts again from a new save if the replay has grown long. A replay that began with no save is left as it is.
    fn restart_if_long(&mut self, game: &Game, now_ms: i64) {
        let is_long = self.replay.steps.len() >= STEPS_BETWEEN_SAVES || now_ms - self.saved_ms > MS_BETWEEN_SAVES;
        if is_long && self.replay.save.is_some() {
            self.replay.save = Some(game.save_text(0));
            self.replay.steps.clear();
            self.saved_ms = now_ms;
        }
    }
}

impl<Game: Playable> ReplaySource for RefCell<Entries<Game>> {
    fn pack(&self) -> Option<String> {
        Some(self.try_borrow().ok()?.replay.pack())
    }
}
