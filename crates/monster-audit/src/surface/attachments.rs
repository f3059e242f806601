//! Finds the pieces of a mesh that have come away from the body, in one pose after another.
//!
//! The triangles that held two pieces together in one pose are tried first in the next, so most poses need no search.

use glam::Vec3;

use super::tree::{Nearest, Search, Tree, triangle_at};
use super::{DisjointSets, Surface, triangle};

/// At most this many detached clusters are measured in one pose.
const MOST_DETACHED: usize = 8;
/// A piece that was detached in this many poses is not looked at again.
const MOST_REPORTS: u8 = 6;
/// A search between two pieces may measure this many pairs for each of their triangles. Only triangles stretched far
/// out of shape need more, and they are judged on what was measured.
const PAIRS_PER_TRIANGLE: usize = 16;
/// This many links are remembered for each piece.
const LINKS_PER_PIECE: usize = 6;
/// The piece that leads the set of all that is attached. A set's leader is its lowest member.
const ATTACHED: usize = 0;

pub struct AttachmentTracker {
    /// The widest gap, in metres, that still counts as touching.
    widest_gap: f32,
    /// For each piece, whether it floats on purpose. Such a piece needs no link, and others may hang on it.
    hovering: Vec<bool>,
    /// For each piece, the number of poses in which it was reported.
    reports: Vec<u8>,
    /// The links found in earlier poses, oldest first.
    links: Vec<Link>,
}

/// The links that one tracker found, for another on the same mesh to try first.
#[derive(Default)]
pub struct Links(Vec<Link>);

/// A cluster of pieces that nothing ties to the body.
pub struct Detached {
    /// The index of its largest piece.
    pub piece: usize,
    /// The metres from the cluster to the nearest piece outside it.
    pub gap: f32,
}

/// What holds one piece to another: a triangle of each.
#[derive(Clone, Copy)]
struct Link {
    pieces: [usize; 2],
    triangles: [[u32; 3]; 2],
    /// The metres between the pieces when the link was found. It is 0 if the first was buried in the second.
    gap: f32,
    /// The metres by which the first piece was buried in the second, or 0 if it was not.
    depth: f32,
}

/// Finds the pieces that are near a piece in one pose. Each stands in its tree as the diagonal of its bounds.
struct Neighbours(Tree);

impl Neighbours {
    fn new(surface: &Surface) -> Self {
        let corners: Vec<Vec3> = surface.pieces.iter().flat_map(|piece| piece.tree.bounds().corners()).collect();
        let diagonals = (0..surface.pieces.len() as u32).map(|piece| [2 * piece, 2 * piece + 1, 2 * piece + 1]);
        Self(Tree::new(diagonals.collect(), &corners))
    }

    /// Returns in order every piece whose bounds are within so many metres of this one's, and a few more.
    fn near(&self, surface: &Surface, piece: usize, within: f32) -> Vec<usize> {
        let mut near = Vec::new();
        self.0.visit_near(surface.pieces[piece].tree.bounds(), within, |[corner, ..]| near.push(corner as usize / 2));
        near.sort_unstable();
        near
    }
}

impl AttachmentTracker {
    pub fn new(widest_gap: f32, hovering: Vec<bool>, Links(links): Links) -> Self {
        Self { widest_gap, reports: vec![0; hovering.len()], hovering, links }
    }

    pub fn into_links(self) -> Links {
        Links(self.links)
    }

    /// Returns the detached clusters in a pose. `position` gives each vertex's place in that pose.
    pub fn detached(&mut self, surface: &mut Surface, position: impl Fn(u32) -> Vec3) -> Vec<Detached> {
        let count = surface.pieces.len();
        let mut clusters = self.clusters_from_memory(&position);
        if (0..count).all(|piece| clusters.leader(piece) == ATTACHED) {
            return Vec::new();
        }
        surface.set_points((0..surface.points.len() as u32).map(position).collect());
        let neighbours = Neighbours::new(surface);
        self.search_for_links(surface, &neighbours, &mut clusters);
        let leaders: Vec<usize> = (0..count).map(|piece| clusters.leader(piece)).collect();
        // A piece that has shrunk to less than the gap itself has been put out, like an eye in death.
        let is_visible = |piece: usize| surface.pieces[piece].tree.bounds().diagonal() > self.widest_gap;
        let mut detached = Vec::new();
        for piece in (1..count).filter(|&piece| leaders[piece] == piece && is_visible(piece)).take(MOST_DETACHED) {
            detached.push(Detached { piece, gap: gap_around_cluster(surface, &neighbours, &leaders, piece) });
            self.reports[piece] += 1;
        }
        detached
    }

