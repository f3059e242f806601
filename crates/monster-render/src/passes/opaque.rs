//! Draws the lit sections that write depth: the solid ones, and then those with holes cut out.

use super::{DrawPass, Frame};
use crate::alpha::Coverage;
use crate::gpu::{Recipe, Recorder, Writes};
use crate::shared::{joints, materials, meshes, targets, uniforms};
use crate::{Pass, shaders};

pub static SOLID: Recipe = Recipe {
    counted_under: Pass::Main,
    shader: &shaders::MESH,
    vertex_entry: "lit_vertex",
    fragment_entry: "lit_fragment",
    groups: &[&uniforms::LAYOUT, &joints::LAYOUT, &materials::LAYOUT, &targets::SHADOW_MAP_LAYOUT],
    vertex_buffers: meshes::VERTEX_BUFFERS,
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Opaque,
};

static CUTOUT: Recipe = Recipe { fragment_entry: "cutout_fragment", ..SOLID };

static PLAIN_SCENERY: Recipe =
    Recipe { vertex_entry: "plain_scenery_vertex", fragment_entry: "plain_scenery_fragment", ..SOLID };

pub struct OpaquePass;

impl DrawPass for OpaquePass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        recorder.draw_into(&frame.scene);
        draw_sections(frame, recorder, Coverage::Solid, &SOLID);
        draw_sections(frame, recorder, Coverage::Cutout, &CUTOUT);
    }
}

fn draw_sections(frame: &Frame<'_>, recorder: &mut Recorder<'_>, coverage: Coverage, recipe: &'static Recipe) {
    for batch in frame.batches().filter(|batch| !batch.source.is_veiled) {
        for section in batch.mesh.sections_with(coverage) {
            let is_plain_scenery = section.is_scenery && coverage == Coverage::Solid && !frame.is_fine();
            frame.draw_lit(recorder, if is_plain_scenery { &PLAIN_SCENERY } else { recipe }, &batch, section);
        }
    }
}
