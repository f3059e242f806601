//! One thing that a foe does, as it is written in the roster and shown over its head.

use std::fmt;
use std::str::FromStr;

use monster_definition::Unknown;
use serde::{Deserialize, Serialize};

use super::Hex;

/// Of one hit, however its foe is strengthened.
pub const MOST_DAMAGE: u32 = 20;
const LARGEST: u32 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Action {
    Attack(u32),
    Block(u32),
    Heal(u32),
    /// Itself too.
    HealAll(u32),
    /// More damage on each hit, from the next intents on.
    Buff(u32),
    BuffAll(u32),
    /// For `even-odd`, whether only odd pips count.
    Hex(Hex, bool),
}

/// The five icons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Attack,
    Defend,
    Mend,
    Interfere,
    Steal,
}

type Verb = (&'static str, fn(u32) -> Action);

const VERBS: [Verb; 6] = [
    ("attack", Action::Attack),
    ("block", Action::Block),
    ("heal", Action::Heal),
    ("heal-all", Action::HealAll),
    ("buff", Action::Buff),
    ("buff-all", Action::BuffAll),
];

impl Action {
    pub fn intent(self) -> Intent {
        match self {
            Self::Attack(_) => Intent::Attack,
            Self::Block(_) => Intent::Defend,
            Self::Hex(hex, _) if hex.is_steal() => Intent::Steal,
            Self::Hex(..) => Intent::Interfere,
            _ => Intent::Mend,
        }
    }

    pub fn amount(self) -> Option<u32> {
        match self {
            Self::Attack(it)
            | Self::Block(it)
            | Self::Heal(it)
            | Self::HealAll(it)
            | Self::Buff(it)
            | Self::BuffAll(it) => Some(it),
            Self::Hex(..) => None,
        }
    }

    /// The kinds of a monster's own actions that can show it, the best first. An attack has none.
    pub fn shown_by(self) -> &'static [&'static str] {
        match (self, self.intent()) {
            (Self::Buff(_) | Self::BuffAll(_), _) => &["heal", "roar"],
            (_, intent) => [&[][..], &["guard"], &["heal"], &["interfere"], &["steal"]][intent as usize],
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        if let Some((_, verb)) = VERBS.iter().find(|it| it.0 == word) {
            let amount = rest.trim().parse().ok().filter(|it| (1..=LARGEST).contains(it));
            return amount
                .map(verb)
                .ok_or(format!("{word} needs a whole number from 1 to {LARGEST}, as in \"{word} 6\""));
        }
        let words = || VERBS.iter().map(|it| it.0).chain(Hex::NAMED.map(|it| it.1));
        match (Hex::NAMED.iter().find(|it| it.1 == word), rest) {
            (Some(&(hex, _)), "") | (Some(&(hex @ Hex::EvenOdd, _)), "odd") => Ok(Self::Hex(hex, rest == "odd")),
            (Some(_), _) => Err(format!("{word} takes no number")),
            (None, _) => Err(Unknown::new("action", word, words()).to_string()),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.amount().unwrap_or(0)) {
            (Self::Hex(hex, is_odd), _) => write!(f, "{}{}", hex.id(), if is_odd { " odd" } else { "" }),
            (_, amount) => {
                write!(f, "{} {amount}", VERBS.iter().find(|it| it.1(amount) == *self).map_or("", |it| it.0))
            }
        }
    }
}

impl TryFrom<String> for Action {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Action> for String {
    fn from(action: Action) -> Self {
        action.to_string()
    }
}
