//! Marks a message as good or bad news for the player, so that a view can colour it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Great,
    Bad,
}

impl Tone {
    /// Returns its name in lower case, as a save has it.
    pub fn word(self) -> &'static str {
        ["plain", "good", "great", "bad"][self as usize]
    }
}
