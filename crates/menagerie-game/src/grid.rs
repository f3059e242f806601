//! The dungeon grid: tiles of one metre, each floor or wall, with the queries that sight, blows and walking need.

use glam::{IVec2, Vec2};
use monster_runtime::Terrain;
use pathfinding::directed::astar::astar;

/// A wider body is treated as this wide, so that a giant still fits a room.
const WIDEST_RADIUS: f32 = 1.4;
/// A body may cut a corner by this much when it looks for a straight way.
const SLACK: f32 = 0.05;
/// Tiles to each side that are searched for a free one.
const NEARBY: i32 = 5;

/// Tile (x, y) is centred on the world's (x, z). All beyond the edges is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    first: IVec2,
    size: IVec2,
    walls: Vec<bool>,
}

impl Grid {
    /// From a picture in which `#` is wall, with its middle at the origin.
    pub fn from_rows(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let walls = rows.iter().flat_map(|row| (0..width).map(|x| row.as_bytes().get(x).is_none_or(|&it| it == b'#')));
        Self::new(IVec2::new(width as i32, rows.len() as i32), walls.collect())
    }

    /// `walls` goes row by row, and has one entry for each tile.
    pub(crate) fn new(size: IVec2, walls: Vec<bool>) -> Self {
        Self { first: -size / 2, size, walls }
    }

    pub fn tile_at(point: Vec2) -> IVec2 {
        (point + 0.5).floor().as_ivec2()
    }

    pub fn is_wall(&self, tile: IVec2) -> bool {
        self.index(tile).is_none_or(|it| self.walls[it])
    }

    /// `None` beyond the edges.
    fn index(&self, tile: IVec2) -> Option<usize> {
        let at = tile.saturating_sub(self.first);
        (at.min_element() >= 0 && at.cmplt(self.size).all()).then(|| (at.y * self.size.x + at.x) as usize)
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        square(self.first, self.first + self.size - 1)
    }

    /// From each wall that a round body overlaps, the way to the body's centre.
    fn overlaps(&self, center: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        let near =
            square(Self::tile_at(center - radius), Self::tile_at(center + radius)).filter(|&it| self.is_wall(it));
        let away = near.map(move |tile| center - center.clamp(tile.as_vec2() - 0.5, tile.as_vec2() + 0.5));
        away.filter(move |away| away.length() < radius)
    }

    /// The middle of the nearest tile of floor, within a few metres, on which a round body fits and that `will_do`.
    pub fn nearest_floor(&self, to: Vec2, radius: f32, will_do: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let near = Self::around(Self::tile_at(to), NEARBY).map(|it| it.as_vec2());
        let free = near.filter(|&it| self.fits(it, radius.min(WIDEST_RADIUS)) && will_do(it));
        free.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
    }

    /// The square of tiles that reaches this far to each side of one.
    pub fn around(tile: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
        square(tile.saturating_sub(IVec2::splat(reach)), tile.saturating_add(IVec2::splat(reach)))
    }

    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        self.wall_between(from, to).is_none()
    }

    /// Metres on foot; `None` if there is no way.
    pub fn distance(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let path = self.path(from, to, 0.0)?;
        Some(path.windows(2).map(|leg| (IVec2::from(leg[1]) - IVec2::from(leg[0])).as_vec2().length()).sum())
    }

    pub fn fits(&self, center: Vec2, radius: f32) -> bool {
        self.overlaps(center, radius).next().is_none()
    }

    /// The last `radius` of the way need not fit: a narrower body may be standing there.
    fn is_straight_way(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let looks = ((from.distance(to) - radius) * 4.0) as u32;
        let fits = |look: u32| self.fits(from.move_towards(to, look as f32 / 4.0), radius - SLACK);
        self.wall_between(from, to).is_none() && (1..=looks).all(fits)
    }

    /// The tiles from one point to another, for a body of this radius.
    fn path(&self, from: Vec2, to: Vec2, radius: f32) -> Option<Vec<(i32, i32)>> {
        let (start, goal) = (Self::tile_at(from), Self::tile_at(to));
        // The estimate of a way from or to somewhere far off would overflow.
        self.index(start).and(self.index(goal))?;
        // A body too wide to stand on a tile's centre beside a wall can still shoulder past it.
        let cost = |tile: IVec2| if self.fits(tile.as_vec2(), radius) { 1 } else { 3 };
        let next = |&(x, y): &(i32, i32)| {
            let here = IVec2::new(x, y);
            let open =
                move |to: &IVec2| ![*to, here.with_x(to.x), here.with_y(to.y)].iter().any(|&it| self.is_wall(it));
            square(here - 1, here + 1).filter(open).map(move |to| (to.into(), octile(to - here) * cost(to)))
        };
        let found = astar(&start.into(), next, |&it| octile(goal - IVec2::from(it)), |&it| goal == it.into());
        found.map(|(tiles, _)| tiles)
    }
}

fn square(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

/// Tenths of a tile, moving along sides and diagonals.
fn octile(by: IVec2) -> i32 {
    10 * by.abs().max_element() + 4 * by.abs().min_element()
}

impl Terrain for Grid {
    fn wall_between(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let (way, mut tile, mut share) = (to - from, Self::tile_at(from), 0.0);
        while share <= 1.0 {
            if self.is_wall(tile) {
                return Some(share);
            }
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
        // Twice, for the two walls of a corner. The deepest goes first, so that a body slides along a straight wall.
        let pushed = (0..2).fold(to, |at, _| {
            let deepest = self.overlaps(at, radius).min_by(|a, b| a.length().total_cmp(&b.length()));
            deepest.map_or(at, |away| at + away.normalize_or_zero() * radius - away)
        });
        let is_worse = !self.fits(pushed, radius - SLACK) && self.fits(from, radius - SLACK);
        if is_worse || self.wall_between(from, pushed).is_some() { from } else { pushed }
    }

    fn waypoint(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let radius = radius.min(WIDEST_RADIUS);
        if self.is_wall(Self::tile_at(to)) || self.is_straight_way(from, to, radius) {
            return to;
        }
        let Some(path) = self.path(from, to, radius) else { return to };
        let mut points = path.into_iter().skip(1).map(|tile| IVec2::from(tile).as_vec2());
        let first = points.next().unwrap_or(to);
        points.take_while(|&point| self.is_straight_way(from, point, radius)).last().unwrap_or(first)
    }
}
