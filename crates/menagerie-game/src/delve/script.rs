//! Writes down a player's commands in a few letters each, so that a whole run can be kept, linked to and played again.

use super::{Command, FoeId, Slot, WAYS};
use crate::chronicle::{LONGEST_SCRIPT, Script};

/// Each number is one of these signs. There are enough for any place in the pack, and for any foe.
const SIGNS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGH";

impl Command {
    /// Adds to a script a digit for a step, or else a letter and then a sign for each number.
    pub(super) fn note_in(self, script: &mut Script) {
        let (letter, numbers) = match self {
            Self::Step(way) => (None, vec![WAYS.iter().position(|&known| known == way).unwrap_or(0)]),
            Self::Shoot(FoeId(foe)) => (Some('s'), vec![foe]),
            Self::Throw(place, FoeId(foe)) => (Some('t'), vec![place, foe]),
            Self::Equip(place) => (Some('e'), vec![place]),
            Self::Remove(place) => (Some('o'), vec![place]),
            Self::Read(place, slot) => (Some('r'), vec![place, slot.map_or(Slot::ALL.len(), |slot| slot as usize)]),
            Self::Drink(place) => (Some('q'), vec![place]),
            Self::Mix(one, other) => (Some('m'), vec![one, other]),
            Self::Drop(place) => (Some('d'), vec![place]),
            Self::Take => (Some('g'), vec![]),
            Self::Descend => (Some('x'), vec![]),
        };
        script.0.extend(letter);
        script.0.extend(numbers.into_iter().filter_map(|number| SIGNS.get(number)).map(|&sign| char::from(sign)));
    }

    /// Reads a script's commands. It gives `None` if the text is damaged or too long.
    pub fn all_in(script: &Script) -> Option<Vec<Self>> {
        if script.0.len() > LONGEST_SCRIPT {
            return None;
        }
        let mut signs = script.0.bytes();
        let mut commands = Vec::new();
        while let Some(letter) = signs.next() {
            let mut number = || signs.next().and_then(|sign| SIGNS.iter().position(|&known| known == sign));
            commands.push(match letter {
                b'0'..=b'7' => Self::Step(WAYS[usize::from(letter - b'0')]),
                b's' => Self::Shoot(FoeId(number()?)),
                b't' => Self::Throw(number()?, FoeId(number()?)),
                b'e' => Self::Equip(number()?),
                b'o' => Self::Remove(number()?),
                b'r' => Self::Read(number()?, Slot::ALL.get(number()?).copied()),
                b'q' => Self::Drink(number()?),
                b'm' => Self::Mix(number()?, number()?),
                b'd' => Self::Drop(number()?),
                b'g' => Self::Take,
                b'x' => Self::Descend,
                _ => return None,
            });
        }
        Some(commands)
    }
}
