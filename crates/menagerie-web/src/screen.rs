//! A canvas with wgpu behind it: on WebGPU if the browser has that, and on WebGL2 if not.

use std::sync::{Arc, OnceLock};

use futures::channel::mpsc::{self, UnboundedReceiver};
use menagerie_shell::link::{Backend, Choice as _};
use menagerie_stage::Viewport;
use monster_render::{DrawList, FrameStats, Renderer, Resources};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use wgpu::CurrentSurfaceTexture;

use crate::dom;

/// Why the page cannot draw, in words for the user.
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
    WebGpuRejected(String),
    #[error("This browser's WebGL2 cannot draw the page ({0}).")]
    WebGl2Rejected(String),
}

/// What can end a screen's life. It draws nothing afterwards.
pub enum Trouble {
    /// The browser has taken the GPU away.
    Lost,
    /// A shader, a pipeline or a command was refused, for this cause.
    Rejected(String),
}

pub struct Screen {
    pub canvas: HtmlCanvasElement,
    pub backend: Backend,
    // Fields are dropped in order, so the renderer's resources go before their device.
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The most pixels that a side of the canvas may have.
    pub largest_side: f32,
    /// The canvas's context, on WebGL2. wgpu does not notice when that is lost, so the screen asks it.
    webgl2: Option<WebGl2RenderingContext>,
    /// The first error that wgpu reported. Nothing is drawn after it.
    first_error: Arc<OnceLock<String>>,
}

impl Screen {
    /// Connects to the back end that is named, or else to the best that works.
    pub async fn connect(forced: Option<Backend>) -> Result<Self, NoGpu> {
        let not_offered = |backend: Backend, cause| NoGpu::Forced { name: backend.word(), cause };
        if forced != Some(Backend::WebGl2) {
            match Self::with_webgpu().await {
                Ok(screen) => return Ok(screen),
                Err(cause) if forced.is_some() => return Err(not_offered(Backend::WebGpu, cause)),
                Err(_) => {}
            }
        }
        // A canvas keeps the first kind of context that it is asked for, so each attempt has a new one.
        let canvas = dom::create("canvas");
        match webgl2_context(&canvas) {
            Some(context) => Self::on_canvas(canvas, Some(context)).await.map_err(NoGpu::WebGl2Rejected),
            None if forced.is_some() => Err(not_offered(Backend::WebGl2, "it gave no context".to_owned())),
            None => Err(NoGpu::Neither),
        }
    }

    /// Gives the troubles that the screen meets from now on.
    pub fn troubles(&self) -> UnboundedReceiver<Trouble> {
        let (sender, troubles) = mpsc::unbounded();
        let report = move |trouble| _ = sender.unbounded_send(trouble);
        let on_device_lost = report.clone();
        self.device.set_device_lost_callback(move |_, _| on_device_lost(Trouble::Lost));
        if self.webgl2.is_some() {
            let on_context_lost = report.clone();
            dom::listen(&self.canvas, "webglcontextlost", move |_: Event| on_context_lost(Trouble::Lost));
        }
        catch_first_error(&self.device, &self.first_error, move |cause| report(Trouble::Rejected(cause)));
        troubles
    }

    /// Says whether the WebGL2 context is lost, which can be known before [`troubles`](Self::troubles) tells of it.
    pub fn has_lost_context(&self) -> bool {
        self.webgl2.as_ref().is_some_and(WebGl2RenderingContext::is_context_lost)
    }

    /// Says what the last frame drew.
    pub fn stats(&self) -> &FrameStats {
        self.renderer.stats()
    }

    /// Says what the renderer holds on the GPU.
    pub fn resources(&self) -> Resources {
        self.renderer.resources()
    }

    /// Draws a frame, and returns whether it was presented.
    pub fn draw(&mut self, list: &DrawList, viewport: Viewport) -> bool {
        // wgpu panics if it has to make a shader or a texture in a lost context.
        if self.has_lost_context() {
            return false;
        }
        if [self.config.width, self.config.height] != viewport.size {
            [self.config.width, self.config.height] = viewport.size;
            self.surface.configure(&self.device, &self.config);
        }
        // It also panics if it is asked for the texture of a surface that it failed to configure.
        if self.first_error.get().is_some() {
            return false;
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

    async fn with_webgpu() -> Result<Self, String> {
        // A browser can have `navigator.gpu` and still give no adapter.
        if !wgpu::util::is_browser_webgpu_supported().await {
            return Err("it gave no adapter".to_owned());
        }
        Self::on_canvas(dom::create("canvas"), None).await
    }

    /// Uses WebGL2 if it is given the canvas's context, and otherwise WebGPU.
    async fn on_canvas(canvas: HtmlCanvasElement, webgl2: Option<WebGl2RenderingContext>) -> Result<Self, String> {
        let backend = if webgl2.is_some() { Backend::WebGl2 } else { Backend::WebGpu };
        let instance = instance_for(backend);
        let target = wgpu::SurfaceTarget::Canvas(canvas.clone());
        let surface = instance.create_surface(target).map_err(|error| error.to_string())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|error| error.to_string())?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&request).await.map_err(|error| error.to_string())?;
        let first_error = Arc::default();
        catch_first_error(&device, &first_error, drop);

        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("it cannot draw to a canvas")?;
        // The picture is encoded already, so an sRGB surface would only add work.
        config.format = config.format.remove_srgb_suffix();
        let renderer = Renderer::new(device.clone(), queue.clone(), config.format);
        if let Some(cause) = first_error.get() {
            return Err(cause.clone());
        }
        let largest_side = device.limits().max_texture_dimension_2d as f32;
        Ok(Self { canvas, backend, renderer, surface, config, device, queue, largest_side, webgl2, first_error })
    }
}

fn instance_for(backend: Backend) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = match backend {
        Backend::WebGpu => wgpu::Backends::BROWSER_WEBGPU,
        Backend::WebGl2 => wgpu::Backends::GL,
    };
    // WebGL2 keeps commands in order by itself, and cannot wait for a fence, as resizing the surface would have it do.
    descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    wgpu::Instance::new(descriptor)
}

/// Gives the canvas a WebGL2 context, if the browser has a working one. wgpu will get the same context.
fn webgl2_context(canvas: &HtmlCanvasElement) -> Option<WebGl2RenderingContext> {
    // The renderer has samples and depth of its own.
    let options = WebGlContextAttributes::new();
    options.set_antialias(false);
    options.set_depth(false);
    let context = canvas.get_context_with_context_options("webgl2", &options).ok()??;
    let context: WebGl2RenderingContext = context.unchecked_into();
    if context.is_context_lost() { None } else { Some(context) }
}

/// Keeps the device's first error and passes it to `report`. Without a handler, wgpu panics at an error.
fn catch_first_error(
    device: &wgpu::Device,
    first_error: &Arc<OnceLock<String>>,
    report: impl Fn(String) + Send + Sync + 'static,
) {
    let first_error = first_error.clone();
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
        if first_error.set(error.to_string()).is_ok() {
            report(error.to_string());
        }
    }));
}
