//! Names Descent's three difficulties, and says what each changes in a battle.

use monster_definition::Factor;
use serde::{Deserialize, Serialize};

use crate::timing::Grade;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Gentle,
    #[default]
    Standard,
    Harsh,
}

/// What one difficulty changes. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Severity {
    /// The factor on the damage that foes and their statuses do.
    pub damage: Factor,
    /// A defence of this grade, or a better one, keeps a blow's statuses off.
    pub shakes_off: Grade,
    /// The steps of a room's dread that each defeat in it lifts.
    pub relents: u32,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Standard, Self::Harsh];

    pub fn id(self) -> &'static str {
        ["gentle", "standard", "harsh"][self as usize]
    }

    /// Returns the difficulty of this number, from 1 for the gentlest.
    pub fn numbered(number: usize) -> Option<Self> {
        Self::ALL.get(number.checked_sub(1)?).copied()
    }

    pub fn is_standard(&self) -> bool {
        *self == Self::Standard
    }
}

impl Default for Severity {
    fn default() -> Self {
        Self { damage: Factor::ONE, shakes_off: Grade::Parry, relents: 1 }
    }
}
