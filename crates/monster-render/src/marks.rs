//! Unlit things drawn after the meshes: glows, translucent fills and lines. Each kind is one draw call.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::gpu::{Gpu, GrowingBuffer};
use crate::pipelines::Pipeline;
use crate::plan::{Draw, Draws, Input};
use crate::{DrawList, Owner};

/// An unlit colour with an opacity, for lines and fills.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    /// sRGB and opacity.
    color: [u8; 4],
    /// 1 to show through whatever is in front.
    on_top: f32,
}

impl Paint {
    /// From sRGB, and an opacity from 0 to 1. Meshes in front of it hide it.
    pub const fn new([r, g, b]: [u8; 3], opacity: f32) -> Self {
        Self { color: [r, g, b, (opacity * 255.0) as u8], on_top: 0.0 }
    }

    /// The same paint, showing through whatever is in front.
    pub const fn on_top(self) -> Self {
        Self { on_top: 1.0, ..self }
    }
}

/// A line with round ends. With both ends at one point it is a dot.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// One end, in the world. A line with an end behind the camera is not drawn.
    pub from: Vec3,
    /// The other end, in the world.
    pub to: Vec3,
    /// In CSS pixels.
    pub width: f32,
    /// The same along its whole length.
    pub paint: Paint,
}

/// A corner of an unlit, translucent triangle, which is seen from both sides.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    /// In the world.
    pub position: Vec3,
    /// Blended across the triangle with that of the other corners.
    pub paint: Paint,
}

/// A soft disc of light that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Glow {
    /// In the world.
    pub center: Vec3,
    /// Metres at which it has faded to nothing.
    pub radius: f32,
    /// Linear RGB.
    pub color: Vec3,
}

impl Line {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32, 3 => Unorm8x4, 4 => Float32];
}

impl FlatVertex {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32];
}

impl Glow {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3];
}

pub(crate) struct Marks {
    glows: GrowingBuffer,
    fills: GrowingBuffer,
    lines: GrowingBuffer,
}

impl Marks {
    pub fn new(gpu: &mut Gpu) -> Self {
        Self { glows: GrowingBuffer::new(gpu), fills: GrowingBuffer::new(gpu), lines: GrowingBuffer::new(gpu) }
    }

    pub fn upload(&mut self, gpu: &mut Gpu, list: &DrawList) {
        self.glows.write(gpu, bytemuck::cast_slice(&list.glows));
        self.fills.write(gpu, bytemuck::cast_slice(&list.fills));
        self.lines.write(gpu, bytemuck::cast_slice(&list.lines));
    }

    pub fn draw(&self, list: &DrawList, draws: &mut Draws) {
        for (pipeline, buffer, vertices, instances) in [
            (Pipeline::Glows, &self.glows, 6, list.glows.len() as u32),
            (Pipeline::Fills, &self.fills, list.fills.len() as u32, 1),
            (Pipeline::Lines, &self.lines, 6, list.lines.len() as u32),
        ] {
            if vertices > 0 && instances > 0 {
                let inputs = [Some(Input { buffer: buffer.id(), offset: 0 }), None];
                let elements = 0..vertices;
                let draw =
                    Draw { pipeline, both_sides: false, inputs, indices: None, elements, instances, texture: None };
                draws.push(draw, Owner::default(), None);
            }
        }
    }
}
