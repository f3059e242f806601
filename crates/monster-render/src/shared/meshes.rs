//! Uploads a frame's meshes and instances, and gives each batch with the buffers that it is drawn from.

use std::ops::Range;

use wgpu::{BufferUsages, VertexBufferLayout, VertexStepMode};

use super::copies::Copies;
use super::crowds::ResidentCrowds;
use super::joints::JointTexture;
use super::materials::{BoundMaterial, Materials};
use super::morphs::MorphTexture;
use crate::alpha::Coverage;
use crate::gpu::{Buffer, Draw, Gpu, Recipe, StreamBuffer, Variant, vertex_layout};
use crate::mesh::Centroid;
use crate::{Batch, DrawList, Instance, Mesh, Section, Vertex};

/// The layouts of [`GpuBatch::vertex_buffers`].
pub const VERTEX_BUFFERS: &[VertexBufferLayout] = &[
    vertex_layout::<Vertex>(VertexStepMode::Vertex, &Vertex::ATTRIBUTES),
    vertex_layout::<Instance>(VertexStepMode::Instance, &Instance::ATTRIBUTES),
];

pub struct Meshes {
    materials: Materials,
    copies: Copies<Mesh, GpuMesh>,
    instances: StreamBuffer,
    crowds: ResidentCrowds,
}

/// One of the list's batches, with the buffers that it is drawn from.
pub struct GpuBatch<'a> {
    /// Its place among the list's batches.
    pub index: usize,
    pub source: &'a Batch,
    pub mesh: &'a GpuMesh,
    /// The mesh's vertices, and the batch's instances.
    pub vertex_buffers: [wgpu::BufferSlice<'a>; 2],
    /// How many instances it has, with its crowd.
    pub instances: u32,
}

pub struct GpuMesh {
    pub indices: Buffer,
    /// Two indices for each edge. It is made when a wireframe is first asked for.
    pub edges: Option<Buffer>,
    pub sections: Vec<GpuSection>,
    pub morphs: Option<MorphTexture>,
    vertices: Buffer,
}

pub struct GpuSection {
    pub indices: Range<u32>,
    pub coverage: Coverage,
    pub has_both_sides: bool,
    pub is_unlit: bool,
    pub is_scenery: bool,
    pub material: BoundMaterial,
    /// Only a blended section has one.
    pub centroid: Option<Centroid>,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            materials: Materials::new(gpu),
            copies: Copies::new(),
            instances: StreamBuffer::new(gpu, "instances"),
            crowds: ResidentCrowds::default(),
        }
    }

    /// Frees the copies of what has been dropped, and uploads what `list` needs.
    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList, joints: &JointTexture) {
        self.copies.free_orphans();
        self.materials.free_orphans();
        self.instances.write(gpu, &list.instances);
        self.crowds.upload(gpu, list);
        for index in list.drawn_batches() {
            let Batch { mesh, wireframe, .. } = &list.batches[index];
            let copy = self.copies.get_or_upload(mesh, || GpuMesh::new(gpu, mesh, &mut self.materials, joints));
            if let Some(morphs) = &mut copy.morphs {
                morphs.follow(gpu, joints);
            }
            if *wireframe && copy.edges.is_none() {
                copy.edges = Some(Buffer::with_contents(gpu, "edges", BufferUsages::INDEX, &mesh.edges()));
            }
        }
    }

    /// Gives the batch with this index, which must be one of the drawn batches of the list that was last uploaded.
    pub fn batch<'a>(&'a self, list: &'a DrawList, index: usize) -> GpuBatch<'a> {
        let source = &list.batches[index];
        let mesh = self.copies.get(&source.mesh);
        let crowd = self.crowds.buffer_of(index);
        let instance_buffer = match crowd {
            Some(buffer) => buffer.raw.slice(..),
            // WebGL2 cannot start a draw at a later instance, so the slice starts there instead.
            None => self.instances.slice_from(source.instances.start as usize * size_of::<Instance>()),
        };
        GpuBatch {
            index,
            source,
            mesh,
            vertex_buffers: [mesh.vertices.raw.slice(..), instance_buffer],
            instances: crowd.map_or(source.instances.len() as u32, Buffer::capacity::<Instance>),
        }
    }
}

impl GpuBatch<'_> {
    /// Gives the variant that any draw of its mesh starts from.
    pub fn variant(&self) -> Variant {
        Variant { has_morphs: self.mesh.morphs.is_some(), ..Variant::default() }
    }

    /// Makes a draw of all of `indices` for every instance, which has no bind groups yet.
    pub fn draw<'a>(&'a self, recipe: &'static Recipe, indices: &'a Buffer) -> Draw<'a> {
        Draw {
            variant: self.variant(),
            vertex_buffers: &self.vertex_buffers,
            indices: Some(indices),
            instances: self.instances,
            owner: self.source.owner,
            ..Draw::new(recipe, indices.capacity::<u32>())
        }
    }
}

impl GpuMesh {
    fn new(gpu: &Gpu, mesh: &Mesh, materials: &mut Materials, joints: &JointTexture) -> Self {
        Self {
            morphs: MorphTexture::new(gpu, mesh, joints),
            indices: Buffer::with_contents(gpu, "indices", BufferUsages::INDEX, &mesh.indices),
            edges: None,
            sections: mesh.sections.iter().map(|section| GpuSection::new(gpu, mesh, section, materials)).collect(),
            vertices: Buffer::with_contents(gpu, "vertices", BufferUsages::VERTEX, &mesh.vertices),
        }
    }

    pub fn sections_with(&self, coverage: Coverage) -> impl Iterator<Item = &GpuSection> {
        self.sections.iter().filter(move |section| section.coverage == coverage)
    }
}

impl GpuSection {
    fn new(gpu: &Gpu, mesh: &Mesh, section: &Section, materials: &mut Materials) -> Self {
        // A section's first vertex speaks for all of them.
        let first_vertex = mesh.vertices_of(section).next();
        let coverage = first_vertex.map_or(Coverage::Solid, Vertex::coverage);
        Self {
            indices: section.indices.clone(),
            coverage,
            has_both_sides: first_vertex.is_some_and(Vertex::has_both_sides),
            is_unlit: section.is_unlit,
            is_scenery: section.is_scenery,
            material: materials.bind(gpu, section),
            centroid: if coverage == Coverage::Blend { Some(mesh.centroid(section)) } else { None },
        }
    }
}
