//! Keeps a sparring fight together with its history, so that its time can be moved both ways.

use monster_definition::MonsterDefinition;
use monster_runtime::{GRID_MS, Kind};

use super::{Entry, Fight, Input, LONGEST_MS, MOST_INPUTS, Recording, RecordingError};
use crate::Grid;

/// The fight is copied this often, so a rewind replays at most this much.
const CHECKPOINT_MS: i64 = 2000;
/// The copies hold at most this many actors between them. Past that, they are kept half as often.
const MOST_COPIED_ACTORS: usize = 40_000;
/// One slice of a long seek takes its actors through this many grid steps between them, which is about a frame's work.
const ACTOR_STEPS_A_SLICE: i64 = 20_000;

/// A fight at one moment, and how far it has got through the inputs and the log.
#[derive(Clone, Debug)]
struct Position {
    fight: Fight,
    /// How many of the recording's inputs have been applied.
    pressed: usize,
    /// How many of the log's entries have happened.
    logged: usize,
}

/// A fight of one hero with one monster, or in a horde, that can be played, rewound and replayed.
#[derive(Clone, Debug)]
pub struct Bout {
    seed: u32,
    grid: Grid,
    recording: Recording,
    now: Position,
    /// The position at each multiple of `checkpoint_ms` reached so far, before that millisecond's inputs.
    checkpoints: Vec<Position>,
    checkpoint_ms: i64,
    /// All that has happened up to `furthest_ms`.
    log: Vec<Entry>,
    /// The latest time that has been reached. After a rewind it is later than now.
    furthest_ms: i64,
}

impl Bout {
    pub fn new(monster: &Kind, hero: &Kind, seed: u32, recording: Recording) -> Self {
        Self::of(Fight::new(monster, hero, seed), seed, recording)
    }

    /// Starts a battle of `count` monsters in two armies, which the hero can walk into. `count` is at least 2.
    pub fn of_horde(monster: &MonsterDefinition, hero: &Kind, seed: u32, count: u32, recording: Recording) -> Self {
        Self::of(Fight::of_horde(monster, hero, seed, count), seed, recording)
    }

    fn of(fight: Fight, seed: u32, recording: Recording) -> Self {
        let now = Position { fight, pressed: 0, logged: 0 };
        let mut bout = Self {
            seed,
            grid: super::grid(),
            recording,
            checkpoints: vec![now.clone()],
            checkpoint_ms: CHECKPOINT_MS,
            now,
            log: Vec::new(),
            furthest_ms: 0,
        };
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

    /// Returns what has happened up to now.
    pub fn log(&self) -> &[Entry] {
        &self.log[..self.now.logged]
    }

    /// Returns the log with all that a rewind has taken back.
    pub fn whole_log(&self) -> &[Entry] {
        &self.log
    }

    /// Goes to any time, forward or back. The state there does not depend on the way taken.
    pub fn seek(&mut self, t_ms: i64) {
        let t_ms = t_ms.clamp(0, LONGEST_MS);
        self.skip_toward(t_ms);
        loop {
            let checkpoint_ms = self.checkpoints.len() as i64 * self.checkpoint_ms;
            let due = self.recording.inputs.get(self.now.pressed).copied().filter(|&(at_ms, _)| at_ms <= t_ms);
            let stop_ms = due.map_or(t_ms, |(at_ms, _)| at_ms);
            self.run_to(stop_ms.min(checkpoint_ms));
            if self.now_ms() == checkpoint_ms {
                self.keep_checkpoint();
            } else if let Some((_, input)) = due {
                self.now.fight.press(input);
                self.now.pressed += 1;
            } else {
                break;
            }
        }
        self.furthest_ms = self.furthest_ms.max(t_ms);
    }

    /// Does one slice of a [`seek`](Self::seek), which in a large horde may take many. A duel takes only one.
    pub fn seek_toward(&mut self, t_ms: i64) {
        let t_ms = t_ms.clamp(0, LONGEST_MS);
        self.skip_toward(t_ms);
        self.seek(t_ms.min(self.now_ms() + self.slice_ms()));
    }

    /// Gives the most time that one slice of a seek covers.
    pub fn slice_ms(&self) -> i64 {
        let fight = self.fight();
        let steps = ACTOR_STEPS_A_SLICE / fight.arena().actors().len() as i64;
        if fight.horde().is_some() { steps.max(1) * GRID_MS } else { LONGEST_MS }
    }

    /// Goes to the last checkpoint before a time, unless the fight is already nearer.
    fn skip_toward(&mut self, t_ms: i64) {
        let nearest = ((t_ms / self.checkpoint_ms) as usize).min(self.checkpoints.len() - 1);
        let checkpoint = &self.checkpoints[nearest];
        if t_ms < self.now_ms() || checkpoint.fight.arena().now_ms() > self.now_ms() {
            self.now = checkpoint.clone();
        }
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoints.push(self.now.clone());
        if self.checkpoints.len() > 2
            && self.checkpoints.len() * self.fight().arena().actors().len() > MOST_COPIED_ACTORS
        {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.checkpoint_ms *= 2;
        }
    }

    /// Applies an input now. After a rewind, this takes over from the recording, and what came later is dropped.
    pub fn press(&mut self, input: Input) -> Result<(), RecordingError> {
        if self.now.pressed >= MOST_INPUTS {
            return Err(RecordingError::TooLong);
        }
        let now_ms = self.now_ms();
        self.recording.inputs.truncate(self.now.pressed);
        self.recording.inputs.push((now_ms, input));
        self.checkpoints.truncate((now_ms / self.checkpoint_ms) as usize + 1);
        self.log.truncate(self.now.logged);
        self.furthest_ms = now_ms;
        self.seek(now_ms);
        Ok(())
    }

    /// Returns the walk or halt that is in force now.
    pub fn steering(&self) -> Input {
        let pressed = self.recording.inputs[..self.now.pressed].iter().map(|&(_, input)| input);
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
