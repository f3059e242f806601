//! The map of what the party has seen, as pixels. Each thing has a shape of its own, so colour is not the only signal.

use glam::{IVec2, Vec2};
use menagerie_game::{Grid, Layout, Seen};

/// Tiles to each side of the party that it always has room for.
const LEAST_REACH: i32 = 12;

/// Seven rows of seven bits, and a colour.
pub type Sign = ([u8; 7], [u8; 4]);

pub const TRAP: Sign = ([0x08, 0x14, 0x22, 0x41, 0x22, 0x14, 0x08], [230, 150, 255, 255]);
pub const FIND: Sign = ([0, 0, 0x1C, 0x1C, 0x1C, 0, 0], CHEST.1);
pub const SHRINE: Sign = ([0x1C, 0x1C, 0x7F, 0x7F, 0x7F, 0x1C, 0x1C], [255, 236, 170, 255]);
pub const CHEST: Sign = ([0, 0x7F, 0x7F, 0x49, 0x7F, 0x7F, 0], [255, 170, 60, 255]);
const STAIR: Sign = ([0x3E, 0x63, 0x41, 0x49, 0x41, 0x63, 0x3E], [130, 220, 255, 255]);
pub const MONSTER: Sign = ([0, 0x22, 0x36, 0x1C, 0x36, 0x22, 0], [255, 96, 80, 255]);

#[derive(Default)]
pub struct Chart {
    /// RGBA, row by row.
    pub pixels: Vec<u8>,
    pub size: IVec2,
    /// The tile at its top left. It is cut to what has been seen.
    first: IVec2,
}

impl Chart {
    /// Pixels across a tile.
    pub const SCALE: i32 = 4;

    /// Where a point of the zone is, from 0 to 1 across and down.
    pub fn place(&self, point: Vec2) -> Vec2 {
        (point - self.first.as_vec2() + 0.5) * Self::SCALE as f32 / self.size.max(IVec2::ONE).as_vec2()
    }

    /// The stair and `signs` are shown where they have been seen.
    pub fn paint(&mut self, layout: &Layout, known: &Seen, here: Vec2, signs: &mut dyn Iterator<Item = (Vec2, Sign)>) {
        let is_seen = |at: &Vec2| known.has(layout, Grid::tile_at(*at));
        let (seen, here) = (|| layout.grid.tiles().filter(|&it| known.has(layout, it)), Grid::tile_at(here));
        let (first, last) = seen()
            .fold((here - LEAST_REACH, here + LEAST_REACH), |(first, last), it| (first.min(it - 1), last.max(it + 1)));
        (self.first, self.size) = (first, (last - first + 1) * Self::SCALE);
        self.pixels.clear();
        self.pixels.resize(self.size.element_product() as usize * 4, 0);
        for tile in seen() {
            let color = if layout.tile(tile).is_wall() { [150, 154, 182, 255] } else { [48, 51, 72, 255] };
            let corner = (tile - first) * Self::SCALE;
            (0..Self::SCALE.pow(2))
                .for_each(|it| self.dot(corner + IVec2::new(it % Self::SCALE, it / Self::SCALE), color));
        }
        for (at, (rows, color)) in
            layout.stair.map(|it| (it, STAIR)).into_iter().chain(signs).filter(|it| is_seen(&it.0))
        {
            let corner = (self.place(at) * self.size.as_vec2()).as_ivec2() - 3;
            (0..49)
                .filter(|it| rows[*it as usize / 7] >> (it % 7) & 1 == 1)
                .for_each(|it| self.dot(corner + IVec2::new(it % 7, it / 7), color));
        }
    }

    fn dot(&mut self, at: IVec2, color: [u8; 4]) {
        if at.min_element() >= 0 && at.cmplt(self.size).all() {
            self.pixels[(at.y * self.size.x + at.x) as usize * 4..][..4].copy_from_slice(&color);
        }
    }
}
