//! Allocates buffers and images on a device, and counts them.

use std::mem;

use bytemuck::Pod;

use crate::Resources;
use crate::device::{BufferId, BufferKind, Device, ImageId, ImageKind, ImageShape};

#[derive(Default)]
pub struct Ledger {
    pub live: Resources,
    last_id: u32,
}

pub struct Gpu<'a> {
    pub device: &'a mut dyn Device,
    pub ledger: &'a mut Ledger,
}

/// Lives until it is given to [`Gpu::free_buffer`], or the device is dropped.
pub struct Buffer {
    pub id: BufferId,
    pub bytes: usize,
}

/// Lives until it is given to [`Gpu::free_image`], or the device is dropped.
pub struct Image {
    pub id: ImageId,
    bytes: u64,
}

impl Gpu<'_> {
    fn next_id(&mut self) -> u32 {
        self.ledger.last_id += 1;
        self.ledger.last_id
    }

    pub fn buffer(&mut self, kind: BufferKind, bytes: usize) -> Buffer {
        let id = BufferId(self.next_id());
        self.device.create_buffer(id, kind, bytes);
        self.ledger.live.buffers += 1;
        self.ledger.live.bytes += bytes as u64;
        Buffer { id, bytes }
    }

    pub fn buffer_with<T: Pod>(&mut self, kind: BufferKind, items: &[T]) -> Buffer {
        let buffer = self.buffer(kind, size_of_val(items));
        self.device.write_buffer(buffer.id, bytemuck::cast_slice(items));
        buffer
    }

    pub fn free_buffer(&mut self, buffer: Buffer) {
        self.device.free_buffer(buffer.id);
        self.ledger.live.buffers -= 1;
        self.ledger.live.bytes -= buffer.bytes as u64;
    }

    pub fn image(&mut self, kind: ImageKind, size: [u32; 2]) -> Image {
        let (id, shape) = (ImageId(self.next_id()), ImageShape { kind, size });
        self.device.create_image(id, shape);
        let sample_bytes = match kind {
            ImageKind::Texture | ImageKind::ShadowMap | ImageKind::Depth => 4,
            ImageKind::Rows => 16,
            ImageKind::Color | ImageKind::Resolved => self.device.color_bytes(),
        };
        let texels = |mip: u32| u64::from((size[0] >> mip).max(1)) * u64::from((size[1] >> mip).max(1));
        let bytes = (0..shape.mip_levels()).map(texels).sum::<u64>() * u64::from(sample_bytes * shape.samples());
        self.ledger.live.textures += 1;
        self.ledger.live.bytes += bytes;
        Image { id, bytes }
    }

    pub fn free_image(&mut self, image: Image) {
        self.device.free_image(image.id);
        self.ledger.live.textures -= 1;
        self.ledger.live.bytes -= image.bytes;
    }
}

/// A vertex buffer that is rewritten every frame.
pub struct GrowingBuffer(Buffer);

impl GrowingBuffer {
    const SMALLEST: usize = 4096;

    pub fn new(gpu: &mut Gpu) -> Self {
        Self(gpu.buffer(BufferKind::Stream, Self::SMALLEST))
    }

    pub fn id(&self) -> BufferId {
        self.0.id
    }

    pub fn write(&mut self, gpu: &mut Gpu, bytes: &[u8]) {
        let fitting = bytes.len().next_power_of_two().max(Self::SMALLEST);
        // It shrinks only when far too large, so that a count that wavers does not reallocate.
        if self.0.bytes < fitting || self.0.bytes / 16 > fitting {
            let old = mem::replace(&mut self.0, gpu.buffer(BufferKind::Stream, fitting));
            gpu.free_buffer(old);
        }
        if !bytes.is_empty() {
            gpu.device.write_buffer(self.0.id, bytes);
        }
    }
}
