//! Holds a picture's pixels, and pastes other pictures and text onto it.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// A picture in sRGB, with its top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows of pixels.
    pub height: usize,
    /// Red, green and blue: `width * height` of them, row after row.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Encodes it as a PNG file, with nothing but its pixels.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("a picture has a pixel for each place");
        bytes
    }

    pub(super) fn new(width: usize, height: usize, color: [u8; 3]) -> Self {
        Self { width, height, pixels: vec![color; width * height] }
    }

    pub(super) fn paste(&mut self, [x, y]: [usize; 2], other: &Self) {
        for (row, pixels) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(y + row) * self.width + x..][..other.width].copy_from_slice(pixels);
        }
    }

    /// Writes one line of ASCII, cut off at `most_width` pixels.
    pub(super) fn write(&mut self, [x, y]: [usize; 2], text: &str, color: [u8; 3], most_width: usize) {
        let glyphs = text.chars().filter_map(|letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16));
        for (index, glyph) in glyphs.enumerate() {
            if (index + 1) * glyph.width() >= most_width.min(self.width - x) {
                break;
            }
            for (row, shades) in glyph.raster().iter().enumerate() {
                let line = &mut self.pixels[(y + row) * self.width + x + index * glyph.width()..];
                for (pixel, &shade) in line.iter_mut().zip(*shades) {
                    let mix = |under: u8, over: u8| {
                        (u32::from(under) * u32::from(255 - shade) + u32::from(over) * u32::from(shade)) / 255
                    };
                    *pixel = std::array::from_fn(|channel| mix(pixel[channel], color[channel]) as u8);
                }
            }
        }
    }
}
