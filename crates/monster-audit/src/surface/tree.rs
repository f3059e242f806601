//! A tree of boxes over one piece's triangles. It is built once, and fitted again to each pose.

use std::cell::Cell;

use glam::Vec3;

use super::triangle::{self, Triangle};

const LEAF: usize = 4;
/// Keeps an upward line off the seams of a symmetric mesh.
const NUDGE: Vec3 = Vec3::new(1.37e-5, 0.0, 0.71e-5);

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

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> f32 {
        self.min.distance(self.max)
    }

    pub fn gap(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO).length()
    }
}

/// Node N has the children 2N + 1 and 2N + 2, which take the two halves of its triangles.
pub struct Tree {
    triangles: Vec<[u32; 3]>,
    boxes: Vec<Bounds>,
}

#[derive(Clone, Copy)]
struct Node {
    index: usize,
    start: usize,
    end: usize,
}

impl Node {
    fn children(self) -> Option<[Self; 2]> {
        let (middle, index) = (self.start.midpoint(self.end), self.index * 2);
        (self.end - self.start > LEAF).then_some([
            Self { index: index + 1, end: middle, ..self },
            Self { index: index + 2, start: middle, ..self },
        ])
    }
}

pub fn placed(corners: [u32; 3], points: &[Vec3]) -> Triangle {
    corners.map(|corner| points[corner as usize])
}

impl Tree {
    pub fn new(triangles: Vec<[u32; 3]>, points: &[Vec3]) -> Self {
        let mut tree =
            Self { boxes: vec![Bounds::default(); triangles.len().div_ceil(LEAF).next_power_of_two() * 2], triangles };
        let mut open = vec![tree.root()];
        while let Some(node) = open.pop() {
            let Some(children) = node.children() else { continue };
            let triangles = &mut tree.triangles[node.start..node.end];
            let bounds = Bounds::around(triangles.iter().map(|it| points[it[0] as usize]));
            let along = |it: &[u32; 3]| points[it[0] as usize][(bounds.max - bounds.min).max_position()];
            triangles.select_nth_unstable_by(children[0].end - node.start, |a, b| along(a).total_cmp(&along(b)));
            open.extend(children);
        }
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

    pub fn fit(&mut self, points: &[Vec3]) {
        self.fit_node(self.root(), points);
    }

    fn fit_node(&mut self, node: Node, points: &[Vec3]) -> Bounds {
        self.boxes[node.index] = match node.children() {
            Some(children) => {
                Bounds::around(children.map(|it| self.fit_node(it, points)).iter().flat_map(|it| [it.min, it.max]))
            }
            None => Bounds::around(self.triangles[node.start..node.end].iter().flat_map(|&it| placed(it, points))),
        };
        self.boxes[node.index]
    }

    /// Visits the triangles in every box that `enter` accepts. Both share a value, so that a search can narrow.
    fn visit<T>(
        &self,
        node: Node,
        state: &mut T,
        enter: &impl Fn(Bounds, &T) -> bool,
        each: &impl Fn([u32; 3], &mut T),
    ) {
        if enter(self.boxes[node.index], state) {
            match node.children() {
                Some(children) => children.into_iter().for_each(|child| self.visit(child, state, enter, each)),
                None => self.triangles[node.start..node.end].iter().for_each(|&corners| each(corners, state)),
            }
        }
    }

    /// Its nearest triangle to another, if that is nearer than `within`. The search ends at a gap of `enough`.
    /// Each triangle that it has to measure is counted in `tests`.
    pub fn nearest(
        &self,
        (bounds, other): (Bounds, Triangle),
        within: f32,
        enough: f32,
        points: &[Vec3],
        tests: &Cell<usize>,
    ) -> Option<(f32, [u32; 3])> {
        let mut best = (within, None);
        self.visit(
            self.root(),
            &mut best,
            &|node, best| best.0 > enough && node.gap(bounds) < best.0,
            &|corners, best| {
                let own = placed(corners, points);
                if Bounds::around(own).gap(bounds) < best.0 {
                    tests.set(tests.get() + 1);
                    let gap = triangle::gap(own, other);
                    *best = if gap < best.0 { (gap, Some(corners)) } else { *best };
                }
            },
        );
        Some((best.0, best.1?))
    }

    /// Whether a point is inside the piece.
    pub fn holds(&self, point: Vec3, points: &[Vec3]) -> bool {
        let (point, mut windings) = (point + NUDGE, 0);
        if self.bounds().gap(Bounds::around([point])) > 0.0 {
            return false;
        }
        let line = Bounds::around([point, point.with_y(f32::MAX)]);
        self.visit(self.root(), &mut windings, &|node, _| node.gap(line) == 0.0, &|corners, windings| {
            *windings += triangle::crossing(point, placed(corners, points));
        });
        windings > 0
    }
}
