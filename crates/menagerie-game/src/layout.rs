//! Reads a dungeon map from rows of text, in which each character is one tile.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use monster_definition::KeyPath;

use crate::Grid;

/// A map has at most this many tiles across and down.
const LARGEST: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Bones,
    Pool,
    Carpet,
    Start,
    Stair,
    /// It is drawn as wall, and stops nothing.
    FalseWall,
    // This tile and all those after it block feet and sight.
    Wall,
    Torch,
    Pillar,
    Brazier,
    Tomb,
    Urns,
    Growth,
    Shrine,
    Chest,
}

/// The character of each tile. Letters and digits are marks, and are not in this table.
const SIGNS: [(char, Tile); 16] = [
    ('.', Tile::Floor),
    (',', Tile::Bones),
    ('~', Tile::Pool),
    ('_', Tile::Carpet),
    ('@', Tile::Start),
    ('>', Tile::Stair),
    ('?', Tile::FalseWall),
    ('#', Tile::Wall),
    (' ', Tile::Wall),
    ('!', Tile::Torch),
    ('|', Tile::Pillar),
    ('*', Tile::Brazier),
    ('=', Tile::Tomb),
    ('%', Tile::Urns),
    ('&', Tile::Growth),
    ('+', Tile::Shrine),
];

impl Tile {
    fn of(sign: char) -> Option<Self> {
        match sign {
            'A'..='Z' => Some(Self::Chest),
            'a'..='z' | '0'..='9' => Some(Self::Floor),
            _ => SIGNS.into_iter().find(|&(known, _)| known == sign).map(|(_, tile)| tile),
        }
    }

    /// Says whether the tile stops feet and sight, as walls and furniture do.
    pub fn blocks(self) -> bool {
        self as u8 >= Self::Wall as u8
    }

    /// Says whether the tile is drawn as wall, rather than as floor with something on it.
    pub fn is_wall(self) -> bool {
        matches!(self, Self::FalseWall | Self::Wall | Self::Torch)
    }
}

/// A map that has been read. Positions are in metres on the ground, with the map's middle at the origin.
#[derive(Clone, Debug)]
pub struct Layout {
    pub grid: Grid,
    /// The tile at the top left.
    pub first: IVec2,
    /// The number of tiles across and down.
    pub size: IVec2,
    /// The place of the `@`.
    pub start: Vec2,
    /// The place of the `>`, if there is one.
    pub stair: Option<Vec2>,
    /// The place of each `+`, in reading order.
    pub shrines: Vec<Vec2>,
    /// Every tile, row by row.
    tiles: Vec<Tile>,
    /// The place of each character that may appear only once: a letter, a digit, `@` or `>`.
    marks: BTreeMap<char, Vec2>,
}

/// Why a map was refused.
#[derive(Debug)]
pub(crate) struct MapFault {
    /// The key at fault, which begins with `map`.
    pub key: KeyPath,
    pub message: String,
}

impl Layout {
    /// Reads a map. Short rows are padded with wall.
    pub(crate) fn new(rows: &[String]) -> Result<Self, MapFault> {
        let key = KeyPath::root("map");
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if width.max(rows.len()) > LARGEST {
            return Err(MapFault { key, message: format!("a map has at most {LARGEST} tiles across and down") });
        }
        let size = IVec2::new(width as i32, rows.len() as i32);
        let first = -size / 2;
        let mut tiles = Vec::new();
        let mut marks = BTreeMap::new();
        let mut shrines = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            for (x, sign) in row.chars().chain(std::iter::repeat(' ')).take(width).enumerate() {
                let fault = |what: &str| MapFault {
                    key: key.index(y),
                    message: format!("{sign:?}, at tile {}, {what}", x + 1),
                };
                let Some(tile) = Tile::of(sign) else {
                    return Err(fault("is no tile: use a letter, a digit or one of .,~_@>?#!|*=%&+"));
                };
                tiles.push(tile);
                let at = (first + IVec2::new(x as i32, y as i32)).as_vec2();
                if tile == Tile::Shrine {
                    shrines.push(at);
                }
                let is_mark = sign.is_ascii_alphanumeric() || "@>".contains(sign);
                if is_mark && marks.insert(sign, at).is_some() {
                    return Err(fault("is on the map twice"));
                }
            }
        }
        let Some(&start) = marks.get(&'@') else {
            return Err(MapFault { key, message: "needs an @, where the party starts".to_owned() });
        };
        let grid = Grid::new(size, tiles.iter().map(|tile| tile.blocks()).collect());
        Ok(Self { grid, first, size, start, stair: marks.get(&'>').copied(), shrines, tiles, marks })
    }

    /// Reads a map that is known to be sound, such as a generated or a bundled one.
    ///
    /// # Panics
    /// Panics if the map is too large, has an unknown character or a repeated mark, or has no `@`.
    pub fn of_stage(rows: &[String]) -> Self {
        Self::new(rows).expect("the map is in the signs of a zone's")
    }

    /// Returns the tile at a place. Everything beyond the edges is wall.
    pub fn tile(&self, at: IVec2) -> Tile {
        let at = at.saturating_sub(self.first);
        let is_inside = at.min_element() >= 0 && at.cmplt(self.size).all();
        if is_inside { self.tiles[(at.y * self.size.x + at.x) as usize] } else { Tile::Wall }
    }

    pub(crate) fn has_mark(&self, sign: char) -> bool {
        self.marks.contains_key(&sign)
    }

    /// Returns the place of a letter or a digit, or the start if the map lacks it.
    pub fn mark(&self, sign: char) -> Vec2 {
        self.marks.get(&sign).copied().unwrap_or(self.start)
    }
}
