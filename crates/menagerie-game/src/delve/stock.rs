//! Fills a new floor of Delve with foes, traps, items, doors and a vault. A floor depends on the seed, its depth and the
//! difficulty alone, however the run is played.

use glam::IVec2;

use super::dig::{Room, dig};
use super::{Band, Class, FLOORS, Floor, FloorItem, Foe, Item, Row, Rules, Surface, Trap, TrapKind, Vault, Ware};
use crate::{Dice, Layout, Tile};

/// This percentage of traps can be noticed from the next tile.
const CRUDE_TRAP_PERCENT: u32 = 50;
/// This percentage of doorways have a door.
const DOOR_PERCENT: u32 = 45;
/// This percentage of the floors that have a dead end make it a vault.
const VAULT_PERCENT: u32 = 55;
/// A room's grass or water reaches this many tiles from its middle.
const COVER_REACH: i32 = 2;

/// A floor while it is being filled.
struct Stock<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    floor: Floor,
    difficulty: usize,
    dice: Dice,
    /// The start's room is first, and the stair's is last. A vault is not among them.
    rooms: Vec<Room>,
    /// The empty tiles of each of those rooms.
    free: Vec<Vec<IVec2>>,
}

impl Floor {
    /// Digs and fills the floor at a depth. Returns it with the layout of its map.
    pub fn generate(rules: &Rules, seed: u32, depth: u32, difficulty: usize) -> (Self, Layout) {
        let mut dice = Dice::new((u64::from(depth) << 32) | u64::from(seed));
        let plan = dig(rules.content.crowd(depth).rooms.into(), &mut dice);
        let (floor, layout) = Self::bare(plan.map, depth);
        let placed = |room: &Room| Room { min: room.min + layout.first, max: room.max + layout.first };
        let rooms: Vec<Room> = plan.rooms.iter().map(placed).collect();
        let is_free = |at: &IVec2| !layout.tile(*at).blocks() && !matches!(layout.tile(*at), Tile::Start | Tile::Stair);
        let free = rooms.iter().map(|room| room.tiles().filter(is_free).collect()).collect();
        let mut stock = Stock { rules, layout: &layout, floor, difficulty, dice, rooms, free };
        stock.seal_a_vault();
        stock.cover_the_ground();
        stock.place_foes();
        stock.place_traps_and_finds();
        (stock.floor, layout)
    }
}

impl<'a> Stock<'a> {
    /// May make a vault of a room that has one way in, and neither the start nor the stair.
    fn seal_a_vault(&mut self) -> Option<()> {
        let dead_ends = (1..self.rooms.len() - 1).filter(|&room| self.rooms[room].doorways(self.layout).count() == 1);
        let number = self.dice.pick(dead_ends).filter(|_| self.dice.percent(VAULT_PERCENT))?;
        let kind = self.dice.pick(self.rules.content.vaults.iter())?;
        let room = self.rooms[number];
        let gate = room.doorways(self.layout).next()?;
        for choices in &kind.prizes {
            let ware = self.rules.ware(self.dice.pick(choices.iter())?);
            let item = ware.with_bonus(if ware.has_bonus() { ware.plain_bonus() + kind.bonus } else { 0 });
            let at = self.tile_in(number)?;
            self.floor.lying.push(FloorItem { item, at, is_left: false });
        }
        if kind.is_guarded {
            let bands = &self.rules.roster().bands;
            let band = bands.iter().find(|band| band.from > self.floor.depth).or(bands.last())?;
            let at = self.tile_in(number)?;
            let row = self.row_of(band)?;
            self.floor.foes.push(Foe::new(row).placed(at));
        }
        self.floor.ground.lay(self.layout, gate, Surface::Gate);
        self.floor.vault = Some(Vault { id: kind.id, gate, corners: [room.min, room.max] });
        self.rooms.remove(number);
        self.free.remove(number);
        Some(())
    }

