//! The textures that a frame is drawn into.

use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{Gpu, Image, ImageShape};

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24Plus;
pub const SHADOW_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const SHADOW_SIZE: u32 = 1024;

pub struct Targets {
    pub size: [u32; 2],
    pub color: Image,
    pub depth: Image,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Self {
        let image = |format| {
            gpu.image(&ImageShape {
                samples: SAMPLES,
                ..ImageShape::new(size, format, TextureUsages::RENDER_ATTACHMENT)
            })
        };
        Self { size, color: image(format), depth: image(DEPTH_FORMAT) }
    }
}

pub fn shadow_map(gpu: &Gpu) -> Image {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    gpu.image(&ImageShape::new([SHADOW_SIZE; 2], SHADOW_FORMAT, usage))
}

pub fn cleared_depth(image: &Image, store: wgpu::StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view: &image.view, depth_ops, stencil_ops: None }
}
