//! Generates the map of a Delve floor as rows of text that [`Layout`](crate::Layout) reads. Each cell of a lattice gets
//! a room, and corridors join the rooms in a tree with a loop or two.

use glam::IVec2;

use crate::{Dice, Layout};

/// The size of a cell of the lattice, in tiles. Its first row and column are left for corridors.
const CELL: IVec2 = IVec2::new(11, 9);
/// The size of the smallest room, in tiles.
const SMALLEST: IVec2 = IVec2::new(5, 4);

/// A rectangle of floor, from the tile `min` to the tile `max`, with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub min: IVec2,
    pub max: IVec2,
}

/// A new map, and the rooms in it.
pub(super) struct DugFloor {
    pub map: Vec<String>,
    /// The start's room is first, and the stair's is last.
    pub rooms: Vec<Room>,
}

/// A map while it is being dug.
struct Site<'a> {
    /// The character of each tile, row by row.
    signs: Vec<Vec<u8>>,
    dice: &'a mut Dice,
}

/// A room that corridors have reached.
#[derive(Clone, Copy)]
struct Reached {
    /// The index of its cell.
    cell: usize,
    /// How many corridors lie between it and the first room.
    hops: u32,
}

impl Room {
    pub fn tiles(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }

    /// Returns the tiles just outside it, at which corridors come in.
    pub fn doorways(self, layout: &Layout) -> impl Iterator<Item = IVec2> {
        let inside = move |tile: IVec2| tile.cmpge(self.min).all() && tile.cmple(self.max).all();
        Self { min: self.min - 1, max: self.max + 1 }
            .tiles()
            .filter(move |&tile| !inside(tile) && !layout.grid.is_wall(tile))
    }

    /// Returns the room without its outermost tiles.
    fn inset(self) -> Self {
        Self { min: self.min + 1, max: self.max - 1 }
    }

    fn corners(self) -> [IVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max.with_x(self.min.x), self.max]
    }
}

/// Digs a map that is `lattice` rooms across and down.
pub(super) fn dig(lattice: IVec2, dice: &mut Dice) -> DugFloor {
    let size = lattice * CELL + 1;
    let mut site = Site { signs: vec![vec![b'#'; size.x as usize]; size.y as usize], dice };
    let cells: Vec<IVec2> = Room { min: IVec2::ZERO, max: lattice - 1 }.tiles().collect();
    let rooms: Vec<Room> = cells.iter().map(|&cell| site.room(cell)).collect();
    let mut reached = site.join(&cells, &rooms);

    // The stair is in the room furthest from the start as the crow flies, so that no loop is a short cut.
    let start = cells[reached[0].cell];
    let remoteness = |&index: &usize| (cells[reached[index].cell].manhattan_distance(start), reached[index].hops);
    let furthest = (0..reached.len()).max_by_key(remoteness).unwrap_or(0);
    let last = reached.len() - 1;
    reached.swap(furthest, last);

    let rooms: Vec<Room> = reached.iter().map(|room| rooms[room.cell]).collect();
    for &room in &rooms {
        site.furnish(room);
    }
    for (room, sign) in [(rooms[0], b'@'), (rooms[last], b'>')] {
        site.put(room.min + (room.max - room.min) / 2, sign);
    }
    DugFloor { map: site.signs.into_iter().map(|row| row.into_iter().map(char::from).collect()).collect(), rooms }
}

