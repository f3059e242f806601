//! Lets Descent be saved, resumed and replayed like any other game.

use monster_definition::LoadError;
use serde::{Deserialize, Serialize};

use super::{Command, Game, Save};
use crate::Playable;
use crate::replay::{LONGEST_MS, ReplayError};
use crate::save_file::{Glance, RawSave};

/// One step of a replay. In JSON it is the pair `[at_ms, command]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(i64, Command)", into = "(i64, Command)")]
pub struct TimedCommand {
    /// The game's time at which the command was given.
    pub at_ms: i64,
    pub command: Command,
}

impl From<(i64, Command)> for TimedCommand {
    fn from((at_ms, command): (i64, Command)) -> Self {
        Self { at_ms, command }
    }
}

impl From<TimedCommand> for (i64, Command) {
    fn from(step: TimedCommand) -> Self {
        (step.at_ms, step.command)
    }
}

impl Playable for Game {
    const MODE: &'static str = "descent";
    const TITLE: &'static str = "Descent";
    type Step = TimedCommand;

    fn save_text(&self, saved_at: u64) -> String {
        Save::write(self, saved_at)
    }

    fn resume(&self, name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let (game, _) = Save::read(name, bytes, &self.campaign)?.resume(self.campaign.clone());
        Ok(game)
    }

    fn glance(text: &str) -> Option<Glance> {
        let save = RawSave::parse::<Self>(text)?;
        let xp = save.number("/progress/party/0/sheet/xp").saturating_add(save.number("/unpaid/xp"));
        Some(Glance {
            saved_at: save.saved_at()?,
            seed: save.value("/progress/seed").as_u64()?,
            // The party can walk on after a defeat, and after the ending.
            has_ended: false,
            advance: [xp, save.length("/progress/deeds"), save.number("/progress/played_ms")],
        })
    }

    fn replay(&mut self, steps: &[TimedCommand], until_ms: i64) -> Result<(), ReplayError> {
        let mut left_ms = LONGEST_MS;
        let mut run_to = |game: &mut Self, at_ms: i64| {
            let ahead_ms = at_ms.saturating_sub(game.now_ms()).max(0);
            left_ms = left_ms.saturating_sub(ahead_ms);
            if left_ms < 0 {
                return Err(ReplayError::TooLong);
            }
            while game.next_event(at_ms).is_some() {}
            Ok(())
        };
        for step in steps {
            run_to(self, step.at_ms)?;
            _ = self.command(step.command.clone());
        }
        if until_ms > 0 {
            run_to(self, until_ms)?;
        }
        Ok(())
    }
}
