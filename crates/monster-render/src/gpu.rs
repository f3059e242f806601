//! GPU buffers and textures that count themselves, and that are freed when dropped instead of when collected.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use bytemuck::Pod;

use crate::Resources;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    live: Rc<Cell<Resources>>,
}

/// One resource's share of the live count.
struct Ticket {
    live: Rc<Cell<Resources>>,
    share: Resources,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let (live, share) = (self.live.get(), self.share);
        self.live.set(Resources {
            buffers: live.buffers - share.buffers,
            textures: live.textures - share.textures,
            bytes: live.bytes - share.bytes,
        });
    }
}

pub struct Buffer {
    buffer: wgpu::Buffer,
    _ticket: Ticket,
}

pub struct Image {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    _ticket: Ticket,
}

pub struct ImageShape {
    pub size: [u32; 2],
    pub format: wgpu::TextureFormat,
    pub usage: wgpu::TextureUsages,
    pub samples: u32,
    pub mip_levels: u32,
}

impl ImageShape {
    pub fn new(size: [u32; 2], format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> Self {
        Self { size, format, usage, samples: 1, mip_levels: 1 }
    }
}

impl Gpu {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue, live: Rc::default() }
    }

    pub fn resources(&self) -> Resources {
        self.live.get()
    }

    fn ticket(&self, share: Resources) -> Ticket {
        let live = self.live.get();
        self.live.set(Resources {
            buffers: live.buffers + share.buffers,
            textures: live.textures + share.textures,
            bytes: live.bytes + share.bytes,
        });
        Ticket { live: self.live.clone(), share }
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        Buffer { buffer, _ticket: self.ticket(Resources { buffers: 1, textures: 0, bytes: size }) }
    }

    pub fn buffer_with<T: Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> Buffer {
        let buffer = self.buffer(size_of_val(items) as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(items));
        buffer
    }

    pub fn image(&self, shape: &ImageShape) -> Image {
        let [width, height] = shape.size;
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: shape.mip_levels,
            sample_count: shape.samples,
            dimension: wgpu::TextureDimension::D2,
            format: shape.format,
            usage: shape.usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let level = |mip: u32| u64::from((width >> mip).max(1)) * u64::from((height >> mip).max(1));
        let texel_bytes = shape.format.block_copy_size(None).unwrap_or(4) * shape.samples;
        let bytes = (0..shape.mip_levels).map(level).sum::<u64>() * u64::from(texel_bytes);
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        Image { texture, view, _ticket: self.ticket(Resources { buffers: 0, textures: 1, bytes }) }
    }

    /// Fills a rectangle at the left edge of one mip level.
    pub fn write_image(&self, image: &Image, mip_level: u32, top: u32, [width, height]: [u32; 2], bytes: &[u8]) {
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                texture: &image.texture,
                mip_level,
                origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                aspect: wgpu::TextureAspect::All,
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / height),
                rows_per_image: None,
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// Binds `resources` as 0, 1, 2 and so on.
    pub fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource<'_>]) -> wgpu::BindGroup {
        let numbered = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = numbered.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.buffer.destroy();
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.texture.destroy();
    }
}

/// A vertex buffer that is rewritten every frame.
pub struct GrowingBuffer(Buffer);

impl GrowingBuffer {
    const SMALLEST: u64 = 4096;

    pub fn new(gpu: &Gpu) -> Self {
        Self(gpu.buffer(Self::SMALLEST, wgpu::BufferUsages::VERTEX))
    }

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let fitting = (size_of_val(items) as u64).next_power_of_two().max(Self::SMALLEST);
        // It shrinks only when far too large, so that a count that wavers does not reallocate.
        if self.size() < fitting || self.size() > fitting * 16 {
            self.0 = gpu.buffer(fitting, wgpu::BufferUsages::VERTEX);
        }
        if !items.is_empty() {
            gpu.queue.write_buffer(self, 0, bytemuck::cast_slice(items));
        }
    }
}

impl Deref for GrowingBuffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0
    }
}
