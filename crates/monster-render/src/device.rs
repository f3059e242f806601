//! The little that a back end must do with memory.

/// Never used twice, so a back end can tell from an ID alone that a binding is still good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BufferId(pub u32);

/// Names an image on a [`Device`]. Like a [`BufferId`], it is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageId(pub u32);

/// What a buffer will be bound as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    /// A mesh's vertices, written once.
    Vertices,
    /// 32 bits each.
    Indices,
    /// Vertices or instances that are rewritten every frame.
    Stream,
    /// The frame's camera and lighting, rewritten every frame.
    Uniforms,
}

/// What an image is for, which decides its format and how it is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    /// sRGB with every mip level, filtered and repeating.
    Texture,
    /// Four floats a texel, unfiltered.
    Rows,
    /// 32-bit depth, read through a filtered comparison.
    ShadowMap,
    /// Multisampled, in the target's format.
    Color,
    /// Multisampled.
    Depth,
    /// `Color` with its samples averaged.
    Resolved,
}

pub const SAMPLES: u32 = 4;

/// All that a back end needs to allocate an image.
#[derive(Clone, Copy, Debug)]
pub struct ImageShape {
    /// Decides its format, its mip levels and its samples.
    pub kind: ImageKind,
    /// Width and height in texels, at mip level 0.
    pub size: [u32; 2],
}

impl ImageShape {
    /// A whole chain, down to one texel, for a texture; 1 for any other kind.
    pub fn mip_levels(self) -> u32 {
        if self.kind == ImageKind::Texture { self.size[0].max(self.size[1]).ilog2() + 1 } else { 1 }
    }

    /// 4 for the colour and depth targets; 1 for any other kind.
    pub fn samples(self) -> u32 {
        if matches!(self.kind, ImageKind::Color | ImageKind::Depth) { SAMPLES } else { 1 }
    }
}

/// A rectangle at the left edge of one mip level.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// 0 is the full size.
    pub mip_level: u32,
    /// Its first row of texels, from 0.
    pub top: u32,
    /// Width and height, in texels of that level.
    pub size: [u32; 2],
}

/// Freeing is immediate: it does not wait for a garbage collector.
pub trait Device {
    /// The size of one sample of the target.
    fn color_bytes(&self) -> u32;
    /// Whether a frame must be resolved into an image of its own before it can be shown.
    fn needs_resolved_image(&self) -> bool;

    /// Allocates `bytes` under a new ID. It is written before anything draws from it.
    fn create_buffer(&mut self, id: BufferId, kind: BufferKind, bytes: usize);
    /// Overwrites it from its start. `bytes` may be shorter than the buffer, never longer.
    fn write_buffer(&mut self, id: BufferId, bytes: &[u8]);
    /// Releases its memory. The ID is not given again.
    fn free_buffer(&mut self, id: BufferId);

    /// Allocates every mip level of the shape under a new ID.
    fn create_image(&mut self, id: ImageId, shape: ImageShape);
    /// `bytes` holds the region's rows from the top, with no padding. Only textures and joint rows are written.
    fn write_image(&mut self, id: ImageId, region: Region, bytes: &[u8]);
    /// Releases its memory, in all its levels. The ID is not given again.
    fn free_image(&mut self, id: ImageId);
}
