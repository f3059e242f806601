//! The little that a back end must do with memory.

/// Never used twice, so a back end can tell from an ID alone that a binding is still good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BufferId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImageId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferKind {
    Vertices,
    /// 32 bits each.
    Indices,
    /// Vertices or instances that are rewritten every frame.
    Stream,
    Uniforms,
}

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

#[derive(Clone, Copy, Debug)]
pub struct ImageShape {
    pub kind: ImageKind,
    pub size: [u32; 2],
}

impl ImageShape {
    pub fn mip_levels(self) -> u32 {
        if self.kind == ImageKind::Texture { self.size[0].max(self.size[1]).ilog2() + 1 } else { 1 }
    }

    pub fn samples(self) -> u32 {
        if matches!(self.kind, ImageKind::Color | ImageKind::Depth) { SAMPLES } else { 1 }
    }
}

/// A rectangle at the left edge of one mip level.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub mip_level: u32,
    pub top: u32,
    pub size: [u32; 2],
}

/// Freeing is immediate: it does not wait for a garbage collector.
pub trait Device {
    /// The size of one sample of the target.
    fn color_bytes(&self) -> u32;
    /// Whether a frame must be resolved into an image of its own before it can be shown.
    fn needs_resolved_image(&self) -> bool;

    fn create_buffer(&mut self, id: BufferId, kind: BufferKind, bytes: usize);
    fn write_buffer(&mut self, id: BufferId, bytes: &[u8]);
    fn free_buffer(&mut self, id: BufferId);

    fn create_image(&mut self, id: ImageId, shape: ImageShape);
    fn write_image(&mut self, id: ImageId, region: Region, bytes: &[u8]);
    fn free_image(&mut self, id: ImageId);
}
