//! Joint matrices in a float texture, since WebGL2 has no storage buffers. Baked rows come first, then this frame's.

use std::sync::{Arc, Weak};

use crate::device::{ImageKind, Region};
use crate::gpu::{Gpu, Image};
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
    pub fn new(gpu: &mut Gpu, lines: usize) -> Self {
        let image = gpu.image(ImageKind::Rows, [PER_LINE as u32 * 3, lines as u32]);
        Self { image, lines, baked: Vec::new(), frame_start: 0 }
    }

    pub fn upload(&mut self, gpu: &mut Gpu, list: &DrawList) {
        let baked_lines = list.baked.iter().map(|rows| rows.len()).sum::<usize>().div_ceil(PER_LINE);
        let lines = (baked_lines + list.rows.len().div_ceil(PER_LINE)).next_power_of_two();
        if lines > self.lines || lines * 4 < self.lines {
            let old = std::mem::replace(self, Self::new(gpu, lines));
            gpu.free_image(old.image);
        }
        let address = |rows: *const [Row]| rows.cast::<Row>();
        let wanted = list.baked.iter().map(|rows| address(Arc::as_ptr(rows)));
        if !self.baked.iter().map(|rows| address(rows.as_ptr())).eq(wanted) {
            self.baked = list.baked.iter().map(Arc::downgrade).collect();
            self.write(gpu, 0, &list.baked.concat());
        }
        self.frame_start = baked_lines * PER_LINE;
        self.write(gpu, baked_lines, &list.rows);
    }

    fn write(&self, gpu: &mut Gpu, first_line: usize, rows: &[Row]) {
        let whole_lines = rows.len() / PER_LINE;
        let (whole, part) = rows.split_at(whole_lines * PER_LINE);
        for (top, rows, lines) in [(first_line, whole, whole_lines), (first_line + whole_lines, part, 1)] {
            if !rows.is_empty() {
                let size = [(rows.len() / lines * 3) as u32, lines as u32];
                let region = Region { mip_level: 0, top: top as u32, size };
                gpu.device.write_image(self.image.id, region, bytemuck::cast_slice(rows));
            }
        }
    }
}
