//! The three traps, and what they do in each band of floors.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Blow, DamageKind, Roll};

/// The first floors of the second band and the third.
const BANDS: [u32; 2] = [5, 9];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TrapKind {
    Arrow,
    Dart,
    Bear,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub kind: TrapKind,
    pub at: IVec2,
    /// It is noticed from the next tile. The others are found underfoot, or by a scroll.
    pub is_crude: bool,
    pub is_known: bool,
    /// Each works once.
    pub is_sprung: bool,
}

fn band(depth: u32) -> u32 {
    BANDS.iter().filter(|&&from| depth >= from).count() as u32
}

impl TrapKind {
    pub const ALL: [Self; 3] = [Self::Arrow, Self::Dart, Self::Bear];
    /// Turns for which a bear trap holds.
    pub const PINS: u32 = 3;
    /// The health that it costs to try a step in one.
    pub const STRAIN: u32 = 1;

    pub fn name(self) -> &'static str {
        ["an arrow trap", "a dart trap", "a bear trap"][self as usize]
    }

    pub fn blow(self, depth: u32) -> Option<Blow> {
        match self {
            Self::Arrow => Some(Blow::new(DamageKind::Missile, Roll::Plain(1, 2), 1 + band(depth) as i32)),
            Self::Dart => Some(Blow::new(DamageKind::Missile, Roll::NONE, 2)),
            Self::Bear => None,
        }
    }

    /// The power that it takes for good, if any of its damage lands.
    pub fn drain(self, depth: u32) -> u32 {
        if self == Self::Dart { 1 + band(depth) } else { 0 }
    }
}
