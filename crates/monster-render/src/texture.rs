//! Defines textures as the caller owns them, and makes their mip levels.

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

    /// Gives the next mip level, or `None` after the last.
    pub(crate) fn halved(&self) -> Option<Self> {
        if self.width.max(self.height) <= 1 {
            return None;
        }
        let width = (self.width / 2).max(1);
        let height = (self.height / 2).max(1);
        let mut pixels = Vec::with_capacity((width * height * 4) as usize);
        for y in 0..height {
            for x in 0..width {
                pixels.extend((0..4).map(|channel| self.mean_of_four(x * 2, y * 2, channel)));
            }
        }
        Some(Self { width, height, pixels })
    }

    /// Averages one channel over the two-by-two block with this top left corner.
    fn mean_of_four(&self, left: u32, top: u32, channel: u32) -> u8 {
        let value_at = |x: u32, y: u32| {
            let pixel = y.min(self.height - 1) * self.width + x.min(self.width - 1);
            u32::from(self.pixels[(pixel * 4 + channel) as usize])
        };
        let sum = value_at(left, top) + value_at(left + 1, top) + value_at(left, top + 1) + value_at(left + 1, top + 1);
        ((sum + 2) / 4) as u8
    }
}
