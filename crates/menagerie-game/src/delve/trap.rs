//! Describes Delve's three traps, and how they grow worse with depth.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{Blow, DamageKind, Roll};

/// Traps grow a step worse from each of these floors on.
const WORSE_FROM: [u32; 2] = [5, 9];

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
    /// If true, it is noticed from the next tile. Other traps are found underfoot, or by a scroll.
    pub is_crude: bool,
    /// True once the player knows of it.
    pub is_known: bool,
    /// True once it has gone off. Each trap works once.
    pub is_sprung: bool,
}

/// Returns how many steps worse the traps at a depth are than the first floor's.
fn severity(depth: u32) -> u32 {
    WORSE_FROM.iter().filter(|&&from| depth >= from).count() as u32
}

impl TrapKind {
    pub const ALL: [Self; 3] = [Self::Arrow, Self::Dart, Self::Bear];
    /// A bear trap holds for this many turns.
    pub const PINS: u32 = 3;
    /// Trying to step out of a bear trap costs this much health.
    pub const STRAIN: u32 = 1;

    pub fn name(self) -> &'static str {
        ["an arrow trap", "a dart trap", "a bear trap"][self as usize]
    }

    /// Returns what the trap shoots at this depth. A bear trap shoots nothing.
    pub fn blow(self, depth: u32) -> Option<Blow> {
        match self {
            Self::Arrow => Some(Blow::new(DamageKind::Missile, Roll::Plain(1, 2), 1 + severity(depth) as i32)),
            Self::Dart => Some(Blow::new(DamageKind::Missile, Roll::NONE, 2)),
            Self::Bear => None,
        }
    }

    /// Returns what the trap takes from the power die for good, if any of its damage lands.
    pub fn drain(self, depth: u32) -> u32 {
        if self == Self::Dart { 1 + severity(depth) } else { 0 }
    }
}
