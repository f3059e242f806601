//! Chooses where each prop of a dungeon stands, from its tiles and its look.
//!
//! The number in each call of `chance` is only a salt, which keeps one choice about a tile apart from the others.

use std::f32::consts::TAU;

use glam::IVec2;
use menagerie_game::{Grid, Layout, Look, Spot, Tile};

use super::palette::chance;
use super::walls::Style;

/// A room's north wall needs this many tiles in a row for a landmark, with this much floor before them.
const LANDMARK_WALL: i32 = 4;
const LANDMARK_ROOM: i32 = 4;
/// A letter names the landmark of a wall that is within this many metres of it.
const NAMES_WITHIN: f32 = 9.0;
/// The walls' dressing, and the things beyond them, come at most once in this many tiles.
const DRESSING_EVERY: i32 = 3;
const BEYOND_EVERY: i32 = 5;

/// A part, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Furnishing<'a> {
    pub part: &'a str,
    pub spot: Spot,
    pub tile: IVec2,
    /// The way that it faces, in radians about +Y. At 0 it faces +Z.
    pub yaw: f32,
}

/// Gives all the furnishings of a dungeon, whether or not their tiles have been seen.
pub fn furnish<'a>(layout: &Layout, look: &'a Look, style: Style) -> Vec<Furnishing<'a>> {
    let mut furnisher = Furnisher { layout, look, all: Vec::new() };
    let backdrop = look.parts_for(Spot::Backdrop).into_iter();
    furnisher.all.extend(backdrop.map(|part| Furnishing { part, spot: Spot::Backdrop, tile: IVec2::ZERO, yaw: 0.0 }));
    let margin = if style == Style::Stage { 0 } else { BEYOND_EVERY };
    let rows = layout.first.y - margin..layout.first.y + layout.size.y + margin;
    for tile in rows.flat_map(|y| (-margin..layout.size.x + margin).map(move |x| IVec2::new(layout.first.x + x, y))) {
        if layout.tile(tile).is_wall() {
            furnisher.on_wall(tile);
        } else {
            furnisher.on_floor(tile);
        }
    }
    furnisher.all
}

struct Furnisher<'layout, 'look> {
    layout: &'layout Layout,
    look: &'look Look,
    all: Vec<Furnishing<'look>>,
}

impl Furnisher<'_, '_> {
    /// Adds one of the parts for a spot, if the look has any.
    fn add(&mut self, spot: Spot, tile: IVec2, yaw: f32) {
        let parts = self.look.parts_for(spot);
        let chosen = parts.get((chance(tile, 3) * 0.999 * parts.len() as f32) as usize);
        self.all.extend(chosen.map(|&part| Furnishing { part, spot, tile, yaw }));
    }

    fn is_floor(&self, tile: IVec2) -> bool {
        !self.layout.tile(tile).is_wall()
    }

    fn on_floor(&mut self, tile: IVec2) {
        let any_way = chance(tile, 2) * TAU;
        let askew = (chance(tile, 2) - 0.5) * 0.3;
        let is_by_wall = Grid::around(tile, 1).any(|near| !self.is_floor(near));
        match self.layout.tile(tile) {
            Tile::Pillar => self.add(Spot::Pillar, tile, 0.0),
            Tile::Brazier => self.add(Spot::Brazier, tile, askew),
            Tile::Tomb => self.add(Spot::Tomb, tile, askew * 0.5),
            Tile::Urns => self.add(Spot::Urns, tile, askew * 4.0),
            Tile::Growth => self.add(Spot::Growth, tile, any_way),
            Tile::Shrine => self.add(Spot::Shrine, tile, 0.0),
            Tile::Bones => self.add(Spot::Bones, tile, any_way),
            Tile::Floor if chance(tile, 4) < if is_by_wall { 0.2 } else { 0.04 } => {
                self.add(Spot::Litter, tile, any_way)
            }
            _ => {}
        }
    }

    fn on_wall(&mut self, tile: IVec2) {
        let facing =
            [IVec2::Y, IVec2::X, IVec2::NEG_X, IVec2::NEG_Y].into_iter().find(|&way| self.is_floor(tile + way));
        let Some(facing) = facing else { return self.beyond_walls(tile) };
        let yaw = (facing.x as f32).atan2(facing.y as f32);
        let along = facing.perp();
        let is_plain = |side: i32| {
            let beside = tile + along * side;
            self.layout.tile(beside) == Tile::Wall && self.is_floor(beside + facing) && !self.has_landmark(beside)
        };
        // What stands out from a wall would be walked through in a passage that is one tile wide.
        let has_room = self.is_floor(tile + facing * 2);
        if self.is_landmark_site(tile) {
            self.landmark(tile);
        } else if self.has_landmark(tile) {
            // The landmark stands in this tile's place too.
        } else if self.layout.tile(tile) == Tile::Torch {
            self.add(Spot::Torch, tile, yaw);
        } else if has_room && tile.dot(along).rem_euclid(DRESSING_EVERY) == 0 && (-1..=1).all(is_plain) {
            self.add(Spot::Wall, tile, yaw);
        } else if is_plain(0) && chance(tile, 60) * 200.0 < self.look.roots as f32 {
            self.add(Spot::Roots, tile, yaw);
        }
    }

    fn beyond_walls(&mut self, tile: IVec2) {
        let cell = tile.div_euclid(IVec2::splat(BEYOND_EVERY));
        let offset = IVec2::from([80, 81].map(|salt| (chance(cell, salt) * 2.99) as i32));
        let has_floor_within = |reach: i32| Grid::around(tile, reach).any(|near| self.is_floor(near));
        if tile == cell * BEYOND_EVERY + offset && !has_floor_within(2) && has_floor_within(7) {
            self.add(Spot::Beyond, tile, (chance(tile, 2) - 0.5) * 1.6);
        }
    }

    /// Says whether this is the middle of a straight stretch of a room's north wall, with nothing behind it.
    fn is_landmark_site(&self, tile: IVec2) -> bool {
        let is_north_wall = |at: IVec2| {
            matches!(self.layout.tile(at), Tile::Wall | Tile::Torch)
                && self.is_floor(at + IVec2::Y)
                && !self.is_floor(at - IVec2::Y)
        };
        let run = |way: IVec2| (1..).take_while(|&step| is_north_wall(tile + way * step)).count() as i32;
        if !is_north_wall(tile) || !(1..=LANDMARK_ROOM).all(|step| self.is_floor(tile + IVec2::Y * step)) {
            return false;
        }
        let [west, east] = [IVec2::NEG_X, IVec2::X].map(run);
        west + east + 1 >= LANDMARK_WALL && (0..=1).contains(&(east - west))
    }

    fn has_landmark(&self, tile: IVec2) -> bool {
        (-1..=1).any(|side| self.is_landmark_site(tile + IVec2::X * side))
    }

    fn landmark(&mut self, tile: IVec2) {
        let distance = |letter: &String| {
            let mark = self.layout.mark(letter.chars().next().unwrap_or_default());
            // A letter to the north of the wall is in another room.
            if mark.y > tile.y as f32 { mark.distance(tile.as_vec2()) } else { f32::INFINITY }
        };
        let near = self.look.landmarks.iter().filter(|(letter, _)| distance(letter) < NAMES_WITHIN);
        match near.min_by(|(first, _), (second, _)| distance(first).total_cmp(&distance(second))) {
            Some((_, part)) => self.all.push(Furnishing { part: part.as_str(), spot: Spot::Landmark, tile, yaw: 0.0 }),
            None => self.add(Spot::Landmark, tile, 0.0),
        }
    }
}
