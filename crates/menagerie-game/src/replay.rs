//! A stretch of a game as a save and the commands since, short enough for a link.

use monster_definition::pack;
use serde::{Deserialize, Serialize};

use crate::descent::game::{self as descent, Game};
use crate::{delve, gambit};

pub const MOST_STEPS: usize = 4000;
/// Of Descent's time: an hour.
pub const LONGEST_MS: i64 = 3_600_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// At a time of the game's.
    Descent(i64, descent::Command),
    Delve(delve::Command),
    Gambit(gambit::Command),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Replay {
    /// The text of a save. With none, it begins with the game that it is given.
    pub save: Option<String>,
    /// Those that are refused change nothing, as in play.
    pub steps: Vec<Step>,
    /// Descent runs on to this time after the last step.
    pub until_ms: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is damaged; the link may have been cut short")]
    Damaged,
    #[error("{0}")]
    Malformed(String),
    #[error("a replay has at most {MOST_STEPS} steps, and lasts at most an hour")]
    TooLong,
    #[error("step {0} is of another game")]
    OtherGame(usize),
}

fn malformed(error: impl ToString) -> ReplayError {
    ReplayError::Malformed(error.to_string().chars().take(300).collect())
}

impl Replay {
    const SAVE: &str = "its save";

    pub fn pack(&self) -> String {
        pack::pack(&serde_json::to_string(self).expect("every key is text"))
    }

    pub fn unpack(packed: &str) -> Result<Self, ReplayError> {
        let bytes = pack::unpack(packed).map_err(|error| match error {
            pack::UnpackError::Damaged => ReplayError::Damaged,
            pack::UnpackError::TooLarge => ReplayError::TooLong,
        })?;
        let replay: Self = serde_json::from_slice(&bytes).map_err(malformed)?;
        if replay.steps.len() > MOST_STEPS { Err(ReplayError::TooLong) } else { Ok(replay) }
    }

    /// The game as it stands after the replay.
    pub fn descent(&self, mut game: Game) -> Result<Game, ReplayError> {
        if let Some(save) = &self.save {
            let save = descent::Save::read(Self::SAVE, save.as_bytes(), game.campaign()).map_err(malformed)?;
            game = save.resume(game.campaign().clone()).0;
        }
        let mut left_ms = LONGEST_MS;
        let mut run_to = |game: &mut Game, at_ms: i64| {
            left_ms = left_ms.saturating_sub(at_ms.saturating_sub(game.now_ms()).max(0));
            while left_ms >= 0 && game.next_event(at_ms).is_some() {}
            if left_ms < 0 { Err(ReplayError::TooLong) } else { Ok(()) }
        };
        for (number, step) in (1..).zip(&self.steps) {
            let Step::Descent(at_ms, command) = step else { return Err(ReplayError::OtherGame(number)) };
            run_to(&mut game, *at_ms)?;
            _ = game.command(command.clone());
        }
        if self.until_ms > 0 {
            run_to(&mut game, self.until_ms)?;
        }
        Ok(game)
    }

    /// The run as it stands after the replay.
    pub fn delve(&self, mut run: delve::Run) -> Result<delve::Run, ReplayError> {
        if let Some(save) = &self.save {
            run = delve::Save::read(Self::SAVE, save.as_bytes(), run.rules()).map_err(malformed)?.run;
        }
        for (number, step) in (1..).zip(&self.steps) {
            let Step::Delve(command) = step else { return Err(ReplayError::OtherGame(number)) };
            _ = run.command(*command);
        }
        Ok(run)
    }

    /// The run as it stands after the replay.
    pub fn gambit(&self, mut run: gambit::Run) -> Result<gambit::Run, ReplayError> {
        if let Some(save) = &self.save {
            run = gambit::Save::read(Self::SAVE, save.as_bytes(), run.rules()).map_err(malformed)?.run;
        }
        for (number, step) in (1..).zip(&self.steps) {
            let Step::Gambit(command) = step else { return Err(ReplayError::OtherGame(number)) };
            _ = run.command(*command);
        }
        Ok(run)
    }
}
