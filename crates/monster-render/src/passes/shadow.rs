//! Draws the depth of each batch that casts a shadow, as the key light sees it.

use super::{DrawPass, Frame};
use crate::alpha::Coverage;
use crate::gpu::{Draw, Recipe, Recorder, Variant, Writes};
use crate::shared::meshes::{self, GpuBatch, GpuSection};
use crate::shared::{joints, materials, uniforms};
use crate::{Pass, shaders};

static SOLID: Recipe = Recipe {
    counted_under: Pass::Shadow,
    shader: &shaders::MESH,
    vertex_entry: "shadow_vertex",
    fragment_entry: "shadow_fragment",
    groups: &[&uniforms::LAYOUT, &joints::LAYOUT],
    vertex_buffers: meshes::VERTEX_BUFFERS,
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Opaque,
};

/// This leaves out what the alpha of a cut out or blended section hides.
static CUTOUT: Recipe = Recipe {
    vertex_entry: "cutout_shadow_vertex",
    fragment_entry: "cutout_shadow_fragment",
    groups: &[&uniforms::LAYOUT, &joints::LAYOUT, &materials::LAYOUT],
    ..SOLID
};

pub struct ShadowPass;

impl DrawPass for ShadowPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        if frame.list.lighting.shadow.is_none() {
            return;
        }
        recorder.draw_into(&frame.shadow_map.attachments());
        for batch in frame.batches().filter(|batch| batch.source.casts_shadow) {
            let sections = &batch.mesh.sections;
            if sections.iter().all(|section| section.coverage == Coverage::Solid) {
                draw_whole(frame, recorder, &batch);
            } else {
                for section in sections {
                    draw_section(frame, recorder, &batch, section);
                }
            }
        }
    }
}

/// A mesh that is solid all over needs no texture, so one draw covers all of its sections.
fn draw_whole(frame: &Frame<'_>, recorder: &mut Recorder<'_>, batch: &GpuBatch<'_>) {
    let has_both_sides = batch.mesh.sections.iter().any(|section| section.has_both_sides);
    recorder.draw(Draw {
        variant: Variant { culled: Variant::back_unless(has_both_sides), ..batch.variant() },
        groups: &[frame.uniforms, frame.joints_of(batch)],
        ..batch.draw(&SOLID, &batch.mesh.indices)
    });
}

fn draw_section(frame: &Frame<'_>, recorder: &mut Recorder<'_>, batch: &GpuBatch<'_>, section: &GpuSection) {
    let is_solid = section.coverage == Coverage::Solid;
    let [base_color, ..] = section.material.textures;
    recorder.draw(Draw {
        variant: Variant { culled: Variant::back_unless(section.has_both_sides), ..batch.variant() },
        groups: &[frame.uniforms, frame.joints_of(batch), &section.material.group],
        elements: section.indices.clone(),
        textures: if is_solid { [None; 4] } else { [base_color, None, None, None] },
        ..batch.draw(if is_solid { &SOLID } else { &CUTOUT }, &batch.mesh.indices)
    });
}
