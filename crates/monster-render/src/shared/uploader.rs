//! Copies textures to the GPU, and has it make their mip levels.

use std::cell::OnceCell;

use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{TextureFormat, TextureUsages};

use crate::Texture;
use crate::gpu::{Gpu, Image, ImageDescriptor};

/// Uploads textures of one format. The GPU averages an sRGB format's colours as light, so a fine pattern keeps its
/// brightness from afar.
pub struct Uploader {
    format: TextureFormat,
    /// It is made for the first texture that has more than one level.
    blitter: OnceCell<TextureBlitter>,
}

impl Uploader {
    pub fn new(format: TextureFormat) -> Self {
        Self { format, blitter: OnceCell::new() }
    }

    pub fn upload(&self, gpu: &Gpu, texture: &Texture) -> Image {
        let size = [texture.width, texture.height];
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT;
        let descriptor = ImageDescriptor::new("mesh texture", size, self.format, usage);
        let mip_levels = texture.mip_levels();
        let image = Image::new(gpu, ImageDescriptor { mip_levels, ..descriptor });
        image.write(gpu, 0, size, &texture.pixels);
        if mip_levels > 1 {
            self.fill_mip_levels(gpu, &image, mip_levels);
        }
        image
    }

    fn fill_mip_levels(&self, gpu: &Gpu, image: &Image, mip_levels: u32) {
        let blitter = self.blitter.get_or_init(|| {
            TextureBlitterBuilder::new(&gpu.device, self.format).sample_type(wgpu::FilterMode::Linear).build()
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for level in 1..mip_levels {
            blitter.copy(&gpu.device, &mut encoder, &image.mip_level(level - 1), &image.mip_level(level));
        }
        gpu.queue.submit([encoder.finish()]);
    }
}
