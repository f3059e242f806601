//! Allocates buffers and images, and counts them while they live.
//!
//! Each is destroyed when it is dropped, since a browser would otherwise hold its memory until a garbage collection.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::Pod;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::Gpu;
use crate::Resources;

/// The running totals behind [`Resources`]. They are atomic so that a renderer can move between threads.
#[derive(Default)]
pub struct Ledger {
    buffers: AtomicU32,
    images: AtomicU32,
    bytes: AtomicU64,
}

impl Ledger {
    pub fn totals(&self) -> Resources {
        Resources {
            buffers: self.buffers.load(Relaxed),
            textures: self.images.load(Relaxed),
            bytes: self.bytes.load(Relaxed),
        }
    }
}

pub struct Buffer {
    pub raw: wgpu::Buffer,
    ledger: Arc<Ledger>,
}

impl Buffer {
    pub fn new(gpu: &Gpu, label: &str, usage: BufferUsages, bytes: usize) -> Self {
        let raw = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        gpu.ledger.buffers.fetch_add(1, Relaxed);
        gpu.ledger.bytes.fetch_add(raw.size(), Relaxed);
        Self { raw, ledger: gpu.ledger.clone() }
    }

    pub fn with_contents<T: Pod>(gpu: &Gpu, label: &str, usage: BufferUsages, items: &[T]) -> Self {
        let buffer = Self::new(gpu, label, usage, size_of_val(items));
        buffer.write(gpu, items);
        buffer
    }

    /// Overwrites the buffer from its start, and leaves what lies beyond `items`.
    pub fn write<T: Pod>(&self, gpu: &Gpu, items: &[T]) {
        if !items.is_empty() {
            gpu.queue.write_buffer(&self.raw, 0, bytemuck::cast_slice(items));
        }
    }

    /// Says how many items of type `T` the buffer has room for.
    pub fn capacity<T>(&self) -> u32 {
        (self.raw.size() / size_of::<T>() as u64) as u32
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.ledger.buffers.fetch_sub(1, Relaxed);
        self.ledger.bytes.fetch_sub(self.raw.size(), Relaxed);
        self.raw.destroy();
    }
}

/// A vertex buffer that is rewritten every frame, and resized to fit.
pub struct StreamBuffer {
    label: &'static str,
    buffer: Buffer,
}

impl StreamBuffer {
    const SMALLEST_BYTES: usize = 4096;

    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self { label, buffer: Buffer::new(gpu, label, BufferUsages::VERTEX, Self::SMALLEST_BYTES) }
    }

    pub fn write<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let needed = size_of_val(items).next_power_of_two().max(Self::SMALLEST_BYTES);
        let held = self.buffer.raw.size() as usize;
        // It shrinks only when far too large, so that a count that wavers does not reallocate.
        if held < needed || held / 16 > needed {
            self.buffer = Buffer::new(gpu, self.label, BufferUsages::VERTEX, needed);
        }
        self.buffer.write(gpu, items);
    }

    /// Gives the buffer from this many bytes in.
    pub fn slice_from(&self, offset: usize) -> wgpu::BufferSlice<'_> {
        self.buffer.raw.slice(offset as u64..)
    }
}

/// A two-dimensional texture on the GPU, with a view of the whole of it.
pub struct Image {
    pub view: wgpu::TextureView,
    bytes: u64,
    ledger: Arc<Ledger>,
}

#[derive(Clone, Copy)]
pub struct ImageDescriptor {
    pub label: &'static str,
    /// The width and height in texels.
    pub size: [u32; 2],
    pub format: TextureFormat,
    pub usage: TextureUsages,
    pub mip_levels: u32,
    pub samples: u32,
}

impl ImageDescriptor {
    /// Describes an image with one mip level and one sample.
    pub fn new(label: &'static str, size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> Self {
        Self { label, size, format, usage, mip_levels: 1, samples: 1 }
    }

    fn bytes(&self) -> u64 {
        let texels_at =
            |mip_level: u32| -> u64 { self.size.iter().map(|side| u64::from((side >> mip_level).max(1))).product() };
        // `Depth24Plus` states no size, and drivers give it four bytes.
        let sample_bytes = self.format.block_copy_size(None).unwrap_or(4);
        (0..self.mip_levels).map(texels_at).sum::<u64>() * u64::from(sample_bytes * self.samples)
    }
}

impl Image {
    pub fn new(gpu: &Gpu, descriptor: ImageDescriptor) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(descriptor.label),
            size: extent(descriptor.size),
            mip_level_count: descriptor.mip_levels,
            sample_count: descriptor.samples,
            dimension: wgpu::TextureDimension::D2,
            format: descriptor.format,
            usage: descriptor.usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let bytes = descriptor.bytes();
        gpu.ledger.images.fetch_add(1, Relaxed);
        gpu.ledger.bytes.fetch_add(bytes, Relaxed);
        Self { view: texture.create_view(&Default::default()), bytes, ledger: gpu.ledger.clone() }
    }

    /// Overwrites a rectangle at the left edge of the finest mip level, `top` texels down. `bytes` holds its rows from the top,
    /// with no padding.
    pub fn write(&self, gpu: &Gpu, top: u32, size: [u32; 2], bytes: &[u8]) {
        let size = extent(size);
        let destination = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
            ..self.view.texture().as_image_copy()
        };
        let bytes_per_row = Some(bytes.len() as u32 / size.height);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        gpu.queue.write_texture(destination, bytes, layout, size);
    }

    /// Gives a view of one mip level alone.
    pub fn mip_level(&self, level: u32) -> wgpu::TextureView {
        let descriptor =
            wgpu::TextureViewDescriptor { base_mip_level: level, mip_level_count: Some(1), ..Default::default() };
        self.view.texture().create_view(&descriptor)
    }

    pub fn as_binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        self.ledger.images.fetch_sub(1, Relaxed);
        self.ledger.bytes.fetch_sub(self.bytes, Relaxed);
        self.view.texture().destroy();
    }
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}
