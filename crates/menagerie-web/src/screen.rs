//! A canvas with a GPU behind it: WebGPU if the browser has it, and WebGL2 if not.

use std::sync::Arc;

use menagerie_scene::{Backend, Viewport};
use monster_render::{DrawList, FrameStats, Renderer, Resources};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlContextAttributes};
use wgpu::{Backends, CurrentSurfaceTexture};

use crate::dom;
use crate::webgl::{GlError, GlRenderer};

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
    #[error(
        "This browser's WebGPU cannot draw the page ({0}). Remove backend= from the link, and WebGL2 will be tried."
    )]
    Rejected(String),
    #[error("This browser's WebGL2 cannot draw the page, since {0}")]
    Unusable(#[from] GlError),
}

pub struct Screen {
    painter: Painter,
    /// The most pixels that a side may have.
    largest: f32,
    pub canvas: HtmlCanvasElement,
    pub backend: Backend,
}

enum Painter {
    WebGpu(Box<WebGpu>),
    WebGl2(Box<GlRenderer>),
}

struct WebGpu {
    // Dropped in this order: the renderer's resources go before their device.
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Screen {
    /// Makes a canvas of its own, since a canvas keeps the first kind of context that it is asked for.
    pub async fn connect(forced: Option<Backend>) -> Result<Self, NoGpu> {
        use menagerie_scene::Choice as _;
        let missing = |backend: Backend, cause| NoGpu::Forced { name: backend.word(), cause };
        if forced != Some(Backend::WebGl2) {
            match (Self::with_webgpu().await, forced) {
                (Ok(screen), _) => return Ok(screen),
                (Err(cause), Some(backend)) => return Err(missing(backend, cause)),
                (Err(_), None) => {}
            }
        }
        Self::with_webgl2()?.ok_or_else(|| forced.map_or(NoGpu::Neither, |it| missing(it, "it gave no context".into())))
    }

    async fn with_webgpu() -> Result<Self, String> {
        if !wgpu::util::is_browser_webgpu_supported().await {
            return Err("it gave no adapter".to_owned());
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: Backends::BROWSER_WEBGPU,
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
        let largest = device.limits().max_texture_dimension_2d as f32;
        let painter = Painter::WebGpu(Box::new(WebGpu { renderer, surface, config, device, queue }));
        Ok(Self { painter, largest, canvas, backend: Backend::WebGpu })
    }

    /// `None` if the browser gives no context.
    fn with_webgl2() -> Result<Option<Self>, GlError> {
        let (canvas, options) = (dom::create::<HtmlCanvasElement>("canvas"), WebGlContextAttributes::new());
        // The renderer has samples and depth of its own.
        options.set_antialias(false);
        options.set_depth(false);
        let Ok(Some(context)) = canvas.get_context_with_context_options("webgl2", &options) else { return Ok(None) };
        let gl: Gl = context.unchecked_into();
        let largest = gl.get_parameter(Gl::MAX_RENDERBUFFER_SIZE).ok().and_then(|it| it.as_f64());
        let largest = largest.ok_or(GlError::Lost)? as f32;
        let painter = Painter::WebGl2(Box::new(GlRenderer::new(gl)?));
        Ok(Some(Self { painter, largest, canvas, backend: Backend::WebGl2 }))
    }

    /// Calls `lost`, in a task of its own, if the browser takes the GPU away.
    pub fn on_lost(&self, lost: impl Fn() + Copy + Send + 'static) {
        match &self.painter {
            Painter::WebGpu(gpu) => gpu.device.set_device_lost_callback(move |_, _| dom::after(0, lost)),
            Painter::WebGl2(_) => dom::listen(&self.canvas, "webglcontextlost", move |_: Event| lost()),
        }
    }

    /// Calls `rejected`, in a task of its own, if WebGPU refuses a shader, a pipeline or a command. It then draws nothing.
    pub fn on_rejected(&self, rejected: impl Fn(String) + Copy + Send + Sync + 'static) {
        if let Painter::WebGpu(gpu) = &self.painter {
            gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
                let cause = error.to_string();
                dom::after(0, move || rejected(cause));
            }));
        }
    }

    /// What the last frame submitted.
    pub fn stats(&self) -> &FrameStats {
        match &self.painter {
            Painter::WebGpu(gpu) => gpu.renderer.stats(),
            Painter::WebGl2(renderer) => renderer.stats(),
        }
    }

    pub fn resources(&self) -> Resources {
        match &self.painter {
            Painter::WebGpu(gpu) => gpu.renderer.resources(),
            Painter::WebGl2(renderer) => renderer.resources(),
        }
    }

    /// The viewport for a size in CSS pixels, at `pixel_ratio` or as near as the GPU allows. `None` if it has no area.
    pub fn viewport(&self, css_size: [f32; 2], pixel_ratio: f32) -> Option<Viewport> {
        let pixel_ratio = pixel_ratio.min(self.largest / css_size[0].max(css_size[1]));
        let size = css_size.map(|side| (side * pixel_ratio).round().min(self.largest) as u32);
        (size[0] > 0 && size[1] > 0).then_some(Viewport { size, pixel_ratio })
    }

    /// Returns whether a frame was presented.
    pub fn draw(&mut self, list: &DrawList, viewport: Viewport) -> bool {
        match &mut self.painter {
            Painter::WebGpu(gpu) => gpu.draw(list, viewport),
            Painter::WebGl2(renderer) => {
                if [self.canvas.width(), self.canvas.height()] != viewport.size {
                    self.canvas.set_width(viewport.size[0]);
                    self.canvas.set_height(viewport.size[1]);
                }
                renderer.render(list).is_ok()
            }
        }
    }
}

impl WebGpu {
    fn draw(&mut self, list: &DrawList, viewport: Viewport) -> bool {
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
