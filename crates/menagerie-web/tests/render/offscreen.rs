//! A wgpu device such as another game has, whose textures can be read back.

use menagerie_shell::link::Backend;
use wasm_bindgen::JsCast;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// A row is then the 256 bytes that a copy needs.
pub const SIDE: u32 = 64;

pub struct Offscreen {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Offscreen {
    pub async fn new(backend: Backend) -> Self {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = match backend {
            Backend::WebGpu => wgpu::Backends::BROWSER_WEBGPU,
            Backend::WebGl2 => wgpu::Backends::GL,
        };
        descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        let instance = wgpu::Instance::new(descriptor);
        // WebGL2 has no adapter without a canvas.
        let canvas = web_sys::window().unwrap().document().unwrap().create_element("canvas").unwrap();
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.unchecked_into())).unwrap();
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.unwrap();
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&request).await.unwrap();
        Self { device, queue }
    }

    /// Makes a texture to draw into. One of colour with a single sample can also be read.
    pub fn texture(&self, format: TextureFormat, samples: u32) -> wgpu::Texture {
        let mut usage = TextureUsages::RENDER_ATTACHMENT;
        if samples == 1 && format.has_color_aspect() {
            usage |= TextureUsages::COPY_SRC;
        }
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    pub async fn read(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(SIDE * SIDE * 4),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIDE * 4), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        let mapped = js_sys::Promise::new(&mut |resolve, _| {
            buffer.map_async(wgpu::MapMode::Read, .., move |_| drop(resolve.call0(&resolve)));
        });
        // On WebGL2, nothing else would call the callback.
        self.device.poll(wgpu::PollType::Poll).unwrap();
        wasm_bindgen_futures::JsFuture::from(mapped).await.unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}
