//! Unlit things drawn after the meshes: glows, translucent fills and lines. Each kind is one draw call.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::gpu::{Gpu, GrowingBuffer};
use crate::pipelines::Pipelines;
use crate::stats::{FrameStats, Pass};
use crate::{DrawList, Owner};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    /// sRGB and opacity.
    color: [u8; 4],
    /// 1 to show through whatever is in front.
    on_top: f32,
}

impl Paint {
    pub const fn new([r, g, b]: [u8; 3], opacity: f32) -> Self {
        Self { color: [r, g, b, (opacity * 255.0) as u8], on_top: 0.0 }
    }

    pub const fn on_top(self) -> Self {
        Self { on_top: 1.0, ..self }
    }
}

/// A line with round ends. With both ends at one point it is a dot.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    /// In CSS pixels.
    pub width: f32,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    pub position: Vec3,
    pub paint: Paint,
}

/// A soft disc of light that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Glow {
    pub center: Vec3,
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
    pub fn new(gpu: &Gpu) -> Self {
        Self { glows: GrowingBuffer::new(gpu), fills: GrowingBuffer::new(gpu), lines: GrowingBuffer::new(gpu) }
    }

    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        self.glows.write(gpu, &list.glows);
        self.fills.write(gpu, &list.fills);
        self.lines.write(gpu, &list.lines);
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pipelines: &Pipelines,
        list: &DrawList,
        stats: &mut FrameStats,
    ) {
        for (pipeline, buffer, vertices, instances) in [
            (&pipelines.glows, &self.glows, 6, list.glows.len() as u32),
            (&pipelines.fills, &self.fills, list.fills.len() as u32, 1),
            (&pipelines.lines, &self.lines, 6, list.lines.len() as u32),
        ] {
            if vertices > 0 && instances > 0 {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, buffer.slice(..));
                pass.draw(0..vertices, 0..instances);
                stats.count(Pass::Marks, Owner::default(), vertices / 3, instances, None);
            }
        }
    }
}
