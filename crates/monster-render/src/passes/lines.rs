//! Draws all of a frame's lines in one call. Each is an instance of two triangles.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Gpu, Recipe, Recorder, StreamBuffer, Writes, vertex_layout};
use crate::shared::uniforms;
use crate::{Line, Pass, shaders};

const ATTRIBUTES: &[wgpu::VertexAttribute] =
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Unorm8x4, 4 => Float32];

static LINES: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MARKS,
    vertex_entry: "line_vertex",
    fragment_entry: "line_fragment",
    groups: &[&uniforms::LAYOUT],
    vertex_buffers: &[vertex_layout::<Line>(wgpu::VertexStepMode::Instance, ATTRIBUTES)],
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Blended,
};

pub struct LinePass {
    buffer: StreamBuffer,
}

impl LinePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: StreamBuffer::new(gpu, "lines") }
    }
}

impl DrawPass for LinePass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        self.buffer.write(frame.gpu, &frame.list.lines);
        recorder.draw_into(&frame.scene);
        recorder.draw(Draw {
            groups: &[frame.uniforms],
            vertex_buffers: &[self.buffer.slice_from(0)],
            instances: frame.list.lines.len() as u32,
            ..Draw::new(&LINES, 6)
        });
    }
}
