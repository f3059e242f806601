//! The map of what the party has seen, as pixels. Each thing has a shape of its own, so colour is not the only signal.

use glam::{IVec2, Vec2};
use menagerie_game::Grid;
use menagerie_game::descent::game::Game;
use menagerie_game::descent::world::{Mood, behaviour};
use menagerie_game::descent::zone::Tile;
use monster_definition::BehaviorKind;

/// Monsters are shown within this many metres.
const SENSED: f32 = 14.0;

/// Tiles to each side of the party that it always has room for.
const LEAST_REACH: i32 = 12;

/// Seven rows of seven bits, and a colour.
type Sign = ([u8; 7], [u8; 4]);

const SHRINE: Sign = ([0x1C, 0x1C, 0x7F, 0x7F, 0x7F, 0x1C, 0x1C], [255, 236, 170, 255]);
const CHEST: Sign = ([0, 0x7F, 0x7F, 0x49, 0x7F, 0x7F, 0], [255, 170, 60, 255]);
const STAIR: Sign = ([0x3E, 0x63, 0x41, 0x49, 0x41, 0x63, 0x3E], [130, 220, 255, 255]);
const MONSTER: Sign = ([0, 0x22, 0x36, 0x1C, 0x36, 0x22, 0], [255, 96, 80, 255]);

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

    pub fn draw(&mut self, game: &Game) {
        let (zone, world) = (game.zone(), game.world());
        let (layout, is_seen) = (&zone.layout, |at: &Vec2| world.seen.has(&zone.layout, Grid::tile_at(*at)));
        let (seen, here) =
            (|| layout.grid.tiles().filter(|&it| world.seen.has(layout, it)), Grid::tile_at(world.here()));
        let (first, last) = seen()
            .fold((here - LEAST_REACH, here + LEAST_REACH), |(first, last), it| (first.min(it - 1), last.max(it + 1)));
        (self.first, self.size) = (first, (last - first + 1) * Self::SCALE);
        self.pixels.clear();
        self.pixels.resize(self.size.element_product() as usize * 4, 0);
        for tile in seen() {
            let color = if matches!(layout.tile(tile), Tile::Wall | Tile::Torch) {
                [150, 154, 182, 255]
            } else {
                [48, 51, 72, 255]
            };
            let corner = (tile - first) * Self::SCALE;
            (0..Self::SCALE.pow(2))
                .for_each(|it| self.dot(corner + IVec2::new(it % Self::SCALE, it / Self::SCALE), color));
        }
        let chests = zone.plan.chests.iter().filter(|it| !game.is_open(it)).map(|it| (layout.mark(it.at), CHEST));
        let monsters = world.roamers().iter().filter(|it| it.is_abroad()).filter_map(|it| {
            let (at, monster) = (world.place_of(it.actor), world.arena().definition(it.actor));
            let is_disguised = behaviour(monster) == BehaviorKind::Ambush && it.mood == Mood::Resting;
            if is_disguised { Some((at, CHEST)) } else { (at.distance(world.here()) < SENSED).then_some((at, MONSTER)) }
        });
        let places = layout.shrines.iter().map(|&it| (it, SHRINE)).chain(layout.stair.map(|it| (it, STAIR)));
        for (at, (rows, color)) in places.chain(chests).chain(monsters).filter(|it| is_seen(&it.0)) {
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
