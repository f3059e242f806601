//! A WebGL2 context with all that is allocated in it.

use web_sys::WebGl2RenderingContext as Gl;

use super::buffers::Buffers;
use super::framebuffers::Framebuffers;
use super::images::Images;
use monster_render::backend::{BufferId, BufferKind, Device, ImageId, ImageShape, Region};

pub struct GlDevice {
    pub gl: Gl,
    pub buffers: Buffers,
    pub images: Images,
    pub framebuffers: Framebuffers,
}

impl GlDevice {
    pub fn new(gl: Gl) -> Self {
        Self { buffers: Buffers::default(), images: Images::default(), framebuffers: Framebuffers::new(&gl), gl }
    }
}

impl Drop for GlDevice {
    fn drop(&mut self) {
        self.framebuffers.free_all(&self.gl);
        self.buffers.free_all(&self.gl);
        self.images.free_all(&self.gl);
    }
}

impl Device for GlDevice {
    fn color_bytes(&self) -> u32 {
        4
    }

    fn needs_resolved_image(&self) -> bool {
        true
    }

    fn create_buffer(&mut self, id: BufferId, kind: BufferKind, bytes: usize) {
        self.buffers.create(&self.gl, id, kind, bytes);
    }

    fn write_buffer(&mut self, id: BufferId, bytes: &[u8]) {
        self.buffers.write(&self.gl, id, bytes);
    }

    fn free_buffer(&mut self, id: BufferId) {
        self.buffers.free(&self.gl, id);
    }

    fn create_image(&mut self, id: ImageId, shape: ImageShape) {
        self.images.create(&self.gl, &self.framebuffers, id, shape);
    }

    fn write_image(&mut self, id: ImageId, region: Region, bytes: &[u8]) {
        self.images.write(&self.gl, id, region, bytes);
    }

    fn free_image(&mut self, id: ImageId) {
        self.images.free(&self.gl, id);
    }
}
