//! How a stretch of dungeon looks and sounds.

use monster_definition::Color;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub floor: Color,
    pub wall: Color,
    pub fire: Color,
    /// Of what grows there, and of its pools.
    pub growth: Color,
    pub cloth: Color,
    /// The percentage of the floor beside its walls that roots have broken through.
    pub roots: u32,
    /// The light from above, and the dark in the distance.
    pub sky: Color,
    pub dark: Color,
    /// The tune's lowest note in hertz, and the semitones above it that it may use.
    pub keynote: u32,
    pub scale: Vec<u32>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            floor: Color([68, 70, 82]),
            wall: Color([82, 82, 96]),
            fire: Color([255, 153, 76]),
            growth: Color([110, 220, 170]),
            cloth: Color([130, 34, 40]),
            roots: 0,
            sky: Color([125, 137, 173]),
            dark: Color([14, 15, 23]),
            keynote: 110,
            scale: vec![0, 2, 3, 5, 7, 8, 10],
        }
    }
}
