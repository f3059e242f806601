//! The sparring ring: one hero against one monster, or in a horde, in real time. A bout is its seed and its inputs, so
//! it can be rewound, shared and replayed to the same state anywhere.

mod bout;
mod fight;
mod hit;
mod horde;
mod log;
mod recording;
mod rules;
mod summary;

pub use bout::Bout;
pub use fight::{Fight, Side};
pub use hit::Hit;
pub use horde::{Army, Horde, LARGEST_HORDE, LIES_FOR_MS};
pub use log::{Entry, Outcome};
pub use recording::{HEADINGS, Input, LONGEST_MS, MOST_INPUTS, Recording, RecordingError};
pub use summary::{Fighter, Line, Summary};

use crate::Grid;

const MAP: [&str; 15] = [
    "###############",
    "####.......####",
    "###.........###",
    "##...........##",
    "#.............#",
    "#...#.....#...#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#...#.....#...#",
    "#.............#",
    "##...........##",
    "###.........###",
    "####.......####",
    "###############",
];

/// Returns the ring's floor: a round room with four pillars.
pub fn grid() -> Grid {
    Grid::from_rows(&MAP)
}
