//! Turns a body's shapes into a skinned mesh for each of the three levels of detail, one short task at a time.

mod curve;
mod field;
mod flesh;
mod grid;
mod hard;
mod material;
mod patch;
mod place;
mod weights;

use std::collections::VecDeque;
use std::sync::Arc;

use field::Field;
use flesh::FineMesh;
use glam::Vec3;
use grid::Grid;
use material::Materials;
pub use material::Palette;
use monster_definition::{FleshOp, FleshTriangles, Lod, MonsterDefinition};
use patch::Patch;
use place::PlacedShape;
use weights::Influence;

use crate::{Halo, Mesh, RigError, RigMeshes, ShapeSource, Skeleton, Surface, Vertex};

/// The most triangles that one generated mesh may have.
pub const MOST_TRIANGLES: usize = 500_000;

/// How far a hard shape's facets may stray from its true surface at each LOD, as a share of the monster's height.
const TOLERANCE: [f32; 3] = [0.0014, 0.0045, 0.014];

/// One slice of the meshing.
#[derive(Clone, Copy)]
enum Task {
    /// Blends the lump of flesh with this index into the grid.
    Sample(usize),
    /// Turns the grid into the fine mesh.
    Extract,
    /// Marks the fine mesh with its materials.
    Mark,
    /// Reduces the fine mesh, and adds it to this level.
    Reduce(Lod),
    /// Adds the hard shape with this index to every level that shows it.
    Hard(usize),
}

/// What a [`BodyMesher`] makes.
pub struct MeshedBody {
    /// The meshes, by level of detail.
    pub meshes: [Mesh; 3],
    pub halos: Vec<Halo>,
    pub sources: Vec<ShapeSource>,
}

pub struct BodyMesher {
    tasks: VecDeque<Task>,
    hard: Vec<PlacedShape>,
    field: Field,
    grid: Grid,
    fine: FineMesh,
    materials: Materials,
    triangles: FleshTriangles,
    height: f32,
    /// The binding of joint 0. A model's own bindings come first.
    first_binding: u16,
    meshes: [Mesh; 3],
    halos: Vec<Halo>,
    sources: Vec<ShapeSource>,
}

fn source(placed: &PlacedShape, vertices: std::ops::Range<u32>) -> ShapeSource {
    let middle = placed.path.iter().sum::<Vec3>() / placed.path.len().max(1) as f32;
    ShapeSource {
        entry: placed.entry,
        hovering: placed.hovering,
        vertices,
        center: placed.transform.transform_point3(middle),
    }
}

