//! Defines textures as the caller owns them.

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
}
