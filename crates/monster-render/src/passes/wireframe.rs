//! Draws the edges of each batch that asks for a wireframe.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Recipe, Recorder, Writes};
use crate::shared::{joints, meshes, uniforms};
use crate::{Pass, shaders};

static WIREFRAME: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MESH,
    vertex_entry: "wire_vertex",
    fragment_entry: "wire_fragment",
    groups: &[&uniforms::LAYOUT, &joints::LAYOUT],
    vertex_buffers: meshes::VERTEX_BUFFERS,
    topology: wgpu::PrimitiveTopology::LineList,
    writes: Writes::Blended,
};

pub struct WireframePass;

impl DrawPass for WireframePass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        recorder.draw_into(&frame.scene);
        for batch in frame.batches().filter(|batch| batch.source.wireframe) {
            if let Some(edges) = &batch.mesh.edges {
                let groups = &[frame.uniforms, frame.joints_of(&batch)];
                recorder.draw(Draw { groups, ..batch.draw(&WIREFRAME, edges) });
            }
        }
    }
}
