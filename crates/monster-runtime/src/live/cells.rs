//! Defines [`Cells`], a spatial index that finds the actors near a place without looking at the others.

use glam::{IVec2, Vec2};

use super::Team;

/// With no more circles than this, looking at them all is quicker than hashing.
const FEW: usize = 16;
/// A search reaches this many metres further than it is asked to, so that rounding hides nothing.
const MARGIN: f32 = 0.01;
/// Marks the end of a bucket's chain.
const NONE: u32 = u32::MAX;

/// A circle on the ground, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub center: Vec2,
    pub radius: f32,
}

/// Circles that belong to actors, hashed by the square of ground that each one's centre is in.
///
/// A circle cannot be moved or taken out, so a search may find an actor that has left, and may find one twice. It never
/// misses one whose circle it overlaps.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    cells_per_metre: f32,
    /// Its length is a power of two, or 0 while there are few circles.
    buckets: Vec<Bucket>,
    entries: Vec<Entry>,
    /// The greatest radius among the entries.
    widest: f32,
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    /// The index of the last entry that was added to it.
    newest: u32,
    /// The team of all its entries, if they have only one.
    sole_team: Option<Team>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    circle: Circle,
    actor: u32,
    team: Team,
    /// The index of the entry before it in its bucket.
    earlier: u32,
}

impl Cells {
    /// Empties the index, and makes it ready for about `count` circles in cells that are `width` metres across.
    pub fn reset(&mut self, count: usize, width: f32) {
        self.cells_per_metre = width.recip();
        self.widest = 0.0;
        self.entries.clear();
        self.entries.reserve(count.max(FEW));
        self.buckets.clear();
        if count > FEW {
            self.buckets.resize((2 * count).next_power_of_two(), Bucket { newest: NONE, sole_team: None });
        }
    }

    pub fn add(&mut self, actor: usize, team: Team, circle: Circle) {
        let mut earlier = NONE;
        if !self.buckets.is_empty() {
            let index = self.bucket_of(self.cell_of(circle.center));
            let bucket = &mut self.buckets[index];
            earlier = bucket.newest;
            let is_alone = earlier == NONE || bucket.sole_team == Some(team);
            *bucket = Bucket { newest: self.entries.len() as u32, sole_team: is_alone.then_some(team) };
        }
        self.widest = self.widest.max(circle.radius);
        self.entries.push(Entry { circle, actor: actor as u32, team, earlier });
    }

    /// Visits the index of each actor whose circle overlaps `around`, but for those of the `ignored` team.
    pub fn visit(&self, around: Circle, ignored: Option<Team>, mut visit: impl FnMut(usize)) {
        let radius = around.radius + MARGIN + (around.radius + around.center.abs().max_element()) * 1e-6;
        let mut try_entry = |entry: &Entry| {
            let apart = radius + entry.circle.radius;
            if Some(entry.team) != ignored && entry.circle.center.distance_squared(around.center) <= apart * apart {
                visit(entry.actor as usize);
            }
        };
        let first = self.cell_of(around.center - (radius + self.widest));
        let last = self.cell_of(around.center + (radius + self.widest));
        let cell_count = (last.as_vec2() - first.as_vec2() + 1.0).element_product();
        if self.buckets.is_empty() || cell_count > self.entries.len() as f32 {
            return self.entries.iter().for_each(try_entry);
        }
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let bucket = self.buckets[self.bucket_of(IVec2::new(x, y))];
                if ignored.is_some() && bucket.sole_team == ignored {
                    continue;
                }
                let mut next = bucket.newest;
                while let Some(entry) = self.entries.get(next as usize) {
                    try_entry(entry);
                    next = entry.earlier;
                }
            }
        }
    }

    /// Fills `found` with what [`visit`](Self::visit) finds, once each and in the order of spawning.
    pub fn find(&self, around: Circle, ignored: Option<Team>, found: &mut Vec<usize>) {
        found.clear();
        self.visit(around, ignored, |actor| found.push(actor));
        put_in_order(found);
    }

    /// Places that are very far out share the last cell, which keeps the sums on cells from overflowing.
    fn cell_of(&self, point: Vec2) -> IVec2 {
        const FURTHEST: f32 = (1 << 22) as f32;
        // Moving the origin first makes the cast round down on both sides of it.
        ((point * self.cells_per_metre).clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST)) + FURTHEST).as_ivec2()
    }

    /// The cells of a row have buckets side by side, so a search reads few lines of memory.
    fn bucket_of(&self, cell: IVec2) -> usize {
        cell.x.wrapping_add(cell.y.wrapping_mul(40_503)) as usize & (self.buckets.len() - 1)
    }
}

/// Sorts actors' indices into the order of spawning, and drops repeats.
pub(super) fn put_in_order(actors: &mut Vec<usize>) {
    actors.sort_unstable();
    actors.dedup();
}
