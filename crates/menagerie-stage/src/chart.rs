//! Paints the map of what the party has seen. Each thing has a shape of its own, so colour is not the only signal.

use glam::{IVec2, Vec2};
use menagerie_game::{Grid, Layout, Seen};

/// The map always has room for this many tiles to each side of the party.
const LEAST_REACH: i32 = 12;
/// The width and height of a sign, in pixels.
const SIGN_SIZE: i32 = 7;
const WALL_COLOR: [u8; 4] = [226, 206, 160, 255];
const FLOOR_COLOR: [u8; 4] = [66, 56, 58, 255];

/// A small picture that marks a thing on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    /// The rows of pixels, from the top. In each, the lowest bit is the leftmost pixel.
    rows: [u8; SIGN_SIZE as usize],
    /// The colour of every pixel that is set, as RGBA.
    color: [u8; 4],
}

pub const TRAP: Sign = Sign { rows: [0x08, 0x14, 0x22, 0x41, 0x22, 0x14, 0x08], color: [230, 150, 255, 255] };
/// Marks something on the floor that can be picked up.
pub const FIND: Sign = Sign { rows: [0, 0, 0x1C, 0x1C, 0x1C, 0, 0], color: CHEST.color };
pub const SHRINE: Sign = Sign { rows: [0x1C, 0x1C, 0x7F, 0x7F, 0x7F, 0x1C, 0x1C], color: [255, 236, 170, 255] };
pub const CHEST: Sign = Sign { rows: [0, 0x7F, 0x7F, 0x49, 0x7F, 0x7F, 0], color: [255, 170, 60, 255] };
pub const MONSTER: Sign = Sign { rows: [0, 0x22, 0x36, 0x1C, 0x36, 0x22, 0], color: [255, 96, 80, 255] };
/// Marks another player's hero, and a place that a player has pointed out.
pub const FRIEND: Sign = Sign { rows: [0, 0x1C, 0x3E, 0x3E, 0x3E, 0x1C, 0], color: [120, 255, 170, 255] };
pub const FLAG: Sign = Sign { rows: [0x06, 0x1E, 0x7E, 0x1E, 0x06, 0x02, 0x02], color: [255, 255, 255, 255] };
const STAIR: Sign = Sign { rows: [0x3E, 0x63, 0x41, 0x49, 0x41, 0x63, 0x3E], color: [130, 220, 255, 255] };

/// The map as an image. It is cropped to the tiles that have been seen, and to those around the party.
#[derive(Default)]
pub struct Chart {
    /// Four bytes of RGBA for each pixel, row by row. A tile that has not been seen is transparent.
    pub pixels: Vec<u8>,
    /// The width and height, in pixels.
    pub size: IVec2,
    /// The tile at the top left corner.
    first_tile: IVec2,
}

impl Chart {
    /// The number of pixels across a tile.
    pub const SCALE: i32 = 4;

    /// Says where a point on the ground is in the image, from 0 to 1 across and down.
    pub fn place(&self, point: Vec2) -> Vec2 {
        (point - self.first_tile.as_vec2() + 0.5) * Self::SCALE as f32 / self.size.max(IVec2::ONE).as_vec2()
    }

    /// Paints the whole image again, for a party that is at `here`. The stair and `signs` show only on seen tiles.
    pub fn paint(&mut self, layout: &Layout, seen: &Seen, here: Vec2, signs: &mut dyn Iterator<Item = (Vec2, Sign)>) {
        let seen_tiles = || layout.grid.tiles().filter(|&tile| seen.has(layout, tile));
        self.clear_to_fit(Grid::tile_at(here), seen_tiles());
        let is_seen_wall = |tile: IVec2| layout.tile(tile).is_wall() && seen.has(layout, tile);
        for tile in seen_tiles().filter(|&tile| !layout.tile(tile).is_wall()) {
            self.paint_floor(tile, is_seen_wall);
        }
        let stair = layout.stair.map(|point| (point, STAIR));
        for (point, sign) in stair.into_iter().chain(signs) {
            if seen.has(layout, Grid::tile_at(point)) {
                self.paint_sign(point, sign);
            }
        }
    }

    /// Makes the image blank, and large enough for the party's surroundings and for `tiles` with a border of one tile.
    fn clear_to_fit(&mut self, party_tile: IVec2, tiles: impl Iterator<Item = IVec2>) {
        let mut first = party_tile - LEAST_REACH;
        let mut last = party_tile + LEAST_REACH;
        for tile in tiles {
            first = first.min(tile - 1);
            last = last.max(tile + 1);
        }
        self.first_tile = first;
        self.size = (last - first + 1) * Self::SCALE;
        self.pixels.clear();
        self.pixels.resize(self.size.element_product() as usize * 4, 0);
    }

    /// Paints a tile of floor, with a line along each of its sides that is a wall.
    fn paint_floor(&mut self, tile: IVec2, is_wall: impl Fn(IVec2) -> bool) {
        let corner = (tile - self.first_tile) * Self::SCALE;
        for y in -1..=Self::SCALE {
            for x in -1..=Self::SCALE {
                let pixel = IVec2::new(x, y);
                let owner = tile + pixel.div_euclid(IVec2::splat(Self::SCALE));
                if owner == tile {
                    self.set_pixel(corner + pixel, FLOOR_COLOR);
                } else if is_wall(owner) {
                    self.set_pixel(corner + pixel, WALL_COLOR);
                }
            }
        }
    }

    fn paint_sign(&mut self, point: Vec2, sign: Sign) {
        let corner = (self.place(point) * self.size.as_vec2()).as_ivec2() - SIGN_SIZE / 2;
        for (y, row) in (0..).zip(sign.rows) {
            for x in 0..SIGN_SIZE {
                if (row >> x) & 1 == 1 {
                    self.set_pixel(corner + IVec2::new(x, y), sign.color);
                }
            }
        }
    }

    /// Sets one pixel. A pixel outside the image is ignored.
    fn set_pixel(&mut self, pixel: IVec2, color: [u8; 4]) {
        if pixel.min_element() >= 0 && pixel.cmplt(self.size).all() {
            let start = (pixel.y * self.size.x + pixel.x) as usize * 4;
            self.pixels[start..start + 4].copy_from_slice(&color);
        }
    }
}
