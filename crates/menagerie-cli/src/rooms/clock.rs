//! The clock of a host's rooms, which can run fast for bots.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    speed: u32,
}

impl Clock {
    pub fn at_speed(speed: u32) -> Self {
        Self { started: Instant::now(), speed }
    }

    pub fn now_ms(self) -> i64 {
        (self.started.elapsed() * self.speed).as_millis() as i64
    }

    /// Gives the real time in which this many of its milliseconds pass.
    pub fn real(self, ms: u64) -> Duration {
        Duration::from_millis(ms) / self.speed
    }
}
