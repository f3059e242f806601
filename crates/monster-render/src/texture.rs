//! Defines textures as the caller owns them, and makes their mip levels.

use std::sync::LazyLock;

/// An image with four bytes for each pixel, top row first. The field of a [`Section`](crate::Section) that holds it
/// says what the bytes mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// The pixels in a row. It is at least 1, and every WebGL2 device takes 2,048.
    pub width: u32,
    /// The number of rows, within the same limits.
    pub height: u32,
    /// Exactly `width * height * 4` bytes of RGBA. The renderer makes the mip levels.
    pub pixels: Vec<u8>,
}

impl Texture {
    /// Counts the levels of a whole chain, down to one pixel.
    pub(crate) fn mip_levels(&self) -> u32 {
        self.width.max(self.height).ilog2() + 1
    }

    /// Gives the next mip level, or `None` after the last. Colours in sRGB are averaged as light, so that a fine pattern
    /// keeps its brightness from afar.
    pub(crate) fn halved(&self, format: wgpu::TextureFormat) -> Option<Self> {
        if self.width.max(self.height) <= 1 {
            return None;
        }
        let width = (self.width / 2).max(1);
        let height = (self.height / 2).max(1);
        let mut pixels = Vec::with_capacity((width * height * 4) as usize);
        for y in 0..height {
            for x in 0..width {
                for channel in 0..4 {
                    let block = self.block(x * 2, y * 2, channel);
                    pixels.push(if format == wgpu::TextureFormat::Rgba8UnormSrgb && channel < 3 {
                        mean_as_light(block)
                    } else {
                        mean(block)
                    });
                }
            }
        }
        Some(Self { width, height, pixels })
    }

    /// Gives one channel of the two-by-two block with this top left corner.
    fn block(&self, left: u32, top: u32, channel: u32) -> [u8; 4] {
        [[left, top], [left + 1, top], [left, top + 1], [left + 1, top + 1]].map(|[x, y]| {
            let pixel = y.min(self.height - 1) * self.width + x.min(self.width - 1);
            self.pixels[(pixel * 4 + channel) as usize]
        })
    }
}

fn mean(block: [u8; 4]) -> u8 {
    ((block.map(u32::from).iter().sum::<u32>() + 2) / 4) as u8
}

/// The light, from 0 to 1, that each sRGB byte stands for.
static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let value = byte as f32 / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    })
});

fn mean_as_light(block: [u8; 4]) -> u8 {
    let light = block.map(|byte| LIGHT[usize::from(byte)]).iter().sum::<f32>() / 4.0;
    let above = LIGHT.partition_point(|&level| level < light).clamp(1, 255);
    (if light - LIGHT[above - 1] < LIGHT[above] - light { above - 1 } else { above }) as u8
}

#[cfg(test)]
mod tests {
    use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};

    use super::*;

    #[test]
    fn colours_are_averaged_as_light_and_all_else_as_numbers() {
        let stripes = Texture { width: 2, height: 1, pixels: vec![0, 77, 255, 0, 255, 77, 255, 255] };
        assert_eq!(stripes.halved(Rgba8UnormSrgb).unwrap().pixels, [188, 77, 255, 128]);
        assert_eq!(stripes.halved(Rgba8Unorm).unwrap().pixels, [128, 77, 255, 128]);
    }
}