    fn cover_the_ground(&mut self) {
        for room in &self.rooms {
            for doorway in room.doorways(self.layout) {
                if self.dice.percent(DOOR_PERCENT) {
                    self.floor.ground.lay(self.layout, doorway, Surface::Door);
                }
            }
        }
        for &matter in &self.rules.content.region(self.floor.depth).cover {
            let room = self.dice.pick(self.free.iter());
            if let Some(&middle) = room.and_then(|tiles| self.dice.pick(tiles.iter())) {
                self.floor.ground.spill(self.layout, matter, middle, COVER_REACH);
            }
        }
    }

    /// The stair is always guarded, and the start never is. No room has two foes until each has one.
    fn place_foes(&mut self) {
        let content = &self.rules.content;
        let count = content.crowd(self.floor.depth).foes + content.hardship(self.difficulty, |step| step.foes);
        let mut rooms: Vec<usize> = Vec::new();
        for number in 0..count {
            if rooms.is_empty() {
                rooms.extend(1..self.rooms.len());
            }
            let place = if number == 0 { rooms.len() - 1 } else { self.dice.pick(0..rooms.len()).unwrap_or(0) };
            let keepers = self.rules.roster().rows.iter().filter(|row| row.is_keeper);
            let keeper = if number == 0 && self.floor.depth == FLOORS { self.dice.pick(keepers) } else { None };
            if let Some(row) = keeper.or_else(|| self.any_row())
                && let Some(at) = self.tile_in(rooms.swap_remove(place))
            {
                let foe = self.foe(row, at);
                self.floor.foes.push(foe);
            }
        }
    }

    fn place_traps_and_finds(&mut self) {
        let content = &self.rules.content;
        let depth = self.floor.depth;
        for _ in 0..content.crowd(depth).traps {
            let trap = self.trap();
            self.floor.traps.extend(trap);
        }
        let caches = content.caches.iter().filter(|(cache_depth, _)| *cache_depth == depth);
        for id in caches.flat_map(|(_, ids)| ids) {
            let item = self.rules.ware(id).roll(&mut self.dice);
            self.lay(item);
        }
        for _ in content.hardship(self.difficulty, |step| step.fewer_finds)..content.crowd(depth).finds {
            if let Some(item) = self.find(None) {
                self.lay(item);
            }
        }
    }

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

    fn lay(&mut self, item: Item) {
        if let Some(at) = self.tile_from(0) {
            self.floor.lying.push(FloorItem { item, at, is_left: false });
        }
    }

    /// Rolls an item that can be found at this depth, of one class or of any.
    fn find(&mut self, class: Option<Class>) -> Option<Item> {
        let depth = self.floor.depth;
        let is_offered = |ware: &&Ware| ware.from <= depth && class.is_none_or(|class| ware.class == class);
        let wares = self.rules.content.wares.iter().filter(is_offered);
        let ware = self.dice.pick(wares.flat_map(|ware| std::iter::repeat_n(ware, ware.weight as usize)))?;
        Some(ware.roll(&mut self.dice))
    }

    /// From the deepest up, each band that has begun by this depth may claim the foe. The first band takes the rest.
    fn any_row(&mut self) -> Option<&'a Row> {
        let bands = &self.rules.roster().bands;
        let depth = self.floor.depth + self.rules.content.hardship(self.difficulty, |step| step.sooner);
        let deeper = bands[1..].iter().rfind(|band| band.from <= depth && self.dice.percent(band.share));
        self.row_of(deeper.unwrap_or(&bands[0]))
    }

    fn row_of(&mut self, band: &Band) -> Option<&'a Row> {
        self.dice.pick(self.rules.roster().rows.iter().filter(|row| row.band == band.id && !row.is_keeper))
    }

    fn foe(&mut self, row: &Row, at: IVec2) -> Foe {
        let suit = if self.dice.percent(row.wears) { self.find(Some(Class::Suit)) } else { None };
        let hoard = if self.dice.percent(row.hoards) { self.find(None) } else { None };
        Foe { suit, hoard, ..Foe::new(row).placed(at) }
    }

    fn trap(&mut self) -> Option<Trap> {
        let kind = self.dice.pick(TrapKind::ALL.into_iter())?;
        let at = self.tile_from(1)?;
        Some(Trap { kind, at, is_crude: self.dice.percent(CRUDE_TRAP_PERCENT), is_known: false, is_sprung: false })
    }
}
