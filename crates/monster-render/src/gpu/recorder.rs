//! Records draw calls into an encoder, and counts each one.

use std::ops::Range;

use super::attachments::Formats;
use super::{Attachments, Buffer, Gpu, Pipelines, Recipe, Variant};
use crate::stats::{DrawRecord, TextureAddresses};
use crate::{FrameStats, Owner};

/// WebGL2 allows no more bind groups than this.
const MAX_GROUPS: usize = 4;

/// One draw call, with all that it binds.
pub struct Draw<'a> {
    pub recipe: &'static Recipe,
    pub variant: Variant,
    /// One bind group for each of the recipe's `groups`. Any beyond those are ignored.
    pub groups: &'a [&'a wgpu::BindGroup],
    /// One slice for each of the recipe's `vertex_buffers`.
    pub vertex_buffers: &'a [wgpu::BufferSlice<'a>],
    /// A buffer of 32-bit indices. With `None`, the vertices are taken in order.
    pub indices: Option<&'a Buffer>,
    /// The range of indices to draw, or of vertices if there are no indices.
    pub elements: Range<u32>,
    pub instances: u32,
    /// Whom the statistics charge for it.
    pub owner: Owner,
    /// The caller's textures that it reads, for the statistics.
    pub textures: TextureAddresses,
}

impl Draw<'_> {
    /// Makes a draw of one instance with no indices, which shows both sides of its triangles and binds nothing yet.
    pub fn new(recipe: &'static Recipe, vertices: u32) -> Self {
        Self {
            recipe,
            variant: Variant::default(),
            groups: &[],
            vertex_buffers: &[],
            indices: None,
            elements: 0..vertices,
            instances: 1,
            owner: Owner::default(),
            textures: TextureAddresses::default(),
        }
    }
}

/// Dropping it ends the last wgpu render pass, which frees the encoder for other work.
pub struct Recorder<'a> {
    gpu: &'a Gpu,
    encoder: &'a mut wgpu::CommandEncoder,
    pipelines: &'a mut Pipelines,
    stats: &'a mut FrameStats,
    open: Option<OpenPass>,
}

/// A wgpu render pass, and what is bound in it. Binding the same thing again would cost a call into the browser.
struct OpenPass {
    raw: wgpu::RenderPass<'static>,
    label: &'static str,
    formats: Formats,
    pipeline: Option<wgpu::RenderPipeline>,
    groups: [Option<wgpu::BindGroup>; MAX_GROUPS],
}

impl<'a> Recorder<'a> {
    pub fn new(
        gpu: &'a Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        pipelines: &'a mut Pipelines,
        stats: &'a mut FrameStats,
    ) -> Self {
        stats.clear();
        Self { gpu, encoder, pipelines, stats, open: None }
    }

    /// Sends the draws that follow to these attachments. Unless the last draws went there too, this begins a wgpu render
    /// pass, which clears whichever of them ask for that.
    pub fn draw_into(&mut self, attachments: &Attachments<'_>) {
        if self.open.as_ref().is_some_and(|open| open.label == attachments.label) {
            return;
        }
        // The encoder is locked until the last render pass has been dropped.
        self.open = None;
        self.open = Some(OpenPass {
            raw: attachments.begin(self.encoder).forget_lifetime(),
            label: attachments.label,
            formats: attachments.formats(),
            pipeline: None,
            groups: Default::default(),
        });
    }

    /// Records and counts a draw, unless it is empty.
    pub fn draw(&mut self, draw: Draw<'_>) {
        if draw.elements.is_empty() || draw.instances == 0 {
            return;
        }
        let pass = self.open.as_mut().expect("a pass calls `draw_into` before it draws");
        pass.set_pipeline(self.pipelines.get(self.gpu, draw.recipe, draw.variant, pass.formats));
        pass.set_groups(&draw.groups[..draw.recipe.groups.len()]);
        for (slot, &buffer) in (0..).zip(draw.vertex_buffers) {
            pass.raw.set_vertex_buffer(slot, buffer);
        }
        if let Some(indices) = draw.indices {
            pass.raw.set_index_buffer(indices.raw.slice(..), wgpu::IndexFormat::Uint32);
            pass.raw.draw_indexed(draw.elements.clone(), 0, 0..draw.instances);
        } else {
            pass.raw.draw(draw.elements.clone(), 0..draw.instances);
        }
        self.stats.push(DrawRecord {
            recipe: draw.recipe,
            owner: draw.owner,
            elements: draw.elements.len() as u32,
            instances: draw.instances,
            textures: draw.textures,
        });
    }
}

impl OpenPass {
    fn set_pipeline(&mut self, pipeline: &wgpu::RenderPipeline) {
        if self.pipeline.as_ref() != Some(pipeline) {
            self.raw.set_pipeline(pipeline);
            self.pipeline = Some(pipeline.clone());
        }
    }

    fn set_groups(&mut self, groups: &[&wgpu::BindGroup]) {
        for (index, &group) in groups.iter().enumerate() {
            if self.groups[index].as_ref() != Some(group) {
                self.raw.set_bind_group(index as u32, group, &[]);
                self.groups[index] = Some(group.clone());
            }
        }
    }
}
