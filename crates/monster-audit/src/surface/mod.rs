//! Splits a mesh into its separate pieces of surface, and measures gaps to them in any pose.

mod attachments;
mod disjoint_sets;
mod floor_probe;
mod tree;
mod triangle;

use std::collections::BTreeMap;

pub use attachments::{AttachmentTracker, Links};
use disjoint_sets::DisjointSets;
pub use floor_probe::FloorProbe;
use glam::Vec3;
use monster_rig::Mesh;
use tree::{Search, Tree};

/// Triangles that are joined by shared corners.
pub struct Piece {
    /// The index of one of its vertices in the mesh.
    pub vertex: u32,
    /// The middle of its bounds in the rest pose.
    pub rest_center: Vec3,
    tree: Tree,
}

pub struct Surface {
    /// The largest piece comes first.
    pieces: Vec<Piece>,
    /// The position of each vertex in the current pose.
    points: Vec<Vec3>,
}

impl Surface {
    pub fn new(mesh: &Mesh) -> Self {
        let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let mut connected = DisjointSets::new(points.len());
        // A crease repeats its vertices with other normals, and those copies belong to the same piece.
        let mut first_copies = BTreeMap::new();
        for (index, vertex) in mesh.vertices.iter().enumerate() {
            let key = (vertex.position.to_array().map(f32::to_bits), vertex.bindings);
            connected.join(index, *first_copies.entry(key).or_insert(index));
        }
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        for &[a, b, c] in triangles {
            connected.join(a as usize, b as usize);
            connected.join(a as usize, c as usize);
        }
        let mut by_piece: BTreeMap<usize, Vec<[u32; 3]>> = BTreeMap::new();
        for &corners in triangles {
            by_piece.entry(connected.leader(corners[0] as usize)).or_default().push(corners);
        }
        let mut pieces = Vec::new();
        for triangles in by_piece.into_values() {
            let vertex = triangles[0][0];
            let tree = Tree::new(triangles, &points);
            pieces.push(Piece { vertex, rest_center: tree.bounds().center(), tree });
        }
        pieces.sort_by(|a, b| b.tree.bounds().diagonal().total_cmp(&a.tree.bounds().diagonal()));
        Self { pieces, points }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Moves the vertices to a pose.
    pub fn set_points(&mut self, points: Vec<Vec3>) {
        self.points = points;
        for piece in &mut self.pieces {
            piece.tree.fit(&self.points);
        }
    }

    /// Returns the metres from a point to the surface, or 0 if the point is inside it.
    pub fn gap_to(&self, point: Vec3) -> f32 {
        if self.pieces.iter().any(|piece| piece.tree.contains(point, &self.points)) {
            return 0.0;
        }
        let mut gap = f32::INFINITY;
        for piece in &self.pieces {
            if let Some(nearest) = piece.tree.nearest([point; 3], Search::exact(gap), &self.points, &mut 0) {
                gap = nearest.gap;
            }
        }
        gap
    }
}
