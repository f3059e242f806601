//! Thin helpers over wgpu, which know nothing of what is drawn.

mod attachments;
mod bindings;
mod memory;
mod pipelines;
mod recorder;

use std::sync::Arc;

pub use self::attachments::{Attachments, ColorAttachment, DepthAttachment};
pub use self::bindings::{GroupLayout, texture_binding};
use self::memory::Ledger;
pub use self::memory::{Buffer, Image, ImageDescriptor, StreamBuffer};
pub use self::pipelines::{Pipelines, Recipe, Shader, Variant, Writes, vertex_layout};
pub use self::recorder::{Draw, Recorder};
use crate::Resources;

/// The host's device and queue, with a count of what the renderer has allocated on them.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    ledger: Arc<Ledger>,
}

impl Gpu {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self { device, queue, ledger: Arc::default() }
    }

    /// Counts every [`Buffer`] and [`Image`] that is alive.
    pub fn resources(&self) -> Resources {
        self.ledger.totals()
    }
}
