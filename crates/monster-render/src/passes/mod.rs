//! Lists the passes of a frame, and what they may read. Each pass is one file, and one line of [`all`].

mod blended;
mod bloom;
mod fills;
mod glows;
mod lines;
mod opaque;
mod outlines;
mod output;
mod shadow;
mod sky;
mod sprites;
mod veiled;
mod wireframe;

use crate::gpu::{Attachments, Draw, Gpu, Recipe, Recorder, Variant};
use crate::shared::meshes::{GpuBatch, GpuSection, Meshes};
use crate::shared::targets::{BloomLevels, ShadowMap};
use crate::{Detail, DrawList};

/// Makes every pass, in the order in which they draw. Passes with the same attachments must be neighbours, since coming
/// back to a set of attachments clears it again.
pub fn all(gpu: &Gpu) -> Vec<Box<dyn DrawPass>> {
    vec![
        Box::new(shadow::ShadowPass),
        Box::new(opaque::OpaquePass),
        Box::new(outlines::OutlinePass),
        Box::new(sky::SkyPass),
        Box::new(veiled::VeiledPass::default()),
        Box::new(blended::BlendedPass::default()),
        Box::new(wireframe::WireframePass),
        Box::new(sprites::SpritePass::new(gpu)),
        Box::new(glows::GlowPass::new(gpu)),
        Box::new(fills::FillPass::new(gpu)),
        Box::new(lines::LinePass::new(gpu)),
        Box::new(bloom::BloomPass),
        Box::new(output::OutputPass),
    ]
}

/// One step of a frame, which draws one kind of thing.
pub trait DrawPass: wgpu::WasmNotSendSync {
    /// Uploads what only this pass needs, and records its draws.
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>);
}

/// All that a pass may read. What it names has been uploaded already.
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    pub list: &'a DrawList,
    pub meshes: &'a Meshes,
    /// Binds the camera and the lighting.
    pub uniforms: &'a wgpu::BindGroup,
    /// Binds the joint matrices.
    pub joints: &'a wgpu::BindGroup,
    pub shadow_map: &'a ShadowMap,
    /// The offscreen colour and the depth that the scene is drawn into.
    pub scene: Attachments<'a>,
    /// Binds the scene's colour, for a pass that comes after all those that draw it.
    pub picture: &'a wgpu::BindGroup,
    /// The blurred copies of that colour. Only a fine frame with bloom has them.
    pub bloom: Option<&'a BloomLevels>,
    /// True if the picture is laid over the host's own, and so has no background.
    pub is_over_host: bool,
    /// The host's target.
    pub output: Attachments<'a>,
}

impl Frame<'_> {
    pub fn is_fine(&self) -> bool {
        self.list.detail == Detail::Fine
    }

    /// Yields each batch that has something to draw, in the list's order.
    pub fn batches(&self) -> impl Iterator<Item = GpuBatch<'_>> {
        self.list.drawn_batches().map(|index| self.meshes.batch(self.list, index))
    }

    /// Binds the joint matrices, with the morph offsets of a batch's mesh.
    pub fn joints_of<'a>(&'a self, batch: &GpuBatch<'a>) -> &'a wgpu::BindGroup {
        batch.mesh.morphs.as_ref().map_or(self.joints, |morphs| &morphs.group)
    }

    /// Draws one section of a batch with a recipe that takes the lit shaders' bind groups.
    pub fn draw_lit(
        &self,
        recorder: &mut Recorder<'_>,
        recipe: &'static Recipe,
        batch: &GpuBatch<'_>,
        section: &GpuSection,
    ) {
        let material = &section.material;
        recorder.draw(Draw {
            variant: Variant {
                culled: Variant::back_unless(section.has_both_sides),
                has_surface_maps: material.has_surface_maps,
                is_unlit: section.is_unlit,
                has_patterns: section.is_scenery,
                is_fine: self.is_fine(),
                ..batch.variant()
            },
            groups: &[self.uniforms, self.joints_of(batch), &material.group, &self.shadow_map.group],
            elements: section.indices.clone(),
            textures: material.textures,
            ..batch.draw(recipe, &batch.mesh.indices)
        });
    }
}
