//! Which pieces hang together in a pose. What held in one pose is tried first in the next, so most need no search.

use std::cell::Cell;

use glam::Vec3;

use super::tree::{Bounds, placed};
use super::{Groups, Surface, triangle};

/// Clusters measured in one pose. A body in more pieces than this is as broken as it needs to be.
const MOST_ADRIFT: usize = 8;
/// A piece that has come adrift in this many poses is not looked at again.
const MOST_REPORTS: u8 = 6;
/// A search between two pieces may measure this many pairs for each of their triangles. Only triangles stretched far
/// out of shape need more, and they are judged on what was measured.
const EFFORT: usize = 16;
/// Links remembered for each piece.
const MEMORY: usize = 6;

/// What holds one piece to another: a triangle of each.
#[derive(Clone, Copy)]
struct Link {
    pieces: [usize; 2],
    triangles: [[u32; 3]; 2],
    /// How deep the first lay, if it was buried in the second.
    depth: f32,
}

impl Link {
    /// A buried piece that is no further from the same triangle, and still behind it, cannot have come out.
    fn holds(&self, point: &impl Fn(u32) -> Vec3, widest_gap: f32) -> bool {
        let [own, other] = self.triangles.map(|corners| corners.map(point));
        let gap = triangle::gap(own, other);
        gap < widest_gap || (gap < self.depth + widest_gap / 2.0 && triangle::is_behind(own[0], other))
    }
}

pub struct Linker {
    widest_gap: f32,
    /// By piece: it needs no link, and others may hang on it.
    hovering: Vec<bool>,
    reports: Vec<u8>,
    links: Vec<Link>,
}

impl Linker {
    pub fn new(widest_gap: f32, hovering: Vec<bool>) -> Self {
        Self { widest_gap, reports: vec![0; hovering.len()], hovering, links: Vec::new() }
    }

    /// The largest piece of each cluster that nothing ties to the body, with its gap to the nearest other.
    /// `point` gives a vertex in the pose.
    pub fn adrift(&mut self, surface: &mut Surface, point: impl Fn(u32) -> Vec3) -> Vec<(usize, f32)> {
        let (count, widest_gap) = (surface.pieces.len(), self.widest_gap);
        let mut groups = Groups::new(count);
        // The body is the largest piece that does not hover.
        let body = self.hovering.iter().position(|hovers| !hovers);
        let is_excused = |&piece: &usize| self.hovering[piece] || self.reports[piece] >= MOST_REPORTS;
        (0..count).filter(is_excused).chain(body).for_each(|piece| groups.join(0, piece));
        self.links.drain(..self.links.len().saturating_sub(count * MEMORY));
        for link in self.links.iter().rev() {
            if groups.leader(link.pieces[0]) != groups.leader(link.pieces[1]) && link.holds(&point, widest_gap) {
                groups.join(link.pieces[0], link.pieces[1]);
            }
        }
        if (0..count).all(|piece| groups.leader(piece) == 0) {
            return Vec::new();
        }
        surface.place((0..surface.points.len() as u32).map(point).collect());
        // Small pieces first: each is soon tied to a larger one, which then has less to search.
        for (piece, other) in (1..count).rev().flat_map(|piece| (0..count).map(move |other| (piece, other))) {
            if groups.leader(piece) != 0
                && groups.leader(piece) != groups.leader(other)
                && let Some((_, link)) = nearest(surface, [piece, other], widest_gap, widest_gap / 4.0)
            {
                groups.join(piece, other);
                self.links.push(link);
            }
        }
        let leaders: Vec<usize> = (0..count).map(|piece| groups.leader(piece)).collect();
        // A piece that has shrunk to less than the gap itself has been put out, like an eye in death.
        let is_adrift =
            |&piece: &usize| leaders[piece] == piece && surface.pieces[piece].tree.bounds().size() > widest_gap;
        let gap_of = |leader: usize| {
            let (own, others): (Vec<usize>, Vec<usize>) = (0..count).partition(|&piece| leaders[piece] == leader);
            let pairs = own.iter().flat_map(|&piece| others.iter().map(move |&other| [piece, other]));
            pairs.fold(f32::MAX, |gap, pair| nearest(surface, pair, gap, 0.0).map_or(gap, |it| it.0))
        };
        let found: Vec<_> =
            (1..count).filter(is_adrift).take(MOST_ADRIFT).map(|leader| (leader, gap_of(leader))).collect();
        found.iter().for_each(|&(leader, _)| self.reports[leader] += 1);
        found
    }
}

/// The gap between two pieces, if it is under `within`. The search ends at a gap of `enough`.
fn nearest(surface: &Surface, pieces: [usize; 2], within: f32, enough: f32) -> Option<(f32, Link)> {
    let ([piece, other], points) = (pieces.map(|it| &surface.pieces[it].tree), &surface.points);
    if piece.bounds().gap(other.bounds()) >= within {
        return None;
    }
    let (mut best, tests) = (None::<(f32, Link)>, Cell::new(0));
    for &corners in piece.triangles() {
        let (own, within) = (placed(corners, points), best.map_or(within, |it| it.0));
        if within <= enough || tests.get() > EFFORT * (piece.triangles().len() + other.triangles().len()) {
            break;
        }
        let found = other.nearest((Bounds::around(own), own), within, enough, points, &tests);
        best = found.map(|(gap, theirs)| (gap, Link { pieces, triangles: [corners, theirs], depth: 0.0 })).or(best);
    }
    let buried = || buried(surface, pieces).or_else(|| buried(surface, [pieces[1], pieces[0]])).map(|link| (0.0, link));
    best.filter(|it| it.0 <= enough).or_else(buried).or(best)
}

/// If the first piece lies inside the second.
fn buried(surface: &Surface, pieces: [usize; 2]) -> Option<Link> {
    let ([piece, other], points) = (pieces.map(|it| &surface.pieces[it].tree), &surface.points);
    let corners = piece.triangles()[0];
    let own = Some(placed(corners, points)).filter(|own| other.holds(own[0], points))?;
    let (depth, theirs) = other.nearest((Bounds::around(own), own), f32::MAX, 0.0, points, &Cell::new(0))?;
    Some(Link { pieces, triangles: [corners, theirs], depth })
}
