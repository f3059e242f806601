//! The map of a zone or a floor, read from its picture.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use monster_definition::KeyPath;

use crate::Grid;

/// Tiles across and down.
pub const LARGEST: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Bones,
    Pool,
    Carpet,
    Start,
    Stair,
    // The rest block feet and sight.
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

const SIGNS: [(char, Tile); 15] = [
    ('.', Tile::Floor),
    (',', Tile::Bones),
    ('~', Tile::Pool),
    ('_', Tile::Carpet),
    ('@', Tile::Start),
    ('>', Tile::Stair),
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
            _ => SIGNS.into_iter().find(|it| it.0 == sign).map(|it| it.1),
        }
    }

    pub fn blocks(self) -> bool {
        self as u8 >= Self::Wall as u8
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Torch)
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub grid: Grid,
    /// The tile at the top left, and the number across and down.
    pub first: IVec2,
    pub size: IVec2,
    pub start: Vec2,
    pub stair: Option<Vec2>,
    pub shrines: Vec<Vec2>,
    tiles: Vec<Tile>,
    marks: BTreeMap<char, Vec2>,
}

impl Layout {
    pub(crate) fn new(rows: &[String]) -> Result<Self, (KeyPath, String)> {
        let (key, width) = (KeyPath::root("map"), rows.iter().map(|it| it.chars().count()).max().unwrap_or(0));
        if width.max(rows.len()) > LARGEST {
            return Err((key, format!("a map has at most {LARGEST} tiles across and down")));
        }
        let size = IVec2::new(width as i32, rows.len() as i32);
        let (first, mut tiles, mut marks, mut shrines) = (-size / 2, Vec::new(), BTreeMap::new(), Vec::new());
        for (y, row) in rows.iter().enumerate() {
            for (x, sign) in row.chars().chain(std::iter::repeat(' ')).take(width).enumerate() {
                let fault = |what: &str| (key.index(y), format!("{sign:?}, at tile {}, {what}", x + 1));
                let (tile, at) = (Tile::of(sign), (first + IVec2::new(x as i32, y as i32)).as_vec2());
                tiles.push(tile.ok_or_else(|| fault("is no tile: use a letter, a digit or one of .,~_@>#!|*=%&+"))?);
                shrines.extend((tile == Some(Tile::Shrine)).then_some(at));
                if (sign.is_ascii_alphanumeric() || "@>".contains(sign)) && marks.insert(sign, at).is_some() {
                    return Err(fault("is on the map twice"));
                }
            }
        }
        let start = *marks.get(&'@').ok_or((key, "needs an @, where the party starts".to_owned()))?;
        let grid = Grid::new(size, tiles.iter().map(|it| it.blocks()).collect());
        Ok(Self { grid, first, size, start, stair: marks.get(&'>').copied(), shrines, tiles, marks })
    }

    /// # Panics
    /// On a map that a zone could not have.
    pub fn of_stage(rows: &[String]) -> Self {
        Self::new(rows).expect("the map is in the signs of a zone's")
    }

    /// Beyond the edges, wall.
    pub fn tile(&self, at: IVec2) -> Tile {
        let at = at.saturating_sub(self.first);
        let is_inside = at.min_element() >= 0 && at.cmplt(self.size).all();
        if is_inside { self.tiles[(at.y * self.size.x + at.x) as usize] } else { Tile::Wall }
    }

    pub(crate) fn has_mark(&self, sign: char) -> bool {
        self.marks.contains_key(&sign)
    }

    /// A loaded zone has every mark that its plan names.
    pub fn mark(&self, sign: char) -> Vec2 {
        self.marks.get(&sign).copied().unwrap_or(self.start)
    }
}