    /// Joins the pieces that need no link, and those whose remembered links still hold.
    fn clusters_from_memory(&mut self, position: &impl Fn(u32) -> Vec3) -> DisjointSets {
        let count = self.hovering.len();
        let mut clusters = DisjointSets::new(count);
        // The body is the largest piece that does not hover.
        let body = self.hovering.iter().position(|hovers| !hovers);
        for piece in 0..count {
            if Some(piece) == body || self.hovering[piece] || self.reports[piece] >= MOST_REPORTS {
                clusters.join(ATTACHED, piece);
            }
        }
        self.links.drain(..self.links.len().saturating_sub(count * LINKS_PER_PIECE));
        for link in self.links.iter().rev() {
            let [piece, other] = link.pieces;
            if clusters.leader(piece) != clusters.leader(other) && link.holds(position, self.widest_gap) {
                clusters.join(piece, other);
            }
        }
        clusters
    }

    fn search_for_links(&mut self, surface: &Surface, neighbours: &Neighbours, clusters: &mut DisjointSets) {
        let count = surface.pieces.len();
        let search = Search { within: self.widest_gap, close_enough: self.widest_gap / 4.0 };
        // Small pieces go first. Each is soon tied to a larger one, which then has less to search.
        for piece in (1..count).rev() {
            if clusters.leader(piece) == ATTACHED {
                continue;
            }
            for other in neighbours.near(surface, piece, search.within) {
                if clusters.leader(piece) != ATTACHED
                    && clusters.leader(piece) != clusters.leader(other)
                    && let Some(link) = shortest_link(surface, [piece, other], search)
                {
                    clusters.join(piece, other);
                    self.links.push(link);
                }
            }
        }
    }
}

impl Link {
    /// Returns whether the link's two triangles still tie their pieces together in a new pose.
    fn holds(&self, position: &impl Fn(u32) -> Vec3, widest_gap: f32) -> bool {
        let [own, other] = self.triangles.map(|corners| corners.map(position));
        let gap = triangle::gap(own, other);
        // A buried piece that is no further from the same triangle, and still behind it, cannot have come out.
        gap < widest_gap || (gap < self.depth + widest_gap / 2.0 && triangle::is_behind(own[0], other))
    }
}

/// Returns the metres from the cluster that `leader` leads to the nearest piece outside it.
fn gap_around_cluster(surface: &Surface, neighbours: &Neighbours, leaders: &[usize], leader: usize) -> f32 {
    let mut gap = f32::MAX;
    for piece in (0..leaders.len()).filter(|&piece| leaders[piece] == leader) {
        for other in neighbours.near(surface, piece, gap).into_iter().filter(|&other| leaders[other] != leader) {
            if let Some(link) = shortest_link(surface, [piece, other], Search::exact(gap)) {
                gap = link.gap;
            }
        }
    }
    gap
}

/// Returns the shortest link between two pieces that the search finds.
fn shortest_link(surface: &Surface, pieces: [usize; 2], mut search: Search) -> Option<Link> {
    let [own_tree, other_tree] = trees(surface, pieces);
    if own_tree.bounds().gap(other_tree.bounds()) >= search.within {
        return None;
    }
    let most_pairs = PAIRS_PER_TRIANGLE * (own_tree.triangles().len() + other_tree.triangles().len());
    let mut pairs_measured = 0;
    let mut best = None;
    for &own in own_tree.triangles() {
        if search.within <= search.close_enough || pairs_measured > most_pairs {
            break;
        }
        let triangle = triangle_at(own, &surface.points);
        if let Some(nearest) = other_tree.nearest(triangle, search, &surface.points, &mut pairs_measured) {
            search.within = nearest.gap;
            best = Some(Link { pieces, triangles: [own, nearest.corners], gap: nearest.gap, depth: 0.0 });
        }
    }
    if best.is_some_and(|link| link.gap <= search.close_enough) {
        return best;
    }
    let [piece, other] = pieces;
    burial(surface, [piece, other]).or_else(|| burial(surface, [other, piece])).or(best)
}

/// Returns a link if the first piece lies inside the second.
fn burial(surface: &Surface, pieces: [usize; 2]) -> Option<Link> {
    let [inner, outer] = trees(surface, pieces);
    let own = inner.triangles()[0];
    let triangle = triangle_at(own, &surface.points);
    if !outer.contains(triangle[0], &surface.points) {
        return None;
    }
    let Nearest { gap: depth, corners } = outer.nearest(triangle, Search::exact(f32::MAX), &surface.points, &mut 0)?;
    Some(Link { pieces, triangles: [own, corners], gap: 0.0, depth })
}

fn trees(surface: &Surface, pieces: [usize; 2]) -> [&Tree; 2] {
    pieces.map(|piece| &surface.pieces[piece].tree)
}
