//! A zone's map as rows of signs, which grows to hold whatever is painted beyond its edges.

use glam::IVec2;
use monster_definition::KeyPath;

use crate::Refusal;
use crate::document::Document;

const WALL: char = '#';
const FLOOR: char = '.';
/// No tile is painted further than this from the top left, since no map may be so large.
const FURTHEST: i32 = 256;

pub struct Map {
    rows: Vec<Vec<char>>,
    /// Where the top left of the map as it was read now is.
    shift: IVec2,
}

impl Map {
    pub fn read(document: &Document) -> Self {
        let rows =
            document.items(&KeyPath::root("map")).iter().map(|row| row.as_str().unwrap_or_default().chars().collect());
        Self { rows: rows.collect(), shift: IVec2::ZERO }
    }

    /// A tile is a column and a row of the map as it was read.
    pub fn get(&self, tile: IVec2) -> char {
        let row = usize::try_from(tile.y + self.shift.y).ok().and_then(|y| self.rows.get(y));
        row.zip(usize::try_from(tile.x + self.shift.x).ok()).and_then(|(row, x)| row.get(x).copied()).unwrap_or(WALL)
    }

    pub fn put(&mut self, tile: IVec2, sign: char) {
        if self.get(tile) == sign || tile.abs().max_element() > FURTHEST {
            return;
        }
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let growth = (-(tile + self.shift)).max(IVec2::ZERO);
        self.rows.splice(..0, vec![vec![WALL; width]; growth.y as usize]);
        for row in &mut self.rows {
            row.splice(..0, vec![WALL; growth.x as usize]);
        }
        self.shift += growth;
        let [x, y] = (tile + self.shift).to_array().map(|index| index as usize);
        let width = width + growth.x as usize;
        self.rows.resize(self.rows.len().max(y + 1), vec![WALL; width]);
        // A map that grows wider stays a rectangle.
        for (number, row) in self.rows.iter_mut().enumerate() {
            if number == y || x >= width {
                row.resize(row.len().max(x + 1), WALL);
            }
        }
        self.rows[y][x] = sign;
    }

    pub fn has(&self, sign: char) -> bool {
        self.rows.iter().any(|row| row.contains(&sign))
    }

    /// Turns the tile that has a mark into floor.
    pub fn erase(&mut self, sign: char) {
        for tile in self.rows.iter_mut().flatten().filter(|tile| **tile == sign) {
            *tile = FLOOR;
        }
    }

    /// Writes the rows that have changed.
    pub fn write(&self, document: &mut Document) -> Result<(), Refusal> {
        let map = KeyPath::root("map");
        for (number, row) in self.rows.iter().enumerate() {
            let text = row.iter().collect::<String>().into();
            if number < self.shift.y as usize || number >= document.items(&map).len() {
                document.insert(&map, number, text)?;
            } else {
                document.set(&map.index(number), text)?;
            }
        }
        Ok(())
    }
}

/// Says whether a sign stands for an encounter, a spawn, a chest or the start, which painting leaves alone.
pub fn is_mark(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || sign == '@'
}
