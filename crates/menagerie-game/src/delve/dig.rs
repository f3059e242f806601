//! Digs a floor's map, in the signs of a zone's: a room in each cell of a lattice, joined by a tree and a loop or two.

use glam::IVec2;

use crate::Dice;

/// Tiles. A cell's first row and column are left for corridors.
const CELL: IVec2 = IVec2::new(11, 9);
const SMALLEST: IVec2 = IVec2::new(5, 4);

/// Its corners are floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub min: IVec2,
    pub max: IVec2,
}

/// The start's room is first, and the stair's is last.
pub(super) struct Plan {
    pub map: Vec<String>,
    pub rooms: Vec<Room>,
}

struct Site<'a> {
    signs: Vec<Vec<u8>>,
    dice: &'a mut Dice,
}

impl Room {
    pub fn tiles(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }

    fn inset(self) -> Self {
        Self { min: self.min + 1, max: self.max - 1 }
    }

    fn corners(self) -> [IVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max.with_x(self.min.x), self.max]
    }
}

pub(super) fn dig(cells: IVec2, dice: &mut Dice) -> Plan {
    let size = cells * CELL + 1;
    let mut site = Site { signs: vec![vec![b'#'; size.x as usize]; size.y as usize], dice };
    let cells: Vec<IVec2> = Room { min: IVec2::ZERO, max: cells - 1 }.tiles().collect();
    let rooms: Vec<Room> = cells.iter().map(|&it| site.room(it)).collect();
    let pairs = (0..cells.len()).flat_map(|from| (0..cells.len()).map(move |to| (from, to)));
    let mut unused: Vec<(usize, usize)> = pairs.filter(|&(a, b)| cells[a].distance_squared(cells[b]) == 1).collect();
    // Each room, with the number of rooms on the way to it.
    let mut joined = vec![(site.dice.pick(0..cells.len()).unwrap_or(0), 0)];
    for link in 0..cells.len() - 1 + cells.len() / 4 {
        let way_to = |room: usize| joined.iter().find(|it| it.0 == room).map(|it| it.1);
        let is_loop = link >= cells.len() - 1;
        let open = unused.iter().copied().filter(|it| way_to(it.0).is_some() && way_to(it.1).is_some() == is_loop);
        let Some((from, to)) = site.dice.pick(open) else { break };
        let way = way_to(from).unwrap_or(0) + 1;
        joined.extend((!is_loop).then_some((to, way)));
        unused.retain(|&it| it != (from, to) && it != (to, from));
        site.corridor([rooms[from], rooms[to]], cells[from].max(cells[to]) * CELL, cells[from].x != cells[to].x);
    }
    // As the crow flies, so that no loop is a short cut.
    let start = cells[joined[0].0];
    let furthest = joined.iter().enumerate().max_by_key(|it| (cells[it.1.0].manhattan_distance(start), it.1.1));
    let (furthest, last) = (furthest.map_or(0, |it| it.0), joined.len() - 1);
    joined.swap(furthest, last);
    let rooms: Vec<Room> = joined.into_iter().map(|it| rooms[it.0]).collect();
    rooms.iter().for_each(|&it| site.furnish(it));
    for (room, sign) in [(rooms[0], b'@'), (rooms[last], b'>')] {
        site.put(room.min + (room.max - room.min) / 2, sign);
    }
    Plan { map: site.signs.into_iter().map(|row| row.into_iter().map(char::from).collect()).collect(), rooms }
}

impl Site<'_> {
    fn between(&mut self, least: IVec2, most: IVec2) -> IVec2 {
        least + IVec2::from([0, 1].map(|axis| self.dice.roll(0..=(most - least)[axis] as u32) as i32))
    }

    fn sign(&self, at: IVec2) -> u8 {
        self.signs[at.y as usize][at.x as usize]
    }

    fn put(&mut self, at: IVec2, sign: u8) {
        self.signs[at.y as usize][at.x as usize] = sign;
    }

    fn clear(&mut self, from: IVec2, to: IVec2) {
        Room { min: from.min(to), max: from.max(to) }.tiles().for_each(|it| self.put(it, b'.'));
    }

    fn room(&mut self, cell: IVec2) -> Room {
        let size = self.between(SMALLEST, CELL - 3);
        let min = cell * CELL + self.between(IVec2::splat(2), CELL - 1 - size);
        self.clear(min, min + size - 1);
        Room { min, max: min + size - 1 }
    }

    /// It bends on the line between the two cells.
    fn corridor(&mut self, rooms: [Room; 2], line: IVec2, is_across: bool) {
        let [from, to] = rooms.map(|it| self.between(it.inset().min, it.inset().max));
        let bends = [from, to].map(|it| if is_across { it.with_x(line.x) } else { it.with_y(line.y) });
        [from, bends[0], bends[1], to].windows(2).for_each(|leg| self.clear(leg[0], leg[1]));
    }

    /// Nothing that blocks can cut a way: no door is at a corner, and a pillar has floor all round it.
    fn furnish(&mut self, room: Room) {
        let (inner, size) = (room.inset(), room.max - room.min + 1);
        match self.dice.roll(0..=5) {
            0 => inner.tiles().for_each(|it| self.put(it, b'_')),
            1 => {
                let from = self.between(inner.min, inner.max);
                Room { min: from, max: from + 1 }.tiles().for_each(|it| self.put(it, b'~'));
            }
            2 | 3 if size.cmpge(IVec2::new(7, 6)).all() => {
                inner.corners().into_iter().for_each(|it| self.put(it, b'|'));
                return self.hang_torches(room);
            }
            _ => {}
        }
        for corner in room.corners() {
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
