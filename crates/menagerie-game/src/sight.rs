//! Remembers which tiles of a map the player has seen.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Grid, Layout};

/// The tiles that have been seen so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    /// Each row of the map has one bit for each of its tiles. Bit 0 is the leftmost.
    rows: Vec<u128>,
    /// The tile from which the last look was taken.
    last: Option<IVec2>,
}

impl Seen {
    /// The player sees this many metres.
    pub const SIGHT: i32 = 9;

    pub(crate) fn new(layout: &Layout) -> Self {
        Self { rows: vec![0; layout.size.y as usize], last: None }
    }

    /// Says whether this could be a record of that map.
    pub(crate) fn fits(&self, layout: &Layout) -> bool {
        self.rows.len() == layout.size.y as usize
    }

    /// Says whether a tile has been seen.
    pub fn has(&self, layout: &Layout, tile: IVec2) -> bool {
        let offset = tile.saturating_sub(layout.first);
        let Some(row) = self.rows.get(offset.y as usize) else { return false };
        (0..layout.size.x).contains(&offset.x) && (row >> offset.x) & 1 == 1
    }

    /// Returns how many tiles have been seen, so that a view can tell when it has more to draw.
    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// Marks each floor tile that is in sight from a point, with the walls and furniture beside it.
    pub(crate) fn look(&mut self, layout: &Layout, from: Vec2) {
        let here = Grid::tile_at(from);
        if self.last.replace(here) == Some(here) {
            return;
        }
        self.look_past(layout, from, &|_| false);
    }

    /// Looks afresh, on a map where something besides the walls may hide a tile.
    pub(crate) fn look_past(&mut self, layout: &Layout, from: Vec2, is_hidden: &dyn Fn(IVec2) -> bool) {
        let here = Grid::tile_at(from);
        for tile in Grid::around(here, Self::SIGHT) {
            if tile.distance_squared(here) <= Self::SIGHT.pow(2)
                && !layout.grid.is_wall(tile)
                && !self.has_all_around(layout, tile)
                && layout.grid.can_see(from, tile.as_vec2())
                && !is_hidden(tile)
            {
                self.mark_around(layout, tile);
            }
        }
    }

    /// Says whether a tile and those round it, as far as the map goes, have all been seen.
    pub(crate) fn has_all_around(&self, layout: &Layout, tile: IVec2) -> bool {
        let offset = tile.saturating_sub(layout.first).clamp(IVec2::ZERO, layout.size - 1);
        let first = (offset - 1).max(IVec2::ZERO);
        let last = (offset + 1).min(layout.size - 1);
        let columns = ((1 << (last.x - first.x + 1)) - 1) << first.x;
        self.rows[first.y as usize..=last.y as usize].iter().all(|row| row & columns == columns)
    }

    /// Marks the whole map, as if it had been seen from every floor tile.
    pub(crate) fn reveal(&mut self, layout: &Layout) {
        for floor in layout.grid.tiles().filter(|&tile| !layout.grid.is_wall(tile)) {
            self.mark_around(layout, floor);
        }
    }

    fn mark_around(&mut self, layout: &Layout, floor: IVec2) {
        for offset in Grid::around(floor - layout.first, 1) {
            if offset.min_element() >= 0 && offset.cmplt(layout.size).all() {
                self.rows[offset.y as usize] |= 1 << offset.x;
            }
        }
    }
}
