//! wgpu's buffers and textures, by ID.

use std::collections::BTreeMap;

use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::groups::Groups;
use crate::device::{BufferId, BufferKind, Device, ImageId, ImageKind, ImageShape, Region};

pub struct Buffer {
    pub raw: wgpu::Buffer,
    pub group: Option<wgpu::BindGroup>,
}

pub struct Image {
    raw: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub group: Option<wgpu::BindGroup>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

pub struct WgpuDevice {
    buffers: BTreeMap<BufferId, Buffer>,
    images: BTreeMap<ImageId, Image>,
    pub groups: Groups,
    target_format: TextureFormat,
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl WgpuDevice {
    pub fn new(raw: wgpu::Device, queue: wgpu::Queue, target_format: TextureFormat) -> Self {
        Self { buffers: BTreeMap::new(), images: BTreeMap::new(), groups: Groups::new(&raw), target_format, raw, queue }
    }

    pub fn buffer(&self, id: BufferId) -> &Buffer {
        &self.buffers[&id]
    }

    pub fn image(&self, id: ImageId) -> &Image {
        &self.images[&id]
    }

    pub fn format(&self, kind: ImageKind) -> TextureFormat {
        match kind {
            ImageKind::Texture => TextureFormat::Rgba8UnormSrgb,
            ImageKind::Rows => TextureFormat::Rgba32Float,
            ImageKind::ShadowMap => TextureFormat::Depth32Float,
            ImageKind::Depth => TextureFormat::Depth24Plus,
            ImageKind::Color | ImageKind::Resolved => self.target_format,
        }
    }
}

impl Device for WgpuDevice {
    fn color_bytes(&self) -> u32 {
        self.target_format.block_copy_size(None).unwrap_or(4)
    }

    fn needs_resolved_image(&self) -> bool {
        false
    }

    fn create_buffer(&mut self, id: BufferId, kind: BufferKind, bytes: usize) {
        let usage = BufferUsages::COPY_DST
            | match kind {
                BufferKind::Vertices | BufferKind::Stream => BufferUsages::VERTEX,
                BufferKind::Indices => BufferUsages::INDEX,
                BufferKind::Uniforms => BufferUsages::UNIFORM,
            };
        let descriptor = wgpu::BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false };
        let raw = self.raw.create_buffer(&descriptor);
        let group = (kind == BufferKind::Uniforms).then(|| self.groups.for_uniforms(&self.raw, &raw));
        self.buffers.insert(id, Buffer { raw, group });
    }

    fn write_buffer(&mut self, id: BufferId, bytes: &[u8]) {
        self.queue.write_buffer(&self.buffer(id).raw, 0, bytes);
    }

    fn free_buffer(&mut self, id: BufferId) {
        self.buffers.remove(&id);
    }

    fn create_image(&mut self, id: ImageId, shape: ImageShape) {
        let [width, height] = shape.size;
        let raw = self.raw.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: shape.mip_levels(),
            sample_count: shape.samples(),
            dimension: wgpu::TextureDimension::D2,
            format: self.format(shape.kind),
            usage: match shape.kind {
                ImageKind::Texture | ImageKind::Rows => TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                ImageKind::ShadowMap => TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
                ImageKind::Color | ImageKind::Depth | ImageKind::Resolved => TextureUsages::RENDER_ATTACHMENT,
            },
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = raw.create_view(&Default::default());
        self.images.insert(id, Image { group: self.groups.for_image(&self.raw, shape.kind, &view), raw, view });
    }

    fn write_image(&mut self, id: ImageId, Region { mip_level, top, size: [width, height] }: Region, bytes: &[u8]) {
        let (texture, origin) = (&self.image(id).raw, wgpu::Origin3d { x: 0, y: top, z: 0 });
        let bytes_per_row = Some(bytes.len() as u32 / height);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { texture, mip_level, origin, aspect: wgpu::TextureAspect::All },
            bytes,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    fn free_image(&mut self, id: ImageId) {
        self.images.remove(&id);
    }
}
