//! The uploads and draws for a list's batches.

use crate::alpha::Coverage;
use crate::copies::{Copies, MeshCopy, address, copy_texture};
use crate::crowd::Residents;
use crate::device::BufferKind;
use crate::gpu::{Buffer, Gpu, GrowingBuffer, Image};
use crate::pipelines::Pipeline;
use crate::plan::{Draw, Draws, Input};
use crate::{Batch, DrawList, Instance, Mesh, Texture};

pub struct MeshPass {
    meshes: Copies<Mesh, MeshCopy>,
    textures: Copies<Texture, Image>,
    white: Image,
    instances: GrowingBuffer,
    crowds: Residents,
}

/// Each with its index.
fn drawn(list: &DrawList) -> impl Iterator<Item = (usize, &Batch)> {
    let has_crowd = |index: usize| list.crowds.iter().any(|it| it.batch == index && !it.crowd.is_empty());
    let batches = list.batches.iter().enumerate();
    batches.filter(move |(index, it)| (!it.instances.is_empty() || has_crowd(*index)) && !it.mesh.indices.is_empty())
}

impl MeshPass {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self {
            meshes: Copies::new(),
            textures: Copies::new(),
            white: copy_texture(gpu, &Texture { width: 1, height: 1, pixels: vec![255; 4] }),
            instances: GrowingBuffer::new(gpu),
            crowds: Residents::default(),
        }
    }

    pub fn upload(&mut self, gpu: &mut Gpu, list: &DrawList) {
        self.meshes.take_orphans().for_each(|copy| copy.free(gpu));
        self.textures.take_orphans().for_each(|image| gpu.free_image(image));
        self.instances.write(gpu, bytemuck::cast_slice(&list.instances));
        self.crowds.upload(gpu, list);
        for (_, Batch { mesh, wireframe, .. }) in drawn(list) {
            let copy = self.meshes.ensure(mesh, || MeshCopy::new(gpu, mesh));
            if *wireframe {
                copy.edges.get_or_insert_with(|| gpu.buffer_with(BufferKind::Indices, &mesh.edges()));
            }
            for texture in mesh.sections.iter().filter_map(|section| section.texture.as_ref()) {
                self.textures.ensure(texture, || copy_texture(gpu, texture));
            }
        }
    }

    pub fn draw_shadows(&self, list: &DrawList, draws: &mut Draws) {
        for it @ (_, batch) in drawn(list).filter(|it| it.1.casts_shadow) {
            let copy = self.meshes.get(&batch.mesh);
            if copy.coverage.iter().all(|&coverage| coverage == Coverage::Solid) {
                draws.push(self.whole(it, copy, Pipeline::Shadow, &copy.indices), batch.owner, None);
            } else {
                self.draw_sections(it, Coverage::Solid, Pipeline::Shadow, draws);
                self.draw_sections(it, Coverage::Cutout, Pipeline::CutoutShadow, draws);
                self.draw_sections(it, Coverage::Blend, Pipeline::CutoutShadow, draws);
            }
        }
    }

    pub fn draw_lit(&self, list: &DrawList, draws: &mut Draws) {
        for (coverage, pipeline) in
            [(Coverage::Solid, Pipeline::Lit), (Coverage::Cutout, Pipeline::Cutout), (Coverage::Blend, Pipeline::Blend)]
        {
            drawn(list).for_each(|batch| self.draw_sections(batch, coverage, pipeline, draws));
        }
    }

    pub fn draw_wires(&self, list: &DrawList, draws: &mut Draws) {
        for it @ (_, batch) in drawn(list).filter(|it| it.1.wireframe) {
            let copy = self.meshes.get(&batch.mesh);
            if let Some(edges) = &copy.edges {
                draws.push(self.whole(it, copy, Pipeline::Wire, edges), batch.owner, None);
            }
        }
    }

    fn draw_sections(&self, (index, batch): (usize, &Batch), wanted: Coverage, pipeline: Pipeline, draws: &mut Draws) {
        let (copy, textured) = (self.meshes.get(&batch.mesh), pipeline != Pipeline::Shadow);
        let sections = batch.mesh.sections.iter().zip(&copy.coverage).zip(&copy.both_sides);
        for ((section, _), &both_sides) in sections.filter(|((_, it), _)| **it == wanted) {
            let texture = section.texture.as_ref().filter(|_| textured);
            let draw = Draw {
                both_sides,
                elements: section.indices.clone(),
                texture: textured.then(|| texture.map_or(&self.white, |it| self.textures.get(it)).id),
                ..self.whole((index, batch), copy, pipeline, &copy.indices)
            };
            draws.push(draw, batch.owner, texture.map(address));
        }
    }

    /// A draw of all of `indices`, with no texture.
    fn whole(&self, (index, batch): (usize, &Batch), copy: &MeshCopy, pipeline: Pipeline, indices: &Buffer) -> Draw {
        let own = Input { buffer: self.instances.id(), offset: batch.instances.start * size_of::<Instance>() as u32 };
        let (input, instances) = self.crowds.of_batch(index).unwrap_or((own, batch.instances.len() as u32));
        Draw {
            pipeline,
            both_sides: copy.both_sides.contains(&true),
            inputs: [Input { buffer: copy.vertices.id, offset: 0 }, input].map(Some),
            indices: Some(indices.id),
            elements: 0..(indices.bytes / size_of::<u32>()) as u32,
            instances,
            texture: None,
        }
    }
}
