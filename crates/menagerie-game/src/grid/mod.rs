//! A dungeon's grid of one-metre tiles, each floor or wall, with the queries that sight, blows and walking need.

mod routes;

use glam::{IVec2, Vec2};
use monster_runtime::Terrain;
use pathfinding::directed::astar::astar;
use routes::Routes;

/// A body with a larger radius, in metres, is treated as having this one, so that a giant still fits a room.
const WIDEST_RADIUS: f32 = 1.4;
/// A body may overlap a wall by this many metres when it looks for a straight way.
const SLACK: f32 = 0.05;
/// A search for free floor reaches this many tiles to each side.
const NEARBY: i32 = 5;
/// In a grid of more tiles than this, all who make for one tile share one search. In a smaller one, a search costs less
/// than keeping it.
const LARGE: i32 = 80 * 80;
/// In a large grid, a walker cuts corners only this many tiles ahead.
const LOOKS_AHEAD: usize = 16;

/// Tile (x, y) is centred on the world's (x, z). Everything beyond the edges counts as wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The tile at the top left.
    first: IVec2,
    /// The number of tiles across and down.
    size: IVec2,
    /// Whether each tile is a wall, row by row.
    walls: Vec<bool>,
    /// The steps from each tile to the nearest wall, as a king moves, row by row.
    clearances: Vec<u8>,
    routes: Routes,
}

impl Grid {
    /// No tile that [`nearest_floor`](Self::nearest_floor) gives is as many metres as this from where it was asked for.
    pub const FURTHEST_NEARBY: f32 = 1.5 * (NEARBY + 1) as f32;

    /// Reads a picture in which `#` is wall, and puts its middle at the origin. Short rows are padded with wall.
    pub fn from_rows(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let mut walls = Vec::new();
        for row in rows {
            walls.extend((0..width).map(|x| row.as_bytes().get(x).is_none_or(|&sign| sign == b'#')));
        }
        Self::new(IVec2::new(width as i32, rows.len() as i32), walls)
    }

    /// `walls` goes row by row, and has one entry for each tile.
    pub(crate) fn new(size: IVec2, walls: Vec<bool>) -> Self {
        let mut grid =
            Self { first: -size / 2, size, clearances: vec![u8::MAX; walls.len()], walls, routes: Routes::default() };
        // One pass forward and one back carry the distance from every side.
        for index in (0..grid.walls.len()).chain((0..grid.walls.len()).rev()) {
            let tile = grid.tile_of(index);
            let beside = Self::around(tile, 1).map(|near| grid.clearance(near)).min().unwrap_or(0);
            grid.clearances[index] = if grid.walls[index] { 0 } else { beside.saturating_add(1) };
        }
        grid
    }

    fn clearance(&self, tile: IVec2) -> u8 {
        self.index(tile).map_or(0, |index| self.clearances[index])
    }

    fn tile_of(&self, index: usize) -> IVec2 {
        self.first + IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn is_large(&self) -> bool {
        self.size.element_product() > LARGE
    }

    /// Returns the tile that a point on the ground lies in.
    pub fn tile_at(point: Vec2) -> IVec2 {
        (point + 0.5).floor().as_ivec2()
    }

    pub fn is_wall(&self, tile: IVec2) -> bool {
        self.index(tile).is_none_or(|index| self.walls[index])
    }

    /// Returns a tile's place in `walls`, or `None` beyond the edges.
    fn index(&self, tile: IVec2) -> Option<usize> {
        let offset = tile.saturating_sub(self.first);
        let is_inside = offset.min_element() >= 0 && offset.cmplt(self.size).all();
        is_inside.then(|| (offset.y * self.size.x + offset.x) as usize)
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        square(self.first, self.first + self.size - 1)
    }

    /// For each wall that a round body overlaps, returns the vector from the wall's nearest point to the body's centre.
    fn overlaps(&self, center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        square(Self::tile_at(center - radius), Self::tile_at(center + radius))
            .filter(|&tile| self.is_wall(tile))
            .map(move |wall| center - center.clamp(wall.as_vec2() - 0.5, wall.as_vec2() + 0.5))
            .filter(move |away| away.length() < radius)
    }

    /// Returns the middle of the floor tile nearest `to` on which a round body fits, and which `will_do` accepts.
    /// It looks only a few metres away.
    pub fn nearest_floor(&self, to: Vec2, radius: f32, will_do: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        Self::around(Self::tile_at(to), NEARBY)
            .map(|tile| tile.as_vec2())
            .filter(|&middle| self.fits(middle, radius.min(WIDEST_RADIUS)) && will_do(middle))
            .min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
    }

    /// Returns the square of tiles that reaches `reach` tiles to each side of `tile`, which is among them.
    pub fn around(tile: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
        square(tile.saturating_sub(IVec2::splat(reach)), tile.saturating_add(IVec2::splat(reach)))
    }

    /// Says whether the straight line between two points crosses no wall.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.wall_between(from, to).is_none()
    }

