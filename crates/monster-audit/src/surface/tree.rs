//! Searches one piece's triangles through a tree of bounding boxes, which is built once and fitted again to each pose.

use glam::Vec3;

use super::triangle::{self, Triangle};

/// A node with at most this many triangles has no children.
const LEAF_TRIANGLES: usize = 4;
/// Keeps an upward line off the seams of a symmetric mesh.
const NUDGE: Vec3 = Vec3::new(1.37e-5, 0.0, 0.71e-5);

/// A box along the axes.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let empty = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn corners(self) -> [Vec3; 2] {
        [self.min, self.max]
    }

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn diagonal(self) -> f32 {
        self.min.distance(self.max)
    }

    /// Returns the distance between two boxes, or 0 if they overlap.
    pub fn gap(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO).length()
    }
}

/// How far to look for a triangle. Both distances are in metres.
#[derive(Clone, Copy)]
pub struct Search {
    /// Only a triangle that is nearer than this counts.
    pub within: f32,
    /// The search ends at the first triangle that is this near.
    pub close_enough: f32,
}

impl Search {
    /// Looks for the very nearest triangle.
    pub fn exact(within: f32) -> Self {
        Self { within, close_enough: 0.0 }
    }
}

/// The triangle that a search found.
pub struct Nearest {
    /// The metres to it.
    pub gap: f32,
    /// The indices of its vertices.
    pub corners: [u32; 3],
}

pub struct Tree {
    /// The vertex indices of each triangle, ordered so that every node has one run of them.
    triangles: Vec<[u32; 3]>,
    /// The box of each node. Node N has the children 2N + 1 and 2N + 2, which take the two halves of its triangles.
    boxes: Vec<Bounds>,
}

/// A node's index among the boxes, and its run of triangles.
#[derive(Clone, Copy)]
struct Node {
    index: usize,
    start: usize,
    end: usize,
}

impl Node {
    fn children(self) -> Option<[Self; 2]> {
        if self.end - self.start <= LEAF_TRIANGLES {
            return None;
        }
        let middle = self.start.midpoint(self.end);
        let first = Self { index: self.index * 2 + 1, end: middle, ..self };
        let second = Self { index: self.index * 2 + 2, start: middle, ..self };
        Some([first, second])
    }
}

/// Looks up the positions of a triangle's corners.
pub fn triangle_at(corners: [u32; 3], points: &[Vec3]) -> Triangle {
    corners.map(|corner| points[corner as usize])
}

impl Tree {
    pub fn new(triangles: Vec<[u32; 3]>, points: &[Vec3]) -> Self {
        let node_count = triangles.len().div_ceil(LEAF_TRIANGLES).next_power_of_two() * 2;
        let mut tree = Self { boxes: vec![Bounds::default(); node_count], triangles };
        let first_corner = |corners: &[u32; 3]| points[corners[0] as usize];
        let mut unsplit = vec![tree.root()];
        while let Some(node) = unsplit.pop() {
            let Some([first, second]) = node.children() else { continue };
            let triangles = &mut tree.triangles[node.start..node.end];
            let bounds = Bounds::around(triangles.iter().map(first_corner));
            let longest_axis = (bounds.max - bounds.min).max_position();
            triangles.select_nth_unstable_by(first.end - node.start, |a, b| {
                first_corner(a)[longest_axis].total_cmp(&first_corner(b)[longest_axis])
            });
            unsplit.extend([first, second]);
        }
        tree.fit(points);
        tree
    }

    fn root(&self) -> Node {
        Node { index: 0, start: 0, end: self.triangles.len() }
    }

    pub fn bounds(&self) -> Bounds {
        self.boxes[0]
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Fits every box to the vertices' positions in a pose.
    pub fn fit(&mut self, points: &[Vec3]) {
        self.fit_node(self.root(), points);
    }

    fn fit_node(&mut self, node: Node, points: &[Vec3]) -> Bounds {
        self.boxes[node.index] = match node.children() {
            Some(children) => {
                let [first, second] = children.map(|child| self.fit_node(child, points));
                Bounds::around([first.min, first.max, second.min, second.max])
            }
            None => {
                let triangles = &self.triangles[node.start..node.end];
                Bounds::around(triangles.iter().flat_map(|&corners| triangle_at(corners, points)))
            }
        };
        self.boxes[node.index]
    }

    /// Calls `visit` on the triangles in every box that `enter` accepts. Both see `state`, so that a search can narrow.
    fn walk<T>(
        &self,
        node: Node,
        state: &mut T,
        enter: &impl Fn(Bounds, &T) -> bool,
        visit: &mut impl FnMut([u32; 3], &mut T),
    ) {
        if !enter(self.boxes[node.index], state) {
            return;
        }
        if let Some(children) = node.children() {
            for child in children {
                self.walk(child, state, enter, visit);
            }
        } else {
            for &corners in &self.triangles[node.start..node.end] {
                visit(corners, state);
            }
        }
    }

    /// Finds the triangle that is nearest to `target`. Each one that has to be measured adds 1 to `pairs_measured`.
    pub fn nearest(
        &self,
        target: Triangle,
        mut search: Search,
        points: &[Vec3],
        pairs_measured: &mut usize,
    ) -> Option<Nearest> {
        let target_bounds = Bounds::around(target);
        let mut nearest = None;
        let may_be_nearer = |bounds: Bounds, search: &Search| {
            search.within > search.close_enough && bounds.gap(target_bounds) < search.within
        };
        self.walk(self.root(), &mut search, &may_be_nearer, &mut |corners, search| {
            let candidate = triangle_at(corners, points);
            if Bounds::around(candidate).gap(target_bounds) < search.within {
                *pairs_measured += 1;
                let gap = triangle::gap(candidate, target);
                if gap < search.within {
                    search.within = gap;
                    nearest = Some(Nearest { gap, corners });
                }
            }
        });
        nearest
    }

    /// Calls `visit` on the triangles of each leaf whose box is within so many metres of `bounds`.
    pub fn visit_near(&self, bounds: Bounds, within: f32, mut visit: impl FnMut([u32; 3])) {
        self.walk(self.root(), &mut (), &|own, ()| own.gap(bounds) < within, &mut |corners, ()| visit(corners));
    }

    /// Returns whether a point is inside the piece: a line straight up from it leaves more often than it enters.
    pub fn contains(&self, point: Vec3, points: &[Vec3]) -> bool {
        let point = point + NUDGE;
        if self.bounds().gap(Bounds::around([point])) > 0.0 {
            return false;
        }
        let line = Bounds::around([point, point.with_y(f32::MAX)]);
        let mut exits = 0;
        self.walk(self.root(), &mut exits, &|bounds, _| bounds.gap(line) == 0.0, &mut |corners, exits| {
            *exits += triangle::crossing(point, triangle_at(corners, points));
        });
        exits > 0
    }
}
