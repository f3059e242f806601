//! The colours and the music of a stretch of dungeon, as a data file gives them.

use monster_definition::Color;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub floor: Color,
    pub wall: Color,
    pub fire: Color,
    /// The colour of the toadstools and of the pools.
    pub growth: Color,
    /// The colour of carpets and banners.
    pub cloth: Color,
    /// The percentage of the floor beside the walls that roots have broken through.
    pub roots: u32,
    /// The colour of the light from above.
    pub sky: Color,
    /// The colour into which the distance fades.
    pub dark: Color,
    /// The music's lowest note, in hertz.
    pub keynote: u32,
    /// The notes that the music may use, in semitones above the keynote.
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
