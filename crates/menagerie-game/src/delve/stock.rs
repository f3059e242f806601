//! Fills a new floor of Delve with foes, traps and items. A floor depends on the seed and its depth alone, however the
//! run is played.

use glam::IVec2;

use super::dig::{Room, dig};
use super::{Class, Floor, FloorItem, Foe, Item, Rules, Trap, TrapKind, Ware};
use crate::{Dice, Layout, Tile};

/// This percentage of traps can be noticed from the next tile.
const CRUDE_TRAP_PERCENT: u32 = 50;

/// A floor while it is being filled.
struct Stock<'a> {
    rules: &'a Rules,
    depth: u32,
    dice: Dice,
    /// The empty tiles of each room.
    free: Vec<Vec<IVec2>>,
}

impl Floor {
    /// Digs and fills the floor at a depth. Returns it with the layout of its map.
    pub fn generate(rules: &Rules, seed: u32, depth: u32) -> (Self, Layout) {
        let crowd = rules.content.crowd(depth);
        let mut dice = Dice::new((u64::from(depth) << 32) | u64::from(seed));
        let plan = dig(crowd.rooms.into(), &mut dice);
        let (mut floor, layout) = Self::bare(plan.map, depth);
        let is_free = |at: &IVec2| !layout.tile(*at).blocks() && !matches!(layout.tile(*at), Tile::Start | Tile::Stair);
        let free = |room: &Room| room.tiles().map(|tile| tile + layout.first).filter(is_free).collect();
        let mut stock = Stock { rules, depth, dice, free: plan.rooms.iter().map(free).collect() };
        // The stair is always guarded, and the start never is. No room has two foes until each has one.
        let mut rooms: Vec<usize> = Vec::new();
        for number in 0..crowd.foes {
            if rooms.is_empty() {
                rooms.extend(1..plan.rooms.len());
            }
            let place = if number == 0 { rooms.len() - 1 } else { stock.dice.pick(0..rooms.len()).unwrap_or(0) };
            floor.foes.extend(stock.tile_in(rooms.swap_remove(place)).and_then(|at| stock.foe(at)));
        }
        floor.traps.extend((0..crowd.traps).filter_map(|_| stock.trap()));
        let caches = rules.content.caches.iter().filter(|(cache_depth, _)| *cache_depth == depth);
        for id in caches.flat_map(|(_, ids)| ids) {
            let item = rules.ware(id).roll(&mut stock.dice);
            floor.lying.extend(stock.lay(Some(item)));
        }
        for _ in 0..crowd.finds {
            let item = stock.find(None);
            floor.lying.extend(stock.lay(item));
        }
        (floor, layout)
    }
}

impl Stock<'_> {
    /// Takes an empty tile of a room at random.
    fn tile_in(&mut self, room: usize) -> Option<IVec2> {
        let place = self.dice.pick(0..self.free[room].len())?;
        Some(self.free[room].swap_remove(place))
    }

    /// Takes an empty tile at random, from the room of index `first` or any later one.
    fn tile_from(&mut self, first: usize) -> Option<IVec2> {
        let room = self.dice.pick(first..self.free.len())?;
        self.tile_in(room)
    }

    /// Finds a tile for an item. A tile is taken even for `None`, so that the later rolls do not shift.
    fn lay(&mut self, item: Option<Item>) -> Option<FloorItem> {
        let at = self.tile_from(0)?;
        Some(FloorItem { item: item?, at, is_left: false })
    }

    /// Rolls an item that can be found at this depth, of one class or of any.
    fn find(&mut self, class: Option<Class>) -> Option<Item> {
        let is_offered = |ware: &&Ware| ware.from <= self.depth && class.is_none_or(|class| ware.class == class);
        let wares = self.rules.content.wares.iter().filter(is_offered);
        let ware = self.dice.pick(wares.flat_map(|ware| std::iter::repeat_n(ware, ware.weight as usize)))?;
        Some(ware.roll(&mut self.dice))
    }

    fn foe(&mut self, at: IVec2) -> Option<Foe> {
        let roster = self.rules.roster();
        // From the deepest up, each band that has begun by this depth may claim the foe. The first band takes the rest.
        let deeper = roster.bands[1..].iter().rfind(|band| band.from <= self.depth && self.dice.percent(band.share));
        let band = deeper.unwrap_or(&roster.bands[0]);
        let row = self.dice.pick(roster.rows.iter().filter(|row| row.band == band.id))?;
        let suit = if self.dice.percent(row.wears) { self.find(Some(Class::Suit)) } else { None };
        let hoard = if self.dice.percent(row.hoards) { self.find(None) } else { None };
        Some(Foe { suit, hoard, ..Foe::new(row).placed(at) })
    }

    fn trap(&mut self) -> Option<Trap> {
        let kind = self.dice.pick(TrapKind::ALL.into_iter())?;
        let at = self.tile_from(1)?;
        Some(Trap { kind, at, is_crude: self.dice.percent(CRUDE_TRAP_PERCENT), is_known: false, is_sprung: false })
    }
}