    /// Returns the length in metres of the shortest walk between two points, or `None` if there is no way.
    pub fn distance(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let path = self.path(from, to, 0.0, usize::MAX)?;
        Some(path.windows(2).map(|leg| (leg[1] - leg[0]).as_vec2().length()).sum())
    }

    /// Says whether a round body there would overlap no wall.
    pub fn fits(&self, center: Vec2, radius: f32) -> bool {
        self.overlaps(center, radius).next().is_none()
    }

    /// Says whether a round body can walk straight between two points. It tries the body every quarter of a metre, but
    /// not over the last `radius` of the way, since the goal may be a narrower body that stands beside a wall.
    fn is_straight_way(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let samples = ((from.distance(to) - radius) * 4.0) as u32;
        if self.wall_between(from, to).is_some() {
            return false;
        }
        let mut sample = 1;
        while sample <= samples {
            let point = from.move_towards(to, sample as f32 / 4.0);
            let room = f32::from(self.clearance(Self::tile_at(point))) - 1.0 - radius;
            if room < 0.0 && !self.fits(point, radius - SLACK) {
                return false;
            }
            // The samples within the room that it has here need not be tried.
            sample += 1 + (room * 4.0) as u32;
        }
        true
    }

    /// Returns the tiles of the best way between two points for a body of this radius, with both ends. In a large grid it
    /// stops after `most_steps`.
    fn path(&self, from: Vec2, to: Vec2, radius: f32, most_steps: usize) -> Option<Vec<IVec2>> {
        let start = Self::tile_at(from);
        let goal = Self::tile_at(to);
        // The estimate of the cost would overflow for a point far outside the grid.
        if self.index(start).is_none() || self.index(goal).is_none() {
            return None;
        }
        if self.is_large() {
            return self.routes.path(self, [start, goal], radius, most_steps);
        }
        let neighbours =
            |&here: &IVec2| self.steps_from(here).map(move |next| (next, self.cost_of_step(here, next, radius)));
        let (tiles, _cost) = astar(&start, neighbours, |&tile| octile(goal - tile), |&tile| tile == goal)?;
        Some(tiles)
    }

    /// Returns the tiles that can be stepped to from one, without cutting a wall's corner. That tile is among them.
    fn steps_from(&self, here: IVec2) -> impl Iterator<Item = IVec2> {
        square(here - 1, here + 1).filter(move |&next| {
            let touched = [next, here.with_x(next.x), here.with_y(next.y)];
            !touched.into_iter().any(|tile| self.is_wall(tile))
        })
    }

    /// A body too wide to stand on a tile's centre beside a wall can still shoulder past it, at three times the cost.
    fn cost_of_step(&self, here: IVec2, next: IVec2, radius: f32) -> i32 {
        let has_room = f32::from(self.clearance(next)) - 0.5 >= radius || self.fits(next.as_vec2(), radius);
        octile(next - here) * if has_room { 1 } else { 3 }
    }
}

fn square(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

/// Returns the length of a move made of straight and diagonal steps, in tenths of a tile.
fn octile(by: IVec2) -> i32 {
    10 * by.abs().max_element() + 4 * by.abs().min_element()
}

impl Terrain for Grid {
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let way = to - from;
        let mut tile = Self::tile_at(from);
        // This is the share of the way at which the line enters `tile`.
        let mut share = 0.0;
        while share <= 1.0 {
            if self.is_wall(tile) {
                return Some(share);
            }
            // The line leaves the tile by whichever of its two far sides it reaches first.
            let exits = (tile.as_vec2() + way.signum() * 0.5 - from) / way;
            let exits = Vec2::select(way.cmpeq(Vec2::ZERO), Vec2::INFINITY, exits);
            let axis = usize::from(exits.y < exits.x);
            tile[axis] += way[axis].signum() as i32;
            share = exits[axis];
        }
        None
    }

    fn step(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let radius = radius.min(WIDEST_RADIUS);
        // The body is pushed out twice, for the two walls of a corner. The deepest overlap goes first, so that a body
        // slides along a straight wall.
        let mut pushed = to;
        for _ in 0..2 {
            if let Some(away) = self.overlaps(pushed, radius).min_by(|a, b| a.length().total_cmp(&b.length())) {
                pushed = pushed + away.normalize_or_zero() * radius - away;
            }
        }
        let is_worse = !self.fits(pushed, radius - SLACK) && self.fits(from, radius - SLACK);
        if is_worse || self.wall_between(from, pushed).is_some() { from } else { pushed }
    }

    fn waypoint(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let radius = radius.min(WIDEST_RADIUS);
        if self.is_wall(Self::tile_at(to)) || self.is_straight_way(from, to, radius) {
            return to;
        }
        let Some(path) = self.path(from, to, radius, LOOKS_AHEAD) else { return to };
        let mut points = path.into_iter().skip(1).map(|tile| tile.as_vec2());
        let first = points.next().unwrap_or(to);
        points.take_while(|&point| self.is_straight_way(from, point, radius)).last().unwrap_or(first)
    }
}
