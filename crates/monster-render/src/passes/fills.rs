//! Draws all of a frame's translucent, unlit triangles in one call.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Gpu, Recipe, Recorder, StreamBuffer, Writes, vertex_layout};
use crate::shared::uniforms;
use crate::{FlatVertex, Pass, shaders};

const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32];

static FILLS: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MARKS,
    vertex_entry: "fill_vertex",
    fragment_entry: "fill_fragment",
    groups: &[&uniforms::LAYOUT],
    vertex_buffers: &[vertex_layout::<FlatVertex>(wgpu::VertexStepMode::Vertex, ATTRIBUTES)],
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Blended,
};

pub struct FillPass {
    buffer: StreamBuffer,
}

impl FillPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: StreamBuffer::new(gpu, "fills") }
    }
}

impl DrawPass for FillPass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        self.buffer.write(frame.gpu, &frame.list.fills);
        recorder.draw_into(&frame.scene);
        recorder.draw(Draw {
            groups: &[frame.uniforms],
            vertex_buffers: &[self.buffer.slice_from(0)],
            ..Draw::new(&FILLS, frame.list.fills.len() as u32)
        });
    }
}