impl BodyMesher {
    pub fn new(monster: &MonsterDefinition, skeleton: &Skeleton, first_binding: usize) -> Result<Self, RigError> {
        let materials = Materials::new(&monster.body.materials);
        let placed = place::place(&monster.body, skeleton, &materials)?;
        let (flesh, hard): (Vec<PlacedShape>, Vec<PlacedShape>) =
            placed.into_iter().partition(|placed| placed.shape.shape.is_flesh());
        let height = monster.locomotion.height;
        let triangles = monster.body.flesh_triangles.unwrap_or_default();
        let field = Field::new(&flesh, height);
        let mut tasks: VecDeque<Task> = (0..field.len()).map(Task::Sample).collect();
        if !tasks.is_empty() {
            tasks.extend([Task::Extract, Task::Mark]);
            tasks.extend(Lod::ALL.iter().map(|&lod| Task::Reduce(lod)));
        }
        tasks.extend((0..hard.len()).map(Task::Hard));
        let halos = flesh.iter().filter_map(|placed| {
            let center = placed.transform.translation.into();
            let surface = materials.surface(placed.material, center);
            let influences = vec![Influence { joint: placed.joint, weight: 1.0 }];
            let center = weights::vertex(center, Vec3::Y, surface, 1.0, influences, first_binding as u16);
            Some(Halo { center, radius: placed.halo? })
        });
        let added = flesh.iter().filter(|placed| placed.shape.op.is_none_or(|op| op == FleshOp::Add));
        Ok(Self {
            sources: added.map(|placed| source(placed, 0..0)).collect(),
            halos: halos.collect(),
            grid: Grid::around(&field, triangles.near, height),
            fine: FineMesh::default(),
            first_binding: first_binding as u16,
            meshes: Default::default(),
            tasks,
            hard,
            field,
            materials,
            triangles,
            height,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.hard.is_empty() && self.field.len() == 0
    }

    /// Does one task, and says whether there are more.
    pub fn step(&mut self) -> Result<bool, RigError> {
        match self.tasks.pop_front() {
            Some(Task::Sample(index)) => self.grid.sample(&self.field, index),
            Some(Task::Extract) => self.fine = FineMesh::extract(&self.grid),
            Some(Task::Mark) => self.fine.mark(&self.field, &self.materials),
            Some(Task::Reduce(lod)) => self.add_flesh(lod),
            Some(Task::Hard(index)) => self.add_hard(index),
            None => {}
        }
        if self.meshes[0].triangle_count() > MOST_TRIANGLES {
            return Err(RigError::TooManyTriangles);
        }
        Ok(!self.tasks.is_empty())
    }

    pub fn finish(self) -> MeshedBody {
        MeshedBody { meshes: self.meshes, halos: self.halos, sources: self.sources }
    }

    /// Gives the meshes of a body of the same shape, and with no model, this body's colours and finishes.
    pub fn repaint(&self, meshes: &mut RigMeshes) {
        for &lod in Lod::ALL {
            let mut hard_surfaces = Vec::new();
            for placed in self.hard.iter().filter(|placed| lod <= placed.last_lod) {
                let (corners, _) = self.patch(placed, lod).triangulate();
                hard_surfaces
                    .extend(corners.iter().map(|corner| self.hard_surface(placed, corner.position, corner.along)));
            }
            let vertices = &mut Arc::make_mut(&mut meshes.levels[lod as usize]).vertices;
            let flesh_count = vertices.len() - hard_surfaces.len();
            let (flesh, hard) = vertices.split_at_mut(flesh_count);
            for vertex in flesh {
                vertex.surface = self.field.surface(vertex.position, &self.materials);
            }
            for (vertex, surface) in hard.iter_mut().zip(hard_surfaces) {
                vertex.surface = surface;
            }
        }
        // The flesh's halos come first, and are already made.
        let (of_flesh, of_hard) = meshes.halos.split_at_mut(self.halos.len());
        of_flesh.copy_from_slice(&self.halos);
        for (halo, placed) in of_hard.iter_mut().zip(self.hard.iter().filter(|placed| placed.halo.is_some())) {
            halo.center.surface = self.hard_surface(placed, halo.center.position, 0.0);
        }
    }

    /// Adds the flesh to one level's mesh. Each level is reduced from the one before, so the order matters.
    fn add_flesh(&mut self, lod: Lod) {
        self.fine.reduce([self.triangles.near, self.triangles.mid, self.triangles.far][lod as usize]);
        // A coarse mesh takes its normals from a wide patch of the surface, or lost detail would show as blotches.
        let reach = self.grid.cell() * [0.6, 1.3, 2.4][lod as usize];
        let vertices = self.fine.points().map(|position| {
            let surface = self.field.surface(position, &self.materials);
            let normal = self.field.normal(position, reach);
            let openness = self.grid.openness(position, normal);
            weights::vertex(position, normal, surface, openness, self.field.influences(position), self.first_binding)
        });
        self.meshes[lod as usize].append(&vertices.collect::<Vec<_>>(), self.fine.indices(), None);
        let flesh = 0..self.meshes[Lod::Near as usize].vertices.len() as u32;
        for source in &mut self.sources {
            source.vertices = flesh.clone();
        }
    }

    fn add_hard(&mut self, index: usize) {
        let placed = &self.hard[index];
        let first = self.meshes[Lod::Near as usize].vertices.len() as u32;
        for &lod in Lod::ALL.iter().filter(|&&lod| lod <= placed.last_lod) {
            let patch = self.patch(placed, lod);
            let (corners, indices) = patch.triangulate();
            let vertices: Vec<Vertex> = corners
                .iter()
                .map(|corner| self.hard_vertex(placed, corner.position, corner.normal, corner.along))
                .collect();
            self.meshes[lod as usize].append(&vertices, &indices, None);
            if let Some(radius) = placed.halo
                && lod == Lod::Near
            {
                let center = self.hard_vertex(placed, patch.center(), Vec3::Y, 0.0);
                self.halos.push(Halo { center, radius });
            }
        }
        self.sources.push(source(placed, first..self.meshes[Lod::Near as usize].vertices.len() as u32));
    }

    fn patch(&self, placed: &PlacedShape, lod: Lod) -> Patch {
        hard::patch(placed, TOLERANCE[lod as usize] * self.height)
    }

    fn hard_surface(&self, placed: &PlacedShape, position: Vec3, along: f32) -> Surface {
        self.materials.faded(placed.material, &placed.fade, along, position)
    }

    fn hard_vertex(&self, placed: &PlacedShape, position: Vec3, normal: Vec3, along: f32) -> Vertex {
        let surface = self.hard_surface(placed, position, along);
        let influences = if placed.cling && self.field.len() > 0 {
            self.field.influences(position)
        } else {
            weights::along_chain(position, placed.joint, &placed.chain)
        };
        let openness = self.grid.openness(position, normal);
        weights::vertex(position, normal, surface, openness, influences, self.first_binding)
    }
}
