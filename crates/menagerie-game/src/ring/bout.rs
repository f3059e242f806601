//! A fight with its history, so that time can be moved both ways.

use monster_runtime::Kind;

use super::{Entry, Fight, Input, LONGEST_MS, MOST_INPUTS, Recording, RecordingError};
use crate::Grid;

/// A rewind replays at most this much.
const CHECKPOINT_MS: i64 = 2000;

/// A fight, and how far it has got through the inputs and the log.
#[derive(Clone, Debug)]
struct Position {
    fight: Fight,
    pressed: usize,
    logged: usize,
}

#[derive(Clone, Debug)]
pub struct Bout {
    seed: u32,
    grid: Grid,
    recording: Recording,
    now: Position,
    /// One for each multiple of `CHECKPOINT_MS` reached, taken before that millisecond's inputs.
    checkpoints: Vec<Position>,
    /// Up to `furthest_ms`, which after a rewind is later than now.
    log: Vec<Entry>,
    furthest_ms: i64,
}

impl Bout {
    pub fn new(monster: &Kind, hero: &Kind, seed: u32, recording: Recording) -> Self {
        let now = Position { fight: Fight::new(monster, hero, seed), pressed: 0, logged: 0 };
        let checkpoints = vec![now.clone()];
        let mut bout = Self { seed, grid: super::grid(), recording, now, checkpoints, log: Vec::new(), furthest_ms: 0 };
        bout.seek(0);
        bout
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn fight(&self) -> &Fight {
        &self.now.fight
    }

    pub fn now_ms(&self) -> i64 {
        self.now.fight.arena().now_ms()
    }

    pub fn furthest_ms(&self) -> i64 {
        self.furthest_ms
    }

    /// What has happened up to now.
    pub fn log(&self) -> &[Entry] {
        &self.log[..self.now.logged]
    }

    /// The log with all that a rewind has taken back.
    pub fn whole_log(&self) -> &[Entry] {
        &self.log
    }

    /// Goes to any time, forward or back. The state there does not depend on the way taken.
    pub fn seek(&mut self, t_ms: i64) {
        let t_ms = t_ms.clamp(0, LONGEST_MS);
        let checkpoint = &self.checkpoints[((t_ms / CHECKPOINT_MS) as usize).min(self.checkpoints.len() - 1)];
        if t_ms < self.now_ms() || checkpoint.fight.arena().now_ms() > self.now_ms() {
            self.now = checkpoint.clone();
        }
        loop {
            let checkpoint_ms = self.checkpoints.len() as i64 * CHECKPOINT_MS;
            let input = self.recording.0.get(self.now.pressed).copied().filter(|&(at_ms, _)| at_ms <= t_ms);
            self.run_to(input.map_or(t_ms, |(at_ms, _)| at_ms).min(checkpoint_ms));
            match input {
                _ if self.now_ms() == checkpoint_ms => self.checkpoints.push(self.now.clone()),
                Some((_, input)) => {
                    self.now.fight.press(input);
                    self.now.pressed += 1;
                }
                None => break,
            }
        }
        self.furthest_ms = self.furthest_ms.max(t_ms);
    }

    /// Presses now. After a rewind, this takes over from the recording, and what came later is dropped.
    pub fn press(&mut self, input: Input) -> Result<(), RecordingError> {
        if self.now.pressed >= MOST_INPUTS {
            return Err(RecordingError::TooLong);
        }
        let now_ms = self.now_ms();
        self.recording.0.truncate(self.now.pressed);
        self.recording.0.push((now_ms, input));
        self.checkpoints.truncate((now_ms / CHECKPOINT_MS) as usize + 1);
        self.log.truncate(self.now.logged);
        self.furthest_ms = now_ms;
        self.seek(now_ms);
        Ok(())
    }

    /// The walk or halt that is in force now.
    pub fn steering(&self) -> Input {
        let pressed = self.recording.0[..self.now.pressed].iter().map(|&(_, input)| input);
        pressed.rev().find(|input| matches!(input, Input::Walk(_) | Input::Halt)).unwrap_or(Input::Halt)
    }

    fn run_to(&mut self, t_ms: i64) {
        while let Some(entry) = self.now.fight.next_entry(t_ms, &self.grid) {
            if self.now.logged == self.log.len() {
                self.log.push(entry);
            }
            self.now.logged += 1;
        }
    }
}
