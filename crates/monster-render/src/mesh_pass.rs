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
    /// This frame's, the furthest first.
    blended: Vec<Blended>,
}

struct Blended {
    batch: usize,
    section: usize,
    /// From the eye, in metres.
    distance: f32,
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
            blended: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &mut Gpu, list: &DrawList) {
        self.meshes.take_orphans().for_each(|copy| copy.free(gpu));
        self.textures.take_orphans().for_each(|image| gpu.free_image(image));
        self.instances.write(gpu, bytemuck::cast_slice(&list.instances));
        self.crowds.upload(gpu, list);
        self.blended.clear();
        for (batch, Batch { mesh, wireframe, .. }) in drawn(list) {
            let copy = self.meshes.ensure(mesh, || MeshCopy::new(gpu, mesh));
            for (section, anchor) in copy.anchors.iter().enumerate() {
                let distance = anchor.map(|anchor| list.place_of(batch, anchor).distance(list.camera.eye));
                self.blended.extend(distance.map(|distance| Blended { batch, section, distance }));
            }
            if *wireframe {
                copy.edges.get_or_insert_with(|| gpu.buffer_with(BufferKind::Indices, &mesh.edges()));
            }
            for texture in mesh.sections.iter().filter_map(|section| section.texture.as_ref()) {
                self.textures.ensure(texture, || copy_texture(gpu, texture));
            }
        }
        // An unstable sort allocates nothing, so the list's order settles ties.
        self.blended.sort_unstable_by(|a, b| {
            b.distance.total_cmp(&a.distance).then((a.batch, a.section).cmp(&(b.batch, b.section)))
        });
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
        for (coverage, pipeline) in [(Coverage::Solid, Pipeline::Lit), (Coverage::Cutout, Pipeline::Cutout)] {
            drawn(list).for_each(|batch| self.draw_sections(batch, coverage, pipeline, draws));
        }
        for &Blended { batch, section, .. } in &self.blended {
            self.draw_section((batch, &list.batches[batch]), section, Pipeline::Blend, draws);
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
        for (section, coverage) in self.meshes.get(&batch.mesh).coverage.iter().enumerate() {
            if *coverage == wanted {
                self.draw_section((index, batch), section, pipeline, draws);
            }
        }
    }

    fn draw_section(&self, (index, batch): (usize, &Batch), number: usize, pipeline: Pipeline, draws: &mut Draws) {
        let (copy, section) = (self.meshes.get(&batch.mesh), &batch.mesh.sections[number]);
        let textured = pipeline != Pipeline::Shadow;
        let texture = section.texture.as_ref().filter(|_| textured);
        let draw = Draw {
            both_sides: copy.both_sides[number],
            elements: section.indices.clone(),
            texture: textured.then(|| texture.map_or(&self.white, |texture| self.textures.get(texture)).id),
            ..self.whole((index, batch), copy, pipeline, &copy.indices)
        };
        draws.push(draw, batch.owner, texture.map(address));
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
