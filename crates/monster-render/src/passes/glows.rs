//! Draws all of a frame's glows in one call. Each is an instance of two triangles that face the camera.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Gpu, Recipe, Recorder, StreamBuffer, Writes, vertex_layout};
use crate::shared::uniforms;
use crate::{Glow, Pass, shaders};

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3];

static GLOWS: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MARKS,
    vertex_entry: "glow_vertex",
    fragment_entry: "glow_fragment",
    groups: &[&uniforms::LAYOUT],
    vertex_buffers: &[vertex_layout::<Glow>(wgpu::VertexStepMode::Instance, ATTRIBUTES)],
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Blended,
};

pub struct GlowPass {
    buffer: StreamBuffer,
}

impl GlowPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: StreamBuffer::new(gpu, "glows") }
    }
}

impl DrawPass for GlowPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        self.buffer.write(frame.gpu, &frame.list.glows);
        recorder.draw_into(&frame.scene);
        recorder.draw(Draw {
            groups: &[frame.uniforms],
            vertex_buffers: &[self.buffer.slice_from(0)],
            instances: frame.list.glows.len() as u32,
            ..Draw::new(&GLOWS, 6)
        });
    }
}
