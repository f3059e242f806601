//! Draws all of a frame's sprites in one call. Each is an instance of two triangles.

use super::{DrawPass, Frame};
use crate::gpu::{Draw, Gpu, Recipe, Recorder, StreamBuffer, Writes, vertex_layout};
use crate::shared::uniforms;
use crate::{Pass, Sprite, shaders};

static SPRITES: Recipe = Recipe {
    counted_under: Pass::Marks,
    shader: &shaders::MARKS,
    vertex_entry: "sprite_vertex",
    fragment_entry: "sprite_fragment",
    groups: &[&uniforms::LAYOUT],
    vertex_buffers: &[vertex_layout::<Sprite>(wgpu::VertexStepMode::Instance, Sprite::ATTRIBUTES)],
    topology: wgpu::PrimitiveTopology::TriangleList,
    writes: Writes::Blended,
};

pub struct SpritePass {
    buffer: StreamBuffer,
}

impl SpritePass {
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: StreamBuffer::new(gpu, "sprites") }
    }
}

impl DrawPass for SpritePass {
    fn draw(&mut self, frame: &Frame<'_>, recorder: &mut Recorder<'_>) {
        self.buffer.write(frame.gpu, &frame.list.sprites);
        recorder.draw_into(&frame.scene);
        recorder.draw(Draw {
            groups: &[frame.uniforms],
            vertex_buffers: &[self.buffer.slice_from(0)],
            instances: frame.list.sprites.len() as u32,
            ..Draw::new(&SPRITES, 6)
        });
    }
}
