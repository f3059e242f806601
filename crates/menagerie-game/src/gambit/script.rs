//! Writes down a player's commands in a few letters each, so that a whole run can be kept, linked to and played again.

use super::{Command, FoeId};
use crate::chronicle::{LONGEST_SCRIPT, Script};

impl Command {
    /// Adds a letter to a script, and then a digit for each number. [`Command::Next`] is left out, as it is never a choice.
    pub(super) fn note_in(self, script: &mut Script) {
        let (letter, numbers) = match self {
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
        script.0.push(letter);
        script.0.extend(numbers.into_iter().filter_map(|number| char::from_digit(number as u32, 10)));
    }

    /// Reads a script's commands. It gives `None` if the text is damaged or too long.
    pub fn all_in(script: &Script) -> Option<Vec<Command>> {
        if script.0.len() > LONGEST_SCRIPT {
            return None;
        }
        let mut signs = script.0.chars();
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