impl Site<'_> {
    /// Digs corridors between neighbouring cells: first a tree from a random room, and then a loop for every four
    /// rooms. Returns the rooms in the order in which the tree reached them.
    fn join(&mut self, cells: &[IVec2], rooms: &[Room]) -> Vec<Reached> {
        let mut undug: Vec<(usize, usize)> = (0..cells.len())
            .flat_map(|from| (0..cells.len()).map(move |to| (from, to)))
            .filter(|&(from, to)| cells[from].distance_squared(cells[to]) == 1)
            .collect();
        let mut reached = vec![Reached { cell: self.dice.pick(0..cells.len()).unwrap_or(0), hops: 0 }];
        let branches = cells.len() - 1;
        for number in 0..branches + cells.len() / 4 {
            let is_loop = number >= branches;
            let hops_to = |cell: usize| reached.iter().find(|room| room.cell == cell).map(|room| room.hops);
            let fits = |&(from, to): &(usize, usize)| hops_to(from).is_some() && hops_to(to).is_some() == is_loop;
            let Some((from, to)) = self.dice.pick(undug.iter().copied().filter(fits)) else { break };
            if !is_loop {
                let hops = hops_to(from).unwrap_or(0) + 1;
                reached.push(Reached { cell: to, hops });
            }
            undug.retain(|&pair| pair != (from, to) && pair != (to, from));
            let is_across = cells[from].x != cells[to].x;
            self.corridor([rooms[from], rooms[to]], cells[from].max(cells[to]) * CELL, is_across);
        }
        reached
    }

    /// Returns a random point of the rectangle that has these two corners.
    fn between(&mut self, least: IVec2, most: IVec2) -> IVec2 {
        let span = most - least;
        let x = self.dice.roll(0..=span.x as u32) as i32;
        let y = self.dice.roll(0..=span.y as u32) as i32;
        least + IVec2::new(x, y)
    }

    fn sign(&self, at: IVec2) -> u8 {
        self.signs[at.y as usize][at.x as usize]
    }

    fn put(&mut self, at: IVec2, sign: u8) {
        self.signs[at.y as usize][at.x as usize] = sign;
    }

    /// Turns the rectangle that has these two corners into floor.
    fn clear(&mut self, from: IVec2, to: IVec2) {
        self.fill(Room { min: from.min(to), max: from.max(to) }.tiles(), b'.');
    }

    fn fill(&mut self, tiles: impl IntoIterator<Item = IVec2>, sign: u8) {
        for tile in tiles {
            self.put(tile, sign);
        }
    }

    /// Digs a room of a random size at a random place in a cell.
    fn room(&mut self, cell: IVec2) -> Room {
        let size = self.between(SMALLEST, CELL - 3);
        let min = cell * CELL + self.between(IVec2::splat(2), CELL - 1 - size);
        self.clear(min, min + size - 1);
        Room { min, max: min + size - 1 }
    }

    /// Joins two rooms by a corridor that bends twice, on the border between their cells. That border is the column of
    /// `border` if the rooms are side by side, and otherwise its row.
    fn corridor(&mut self, rooms: [Room; 2], border: IVec2, is_across: bool) {
        let [from, to] = rooms.map(|room| self.between(room.inset().min, room.inset().max));
        let bend = |end: IVec2| if is_across { end.with_x(border.x) } else { end.with_y(border.y) };
        self.clear(from, bend(from));
        self.clear(bend(from), bend(to));
        self.clear(bend(to), to);
    }

    /// May give a room a carpet, a pool or pillars, and things in its corners. Nothing that blocks can cut a way, since
    /// no door is at a corner and a pillar has floor all round it.
    fn furnish(&mut self, room: Room) {
        let inner = room.inset();
        let size = room.max - room.min + 1;
        match self.dice.roll(0..=5) {
            0 => self.fill(inner.tiles(), b'_'),
            1 => {
                let corner = self.between(room.min, inner.min);
                let across = self.between(IVec2::new(2, 1), size - 2);
                self.fill(Room { min: corner, max: corner + across }.tiles(), b'~');
            }
            2 | 3 if size.cmpge(IVec2::new(7, 6)).all() => {
                self.fill(inner.corners(), b'|');
                self.hang_torches(room);
                return;
            }
            _ => {}
        }
        for corner in room.corners() {
            // These are a brazier, urns, toadstools, a tomb, bare floor and bones, each as often as it is written.
            let sign = b"*%&=%...,,"[self.dice.roll(0..=9) as usize];
            self.put(corner, sign);
        }
        self.hang_torches(room);
    }

    fn hang_torches(&mut self, room: Room) {
        for x in [room.min.x + 1, room.max.x - 1] {
            let wall = IVec2::new(x, room.min.y - 1);
            if self.sign(wall) == b'#' {
                self.put(wall, b'!');
            }
        }
    }
}
