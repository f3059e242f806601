//! The images that a frame is drawn into.

use crate::device::ImageKind;
use crate::gpu::{Gpu, Image};

/// Texels along each side of the shadow map.
pub const SHADOW_SIZE: u32 = 1024;

pub struct Targets {
    pub size: [u32; 2],
    pub color: Image,
    pub depth: Image,
    resolved: Option<Image>,
}

impl Targets {
    pub fn new(gpu: &mut Gpu, size: [u32; 2]) -> Self {
        Self {
            size,
            color: gpu.image(ImageKind::Color, size),
            depth: gpu.image(ImageKind::Depth, size),
            resolved: gpu.device.needs_resolved_image().then(|| gpu.image(ImageKind::Resolved, size)),
        }
    }

    pub fn resize(&mut self, gpu: &mut Gpu, size: [u32; 2]) {
        if self.size != size {
            let old = std::mem::replace(self, Self::new(gpu, size));
            [old.color, old.depth].into_iter().chain(old.resolved).for_each(|image| gpu.free_image(image));
        }
    }
}
