//! Turns times on the browser page's clock into times on the game's, so that a press is judged by its own time and not by a
//! frame's.

/// No time counts as further from the last frame than this, either way. After a stall the game goes on from where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

/// The two clocks as they stood at the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    page_ms: f64,
    game_ms: f64,
}

impl Pace {
    fn unrounded_game_ms(self, page_ms: f64) -> f64 {
        self.game_ms + (page_ms - self.page_ms).clamp(-LONGEST_FRAME_MS, LONGEST_FRAME_MS)
    }

    /// Gives the game's time at a time of the page's, which may be before the last frame.
    pub fn game_ms(self, page_ms: f64) -> i64 {
        // The small term keeps a whole number that has come out a hair low from being rounded down.
        (self.unrounded_game_ms(page_ms) + 1e-6).floor() as i64
    }

    /// Moves the game's clock on, to catch up with a host's.
    pub fn skip(&mut self, ms: f64) {
        self.game_ms += ms;
    }

    /// Notes, after each frame, the time that the game has reached. If it has not kept up, it was paused or waiting,
    /// and the lost time is not made up.
    pub fn settle(&mut self, page_ms: f64, reached_ms: i64) {
        // The fraction is kept while the game keeps up, so that rounding does not add up.
        let game_ms =
            if reached_ms == self.game_ms(page_ms) { self.unrounded_game_ms(page_ms) } else { reached_ms as f64 };
        *self = Self { page_ms, game_ms };
    }
}
