//! Opens a window, and draws the game in it with the library's own renderer.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use menagerie_monsters::prelude::*;
use menagerie_monsters::render::Renderer;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::game::Game;
use crate::scenery::Scenery;

/// After a longer wait than this, such as while the window is dragged, the game does not catch up.
const LONGEST_FRAME_MS: i64 = 250;

struct App {
    game: Game,
    picture: Picture,
    scenery: Scenery,
    screen: Option<Result<Screen, Box<dyn Error>>>,
    pointer: [f32; 2],
    drawn_at: Instant,
}

/// The window, and all that draws to it.
struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

pub fn open(game: Game) -> Result<(), Box<dyn Error>> {
    let mut app = App {
        game,
        picture: Picture::default(),
        scenery: Scenery::new(),
        screen: None,
        pointer: [0.0; 2],
        drawn_at: Instant::now(),
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.screen.transpose().map(drop)
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.get_or_insert_with(|| pollster::block_on(Screen::new(event_loop))).is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Ok(screen)) = &mut self.screen else { return };
        let size = [screen.configuration.width, screen.configuration.height];
        let view = View { eye: [8.5, 7.5, 13.5], target: [0.0, 0.3, 4.2], size };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => screen.fit(),
            WindowEvent::CursorMoved { position, .. } => self.pointer = position.into(),
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {
                if let Some(place) = view.ground_at(self.pointer) {
                    self.game.plant(place);
                }
            }
            WindowEvent::RedrawRequested => {
                let frame_ms = std::mem::replace(&mut self.drawn_at, Instant::now()).elapsed().as_secs_f64() * 1000.0;
                let until_ms = self.game.fight.now_ms() + (frame_ms.round() as i64).min(LONGEST_FRAME_MS);
                self.game.advance(until_ms, |fight, event| self.picture.show(fight, event));
                self.scenery.draw(self.picture.draw(&self.game.fight, view));
                screen.show(&self.picture);
                screen.window.set_title(&format!("Gatehouse. {}", self.game.standing()));
                screen.window.request_redraw();
            }
            _ => {}
        }
    }
}

impl Screen {
    async fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1100, 680));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let configuration = surface.get_default_config(&adapter, 1, 1).ok_or("the GPU cannot draw to this window")?;
        let renderer = Renderer::new(device.clone(), queue.clone(), configuration.format);
        let mut screen = Self { window, surface, configuration, device, queue, renderer };
        screen.fit();
        Ok(screen)
    }

    fn fit(&mut self) {
        let size = self.window.inner_size();
        self.configuration.width = size.width.max(1);
        self.configuration.height = size.height.max(1);
        self.surface.configure(&self.device, &self.configuration);
    }

    fn show(&mut self, picture: &Picture) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(frame) | Suboptimal(frame)) = self.surface.get_current_texture() else { return self.fit() };
        self.renderer.render(&picture.list, &frame.texture);
        self.queue.present(frame);
    }
}
