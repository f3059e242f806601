//! Draws a dark line round figures, so that they stand out from a floor of their own colour.

use super::{DrawPass, Frame};
use crate::alpha::Coverage;
use crate::gpu::{Draw, Recipe, Recorder, Variant, Writes};
use crate::shared::{joints, meshes, uniforms};
use crate::{Owner, Pass, shaders};

static OUTLINE: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MESH,
    vertex_entry: "outline_vertex",
    fragment_entry: "outline_fragment",
    groups: &[&uniforms::LAYOUT, &joints::LAYOUT],
    vertex_buffers: meshes::VERTEX_BUFFERS,
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Opaque,
};

pub struct OutlinePass;

impl DrawPass for OutlinePass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        recorder.draw_into(&frame.scene);
        for batch in frame.batches().filter(|batch| frame.is_fine() && batch.source.has_outline) {
            // An open or textured surface has no dark inside to show.
            let sections = batch.mesh.sections_with(Coverage::Solid);
            for section in sections.filter(|section| !section.has_both_sides && section.material.textures == [None; 4])
            {
                recorder.draw(Draw {
                    variant: Variant { culled: Some(wgpu::Face::Front), is_fine: true, ..batch.variant() },
                    groups: &[frame.uniforms, frame.joints_of(&batch)],
                    elements: section.indices.clone(),
                    // The line is the stage's choice, so the figure is not charged for it.
                    owner: Owner::default(),
                    ..batch.draw(&OUTLINE, &batch.mesh.indices)
                });
            }
        }
    }
}
