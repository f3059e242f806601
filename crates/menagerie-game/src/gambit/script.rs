//! Writes down a player's commands in a few letters each, so that a whole run can be kept, linked to and played again.

use serde::{Deserialize, Serialize};

use super::{Command, FoeId};

/// A run with a longer script than this keeps none.
pub const LONGEST_SCRIPT: usize = 12_000;

/// Each command is a letter and then a digit for each of its numbers. [`Command::Next`] is left out, as it is never a choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Script(pub String);

impl Script {
    pub(super) fn note(&mut self, command: Command) {
        let (letter, numbers) = match command {
            Command::Go(lane) => ('g', vec![lane]),
            Command::Hold(die) => ('h', vec![die]),
            Command::Reroll => ('r', vec![]),
            // A consumable that reads neither may be given any die and any face.
            Command::Use { charm, die, face } => ('u', vec![charm, die.min(9), usize::from(face).min(9)]),
            Command::Score(FoeId(foe)) => ('s', vec![foe]),
            Command::Take(offer) => ('t', vec![offer]),
            Command::Forge { die, side } => ('f', vec![die, side.into()]),
            Command::Leave => ('l', vec![]),
            Command::Next => return,
        };
        self.0.push(letter);
        self.0.extend(numbers.into_iter().filter_map(|number| char::from_digit(number as u32, 10)));
    }

    /// Reads its commands. It gives `None` if the text is damaged or too long.
    pub fn commands(&self) -> Option<Vec<Command>> {
        if self.0.len() > LONGEST_SCRIPT {
            return None;
        }
        let mut signs = self.0.chars();
        let mut commands = Vec::new();
        while let Some(letter) = signs.next() {
            let mut number = || Some(signs.next()?.to_digit(10)? as usize);
            commands.push(match letter {
                'g' => Command::Go(number()?),
                'h' => Command::Hold(number()?),
                'r' => Command::Reroll,
                'u' => Command::Use { charm: number()?, die: number()?, face: number()? as u8 },
                's' => Command::Score(FoeId(number()?)),
                't' => Command::Take(number()?),
                'f' => Command::Forge { die: number()?, side: number()? as u8 },
                'l' => Command::Leave,
                _ => return None,
            });
        }
        Some(commands)
    }
}
