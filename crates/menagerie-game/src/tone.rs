//! How a piece of news should be taken.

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
    pub fn word(self) -> &'static str {
        ["plain", "good", "great", "bad"][self as usize]
    }
}
