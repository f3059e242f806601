//! An ID that is small enough to be copied about in a game's state.

use std::fmt;
use std::str::FromStr;

use monster_definition::Id;
use serde::{Deserialize, Serialize};
use tinystr::TinyAsciiStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ShortId(TinyAsciiStr<20>);

impl ShortId {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for ShortId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id: Id = text.parse()?;
        TinyAsciiStr::try_from_str(id.as_str()).map(Self).map_err(|_| "this ID has at most 20 characters".to_owned())
    }
}

impl TryFrom<String> for ShortId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<ShortId> for String {
    fn from(id: ShortId) -> Self {
        id.as_str().to_owned()
    }
}

impl fmt::Display for ShortId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
