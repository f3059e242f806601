//! One thing that a foe does in Gambit, as it is written in the roster, such as "attack 6", and shown over its head.

use std::fmt;
use std::str::FromStr;

use monster_definition::Unknown;
use serde::{Deserialize, Serialize};

use super::Hex;

/// No hit deals more than this, however its foe is strengthened.
pub const MOST_DAMAGE: u32 = 20;
/// An action's number is at most this.
const LARGEST: u32 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Action {
    Attack(u32),
    /// Gains this much block, which absorbs damage until the foe next acts.
    Block(u32),
    Heal(u32),
    /// Heals every living foe, itself too.
    HealAll(u32),
    /// Adds this much damage to each of its hits, from its next intent on.
    Buff(u32),
    /// Does the same for every living foe.
    BuffAll(u32),
    /// Lays a hex on the hero's next dice. The flag is only for `even-odd`, and is true if only odd pips count.
    Hex(Hex, bool),
}

/// The five icons that stand for actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Attack,
    Defend,
    Mend,
    Interfere,
    Steal,
}

/// The word for an action that takes a number.
struct Verb {
    word: &'static str,
    action: fn(u32) -> Action,
}

const VERBS: [Verb; 6] = [
    Verb { word: "attack", action: Action::Attack },
    Verb { word: "block", action: Action::Block },
    Verb { word: "heal", action: Action::Heal },
    Verb { word: "heal-all", action: Action::HealAll },
    Verb { word: "buff", action: Action::Buff },
    Verb { word: "buff-all", action: Action::BuffAll },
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

    /// Returns the action's number. A hex has none.
    pub fn amount(self) -> Option<u32> {
        match self {
            Self::Attack(amount)
            | Self::Block(amount)
            | Self::Heal(amount)
            | Self::HealAll(amount)
            | Self::Buff(amount)
            | Self::BuffAll(amount) => Some(amount),
            Self::Hex(..) => None,
        }
    }

    /// Returns each `kind` of a monster's own actions that can show this one, the best first. An attack has none, since
    /// the monster's attacks show it.
    pub fn shown_by(self) -> &'static [&'static str] {
        match self {
            Self::Attack(_) => &[],
            Self::Block(_) => &["guard"],
            Self::Heal(_) | Self::HealAll(_) => &["heal"],
            Self::Buff(_) | Self::BuffAll(_) => &["heal", "roar"],
            Self::Hex(hex, _) if hex.is_steal() => &["steal"],
            Self::Hex(..) => &["interfere"],
        }
    }
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        if let Some(verb) = VERBS.iter().find(|verb| verb.word == word) {
            return match rest.trim().parse() {
                Ok(amount @ 1..=LARGEST) => Ok((verb.action)(amount)),
                _ => Err(format!("{word} needs a whole number from 1 to {LARGEST}, as in \"{word} 6\"")),
            };
        }
        let Some((hex, _)) = Hex::NAMED.into_iter().find(|&(_, id)| id == word) else {
            let words = VERBS.iter().map(|verb| verb.word).chain(Hex::NAMED.map(|(_, id)| id));
            return Err(Unknown::new("action", word, words).to_string());
        };
        let is_odd = hex == Hex::EvenOdd && rest == "odd";
        if is_odd || rest.is_empty() { Ok(Self::Hex(hex, is_odd)) } else { Err(format!("{word} takes no number")) }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Hex(hex, is_odd) = *self {
            return write!(f, "{}{}", hex.id(), if is_odd { " odd" } else { "" });
        }
        let amount = self.amount().unwrap_or(0);
        let word = VERBS.iter().find(|verb| (verb.action)(amount) == *self).map_or("", |verb| verb.word);
        write!(f, "{word} {amount}")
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
