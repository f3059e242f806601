//! Meshes the flesh's surface finely by surface nets, and then reduces it for each level of detail.

use fast_surface_nets::ndshape::RuntimeShape;
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use glam::{Vec3, Vec3A};
use optimesh::simplifier::{
    Attributes, SIMPLIFY_REGULARIZE_LIGHT, SimplifyTarget, VertexData, simplify_with_attributes,
};
use optimesh::vcacheoptimizer::optimize_vertex_cache;

use super::field::Field;
use super::grid::Grid;
use super::material::Materials;

/// How hard reduction works to keep the edges between materials.
const MARK_WEIGHT: f32 = 0.6;

/// The flesh's triangles in root space, with no colours and no skin weights yet.
#[derive(Default)]
pub struct FineMesh {
    positions: Vec<[f32; 3]>,
    /// Each vertex's false colour, which tells its material from the others.
    marks: Vec<[f32; 3]>,
    indices: Vec<u32>,
}

impl FineMesh {
    pub fn extract(grid: &Grid) -> Self {
        if grid.values.is_empty() {
            return Self::default();
        }
        let mut nets = SurfaceNetsBuffer::default();
        surface_nets(
            &grid.values,
            &RuntimeShape::<u32, 3>::new(grid.size.into()),
            [0; 3],
            (grid.size - 1).into(),
            &mut nets,
        );
        let positions = nets.positions.iter().map(|&at| (grid.origin + Vec3A::from(at) * grid.cell()).into());
        Self { positions: positions.collect(), marks: Vec::new(), indices: nets.indices }
    }

    /// Marks each vertex with its material. Real colours are not used, so that a change of colour moves no triangle.
    pub fn mark(&mut self, field: &Field, materials: &Materials) {
        let materials = materials.in_false_colors();
        self.marks = self.positions.iter().map(|&at| field.surface(at.into(), &materials).color.into()).collect();
    }

    /// Collapses edges down to `triangles`, keeping shape and marks. The vertices left are some of those there were.
    pub fn reduce(&mut self, triangles: u32) {
        if self.indices.is_empty() {
            return;
        }
        let mut reduced = vec![0; self.indices.len()];
        let (count, _) = simplify_with_attributes(
            &mut reduced,
            &self.indices,
            &VertexData { positions: self.positions.as_flattened(), count: self.positions.len(), stride: 12 },
            &Attributes { data: self.marks.as_flattened(), stride: 12, weights: &[MARK_WEIGHT; 3], count: 3 },
            None,
            &SimplifyTarget {
                target_index_count: self.indices.len().min(triangles as usize * 3),
                target_error: 1.0,
                // Even triangles bend better than long slivers.
                options: SIMPLIFY_REGULARIZE_LIGHT,
            },
        );
        self.indices.truncate(count);
        optimize_vertex_cache(&mut self.indices, &reduced[..count], self.positions.len());
        self.drop_unused_vertices();
    }

    fn drop_unused_vertices(&mut self) {
        let positions = std::mem::take(&mut self.positions);
        let marks = std::mem::take(&mut self.marks);
        let mut renumbered = vec![None; positions.len()];
        for index in &mut self.indices {
            let old = *index as usize;
            *index = *renumbered[old].get_or_insert_with(|| {
                self.positions.push(positions[old]);
                self.marks.push(marks[old]);
                self.positions.len() as u32 - 1
            });
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.positions.iter().map(|&at| at.into())
    }

    pub fn indices(&self) -> &[u32] {
        &self.indices
    }
}
