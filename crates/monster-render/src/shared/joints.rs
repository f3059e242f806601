//! Keeps joint matrices in a float texture, since WebGL2 has no storage buffers. Baked poses precede this frame's.

use std::sync::{Arc, Weak};

use wgpu::{ShaderStages, TextureFormat, TextureSampleType, TextureUsages};

use crate::gpu::{Gpu, GroupLayout, Image, ImageDescriptor, texture_binding};
use crate::{DrawList, Row};

/// It holds the joint matrices, and then a mesh's morph offsets.
pub static LAYOUT: GroupLayout = GroupLayout {
    label: "joint matrices",
    visibility: ShaderStages::VERTEX,
    bindings: &[texture_binding(TextureSampleType::Float { filterable: false }); 2],
};

/// `skin.wgsl` has the same constant.
const MATRICES_PER_LINE: usize = 512;
const TEXELS_PER_MATRIX: usize = 3;

pub struct JointTexture {
    pub group: wgpu::BindGroup,
    /// The index of this frame's first matrix.
    pub frame_start: usize,
    image: Image,
    lines: usize,
    /// The baked poses that the texture holds, in order.
    baked: Vec<Weak<[Row]>>,
}

impl JointTexture {
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_lines(gpu, 1)
    }

    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        let baked_lines = list.baked.iter().map(|rows| rows.len()).sum::<usize>().div_ceil(MATRICES_PER_LINE);
        let lines = (baked_lines + list.rows.len().div_ceil(MATRICES_PER_LINE)).next_power_of_two();
        if lines > self.lines || lines * 4 < self.lines {
            *self = Self::with_lines(gpu, lines);
        }
        let held = self.baked.iter().map(|rows| rows.as_ptr().addr());
        let wanted = list.baked.iter().map(|rows| Arc::as_ptr(rows).addr());
        if !held.eq(wanted) {
            self.baked = list.baked.iter().map(Arc::downgrade).collect();
            self.write(gpu, 0, &list.baked.concat());
        }
        self.frame_start = baked_lines * MATRICES_PER_LINE;
        self.write(gpu, baked_lines, &list.rows);
    }

    /// Binds the matrices with a mesh's morph offsets.
    pub fn group_with(&self, gpu: &Gpu, morph_offsets: &Image) -> wgpu::BindGroup {
        LAYOUT.bind(gpu, &[self.image.as_binding(), morph_offsets.as_binding()])
    }

    fn with_lines(gpu: &Gpu, lines: usize) -> Self {
        let size = [(MATRICES_PER_LINE * TEXELS_PER_MATRIX) as u32, lines as u32];
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let image = Image::new(gpu, ImageDescriptor::new(LAYOUT.label, size, TextureFormat::Rgba32Float, usage));
        // A mesh with no morph offsets never reads the second binding, so any texture will do there.
        let group = LAYOUT.bind(gpu, &[image.as_binding(), image.as_binding()]);
        Self { group, frame_start: 0, image, lines, baked: Vec::new() }
    }

    /// Writes the whole lines as one rectangle, and what is left over as another.
    fn write(&self, gpu: &Gpu, first_line: usize, matrices: &[Row]) {
        let whole_lines = matrices.len() / MATRICES_PER_LINE;
        let (whole, rest) = matrices.split_at(whole_lines * MATRICES_PER_LINE);
        self.write_rectangle(gpu, first_line, whole_lines, whole);
        self.write_rectangle(gpu, first_line + whole_lines, 1, rest);
    }

    fn write_rectangle(&self, gpu: &Gpu, top: usize, lines: usize, matrices: &[Row]) {
        if !matrices.is_empty() {
            let size = [(matrices.len() / lines * TEXELS_PER_MATRIX) as u32, lines as u32];
            self.image.write(gpu, top as u32, size, bytemuck::cast_slice(matrices));
        }
    }
}
