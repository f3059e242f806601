//! Plays a past run again by itself, so that it can be watched.

use menagerie_game::delve::Command;
use menagerie_stage::figure::STEP_MS;

use crate::Delving;

/// A command that is more than a quiet step is dwelt on for this long.
const DWELL_MS: i64 = 620;
/// One press of Skip plays at most this many commands.
const MOST_SKIPPED: usize = 400;

impl Delving {
    pub fn watch(&mut self, commands: Vec<Command>, now_ms: i64) {
        self.watched = commands.into();
        self.next_step_ms = now_ms + DWELL_MS;
    }

    pub fn is_replay(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Plays the next command if it is due. Call it in each frame.
    pub fn play_on(&mut self, now_ms: i64) {
        if self.is_replay() && now_ms >= self.next_step_ms {
            let is_calm = self.play_one(now_ms);
            self.next_step_ms = now_ms + if is_calm { STEP_MS * 2 / 3 } else { DWELL_MS };
        }
    }

    /// Plays on at once, until the next exchange of blows or the next floor.
    pub(crate) fn skip(&mut self, now_ms: i64) {
        let depth = self.run.floor().depth;
        for _ in 0..MOST_SKIPPED {
            self.exchanges.clear();
            self.play_one(now_ms);
            if !self.is_replay() || !self.exchanges.is_empty() || self.run.floor().depth != depth {
                break;
            }
        }
        self.next_step_ms = now_ms + DWELL_MS;
    }

    /// Says whether all is calm after it.
    fn play_one(&mut self, now_ms: i64) -> bool {
        let Some(command) = self.watched.pop_front() else { return false };
        if self.run.allows(command).is_err() {
            self.watched.clear();
            self.hint = Some("The replay stops here: it was made under other rules.".to_owned());
            return false;
        }
        self.carry_out(command, now_ms) && matches!(command, Command::Step(_))
    }
}
