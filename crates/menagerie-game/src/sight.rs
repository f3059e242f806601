//! The tiles that the party has seen, for the map.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Grid, Layout};

/// A bit for each tile of each row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    rows: Vec<u128>,
    last: Option<IVec2>,
}

impl Seen {
    /// Metres.
    pub const SIGHT: i32 = 9;
    pub(crate) fn new(layout: &Layout) -> Self {
        Self { rows: vec![0; layout.size.y as usize], last: None }
    }

    pub(crate) fn fits(&self, layout: &Layout) -> bool {
        self.rows.len() == layout.size.y as usize
    }

    pub fn has(&self, layout: &Layout, tile: IVec2) -> bool {
        let at = tile.saturating_sub(layout.first);
        (0..layout.size.x).contains(&at.x) && self.rows.get(at.y as usize).is_some_and(|row| row >> at.x & 1 == 1)
    }

    /// It grows whenever there is more to draw.
    pub fn count(&self) -> u32 {
        self.rows.iter().map(|it| it.count_ones()).sum()
    }

    /// Each tile of floor in sight is seen with those around it, and so walls and furniture are.
    pub(crate) fn look(&mut self, layout: &Layout, from: Vec2) {
        let here = Grid::tile_at(from);
        if self.last.replace(here) == Some(here) {
            return;
        }
        let near = Grid::around(here, Self::SIGHT).filter(|it| it.distance_squared(here) <= Self::SIGHT.pow(2));
        near.filter(|it| layout.grid.can_see(from, it.as_vec2())).for_each(|it| self.mark(layout, it));
    }

    /// As if from everywhere.
    pub(crate) fn reveal(&mut self, layout: &Layout) {
        layout.grid.tiles().filter(|&it| !layout.grid.is_wall(it)).for_each(|it| self.mark(layout, it));
    }

    fn mark(&mut self, layout: &Layout, floor: IVec2) {
        for at in
            Grid::around(floor - layout.first, 1).filter(|it| it.min_element() >= 0 && it.cmplt(layout.size).all())
        {
            self.rows[at.y as usize] |= 1 << at.x;
        }
    }
}
