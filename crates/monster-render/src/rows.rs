//! Joint matrices in a float texture, since WebGL2 has no storage buffers. Baked rows come first, then this frame's.

use std::sync::{Arc, Weak};

use crate::gpu::{Gpu, Image, ImageShape};
use crate::{DrawList, Row};

/// Matrices across the texture. The shader has the same constant.
const PER_LINE: usize = 512;

pub struct RowTexture {
    pub image: Image,
    lines: usize,
    baked: Vec<Weak<[Row]>>,
    /// The index of this frame's first matrix.
    pub frame_start: usize,
}

impl RowTexture {
    pub fn new(gpu: &Gpu, lines: usize) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let shape = ImageShape::new([PER_LINE as u32 * 3, lines as u32], wgpu::TextureFormat::Rgba32Float, usage);
        Self { image: gpu.image(&shape), lines, baked: Vec::new(), frame_start: 0 }
    }

    /// Returns whether the texture was replaced, and must be bound again.
    pub fn upload(&mut self, gpu: &Gpu, list: &DrawList) -> bool {
        let baked_lines = list.baked.iter().map(|rows| rows.len()).sum::<usize>().div_ceil(PER_LINE);
        let lines = (baked_lines + list.rows.len().div_ceil(PER_LINE)).next_power_of_two();
        let replaced = lines > self.lines || lines * 4 < self.lines;
        if replaced {
            *self = Self::new(gpu, lines);
        }
        let address = |rows: *const [Row]| rows.cast::<Row>();
        let wanted = list.baked.iter().map(|rows| address(Arc::as_ptr(rows)));
        if !self.baked.iter().map(|rows| address(rows.as_ptr())).eq(wanted) {
            self.baked = list.baked.iter().map(Arc::downgrade).collect();
            self.write(gpu, 0, &list.baked.concat());
        }
        self.frame_start = baked_lines * PER_LINE;
        self.write(gpu, baked_lines, &list.rows);
        replaced
    }

    fn write(&self, gpu: &Gpu, first_line: usize, rows: &[Row]) {
        let whole_lines = rows.len() / PER_LINE;
        let (whole, part) = rows.split_at(whole_lines * PER_LINE);
        for (top, rows, lines) in [(first_line, whole, whole_lines), (first_line + whole_lines, part, 1)] {
            if !rows.is_empty() {
                let size = [(rows.len() / lines * 3) as u32, lines as u32];
                gpu.write_image(&self.image, 0, top as u32, size, bytemuck::cast_slice(rows));
            }
        }
    }
}
