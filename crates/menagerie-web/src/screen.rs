//! A canvas with a GPU behind it: WebGPU if the browser has it, and WebGL2 if not.

use menagerie_scene::{Backend, Viewport};
use monster_render::{DrawList, Renderer};
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, CurrentSurfaceTexture};

use crate::dom;

#[derive(Debug, thiserror::Error)]
pub enum NoGpu {
    #[error(
        "This browser offers neither WebGPU nor WebGL2, so nothing can be drawn. \
         Turn on hardware acceleration in its settings, or try another browser."
    )]
    Neither,
    #[error("The browser took the GPU away and would not give it back. Reload the page: its address keeps this frame.")]
    Lost,
    #[error(
        "The link asks for the {name} back end, which this browser does not offer ({cause}). Remove backend= from it."
    )]
    Forced { name: &'static str, cause: String },
}

pub struct Screen {
    // Dropped in this order: the renderer's resources go before their device.
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    pub canvas: HtmlCanvasElement,
    pub backend: Backend,
}

impl Screen {
    /// Makes a canvas of its own, since a canvas keeps the first kind of context that it is asked for.
    pub async fn connect(forced: Option<Backend>) -> Result<Self, NoGpu> {
        use menagerie_scene::Choice as _;
        match forced {
            Some(backend) => Self::with(backend).await.map_err(|cause| NoGpu::Forced { name: backend.word(), cause }),
            None => match Self::with(Backend::WebGpu).await {
                Ok(screen) => Ok(screen),
                Err(_) => Self::with(Backend::WebGl2).await.map_err(|_| NoGpu::Neither),
            },
        }
    }

    async fn with(backend: Backend) -> Result<Self, String> {
        let backends = if backend == Backend::WebGpu { Backends::BROWSER_WEBGPU } else { Backends::GL };
        if backend == Backend::WebGpu && !wgpu::util::is_browser_webgpu_supported().await {
            return Err("it gave no adapter".to_owned());
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let canvas: HtmlCanvasElement = dom::create("canvas");
        let surface =
            instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone())).map_err(|e| e.to_string())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|error| error.to_string())?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&request).await.map_err(|error| error.to_string())?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("it cannot draw to a canvas")?;
        config.format = config.format.remove_srgb_suffix();
        let renderer = Renderer::new(device.clone(), queue.clone(), config.format);
        Ok(Self { renderer, surface, config, device, queue, canvas, backend })
    }

    /// The viewport for a size in CSS pixels, at `pixel_ratio` or as near as the GPU allows. `None` if it has no area.
    pub fn viewport(&self, css_size: [f32; 2], pixel_ratio: f32) -> Option<Viewport> {
        let largest = self.device.limits().max_texture_dimension_2d as f32;
        let pixel_ratio = pixel_ratio.min(largest / css_size[0].max(css_size[1]));
        let size = css_size.map(|side| (side * pixel_ratio).round().min(largest) as u32);
        (size[0] > 0 && size[1] > 0).then_some(Viewport { size, pixel_ratio })
    }

    /// Returns whether a frame was presented.
    pub fn draw(&mut self, list: &DrawList, viewport: Viewport) -> bool {
        if [self.config.width, self.config.height] != viewport.size {
            [self.config.width, self.config.height] = viewport.size;
            self.surface.configure(&self.device, &self.config);
        }
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            // Forgetting the size has the surface configured again next time.
            self.config.width = 0;
            return false;
        };
        self.renderer.render(list, &frame.texture);
        self.queue.present(frame);
        true
    }
}
