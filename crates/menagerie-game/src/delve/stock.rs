//! Fills a new floor with foes, traps and finds. It depends on the seed and the depth alone, however a run is played.

use glam::IVec2;

use super::dig::{Room, dig};
use super::{Class, Floor, FloorItem, Foe, Item, Rules, Trap, TrapKind, Ware};
use crate::{Dice, Layout, Tile};

const CRUDE_TRAP_PERCENT: u32 = 50;

struct Stock<'a> {
    rules: &'a Rules,
    depth: u32,
    dice: Dice,
    /// The empty tiles of each room.
    free: Vec<Vec<IVec2>>,
}

impl Floor {
    pub fn generate(rules: &Rules, seed: u32, depth: u32) -> (Self, Layout) {
        let (crowd, mut dice) = (rules.content.crowd(depth), Dice::new(u64::from(depth) << 32 | u64::from(seed)));
        let plan = dig(crowd.rooms.into(), &mut dice);
        let (mut floor, layout) = Self::bare(plan.map, depth);
        let is_free = |at: &IVec2| !layout.tile(*at).blocks() && !matches!(layout.tile(*at), Tile::Start | Tile::Stair);
        let free = |room: &Room| room.tiles().map(|it| it + layout.first).filter(is_free).collect();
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
        let cached = rules.content.caches.iter().filter(|it| it.0 == depth).flat_map(|it| &it.1);
        for id in cached.map(Some).chain((0..crowd.finds).map(|_| None)) {
            let item = match id {
                Some(id) => Some(rules.ware(id).roll(&mut stock.dice)),
                None => stock.find(None),
            };
            floor.lying.extend(item.zip(stock.tile_from(0)).map(|(item, at)| FloorItem { item, at, is_left: false }));
        }
        (floor, layout)
    }
}

impl Stock<'_> {
    fn tile_in(&mut self, room: usize) -> Option<IVec2> {
        let place = self.dice.pick(0..self.free[room].len())?;
        Some(self.free[room].swap_remove(place))
    }

    /// In this room, or any later one.
    fn tile_from(&mut self, first: usize) -> Option<IVec2> {
        let room = self.dice.pick(first..self.free.len())?;
        self.tile_in(room)
    }

    fn find(&mut self, class: Option<Class>) -> Option<Item> {
        let is_offered = |it: &&Ware| it.from <= self.depth && class.is_none_or(|class| it.class == class);
        let wares = self.rules.content.wares.iter().filter(is_offered);
        let ware = self.dice.pick(wares.flat_map(|it| std::iter::repeat_n(it, it.weight as usize)))?;
        Some(ware.roll(&mut self.dice))
    }

    fn foe(&mut self, at: IVec2) -> Option<Foe> {
        let roster = self.rules.roster();
        let later = roster.bands[1..].iter().rfind(|it| it.from <= self.depth && self.dice.percent(it.share));
        let band = later.unwrap_or(&roster.bands[0]);
        let row = self.dice.pick(roster.rows.iter().filter(|it| it.band == band.id))?;
        let suit = self.dice.percent(row.wears).then(|| self.find(Some(Class::Suit))).flatten();
        let hoard = self.dice.percent(row.hoards).then(|| self.find(None)).flatten();
        Some(Foe { suit, hoard, ..Foe::new(row).placed(at) })
    }

    fn trap(&mut self) -> Option<Trap> {
        let (kind, at) = (self.dice.pick(TrapKind::ALL.into_iter())?, self.tile_from(1)?);
        Some(Trap { kind, at, is_crude: self.dice.percent(CRUDE_TRAP_PERCENT), is_known: false, is_sprung: false })
    }
}
