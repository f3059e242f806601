//! A posed mesh as separate pieces of surface, and the gaps between them.

mod groups;
mod linker;
mod lowest;
mod tree;
mod triangle;

use std::collections::BTreeMap;

use glam::Vec3;
use groups::Groups;
pub use linker::Linker;
pub use lowest::Lowest;
use monster_rig::Mesh;
use tree::{Bounds, Tree};

/// Triangles that are joined by shared corners.
pub struct Piece {
    /// One of its vertices.
    pub vertex: u32,
    pub rest_center: Vec3,
    tree: Tree,
}

pub struct Surface {
    /// The largest comes first.
    pieces: Vec<Piece>,
    points: Vec<Vec3>,
}

impl Surface {
    pub fn new(mesh: &Mesh) -> Self {
        let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let (mut groups, mut seen) = (Groups::new(points.len()), BTreeMap::new());
        // A crease repeats its vertices, with other normals.
        for (index, vertex) in mesh.vertices.iter().enumerate() {
            groups.join(
                index,
                *seen.entry((vertex.position.to_array().map(f32::to_bits), vertex.bindings)).or_insert(index),
            );
        }
        let triangles = mesh.indices.as_chunks::<3>().0;
        for [a, b, c] in triangles.iter().map(|corners| corners.map(|it| it as usize)) {
            groups.join(a, b);
            groups.join(a, c);
        }
        let mut sets: BTreeMap<usize, Vec<[u32; 3]>> = BTreeMap::new();
        triangles.iter().for_each(|&corners| sets.entry(groups.leader(corners[0] as usize)).or_default().push(corners));
        let pieces = sets.into_values().map(|triangles| {
            let (vertex, mut tree) = (triangles[0][0], Tree::new(triangles, &points));
            tree.fit(&points);
            Piece { vertex, rest_center: tree.bounds().center(), tree }
        });
        let mut pieces: Vec<Piece> = pieces.collect();
        pieces.sort_by(|a, b| b.tree.bounds().size().total_cmp(&a.tree.bounds().size()));
        Self { pieces, points }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Moves the vertices to a pose.
    pub fn place(&mut self, points: Vec<Vec3>) {
        self.points = points;
        self.pieces.iter_mut().for_each(|piece| piece.tree.fit(&self.points));
    }

    /// Metres from a point to the body; 0 inside it.
    pub fn gap_to(&self, point: Vec3) -> f32 {
        if self.pieces.iter().any(|piece| piece.tree.holds(point, &self.points)) {
            return 0.0;
        }
        let point = (Bounds::around([point]), [point; 3]);
        self.pieces.iter().fold(f32::INFINITY, |gap, piece| {
            piece.tree.nearest(point, gap, 0.0, &self.points, &Default::default()).map_or(gap, |it| it.0)
        })
    }
}
