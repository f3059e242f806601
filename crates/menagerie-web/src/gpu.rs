//! Keeps a working canvas on the stage, and makes a new one if the browser takes the GPU away.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::oneshot;
use menagerie_shell::Page;
use menagerie_shell::input::Event;
use menagerie_shell::link::{Backend, Choice};
use menagerie_shell::stats::Stats;
use menagerie_stage::Viewport;
use monster_render::DrawList;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;

use crate::mailbox::{Mail, Mailbox};
use crate::screen::{NoGpu, Screen, Trouble};
use crate::{dom, fetch};

/// A GPU that is lost again sooner than this is left alone.
const RETRY_AFTER_MS: f64 = 2000.0;

type Capture = oneshot::Sender<Result<Vec<u8>, String>>;

pub struct Gpu {
    screen: RefCell<Option<Screen>>,
    /// Counts canvases, so that the loss of one that was replaced on purpose is ignored.
    canvases: Cell<u32>,
    /// The back end that the last link insisted on, if it did.
    forced: Cell<Option<Backend>>,
    lost_at_ms: Cell<f64>,
    /// Those who wait for the next frame as a PNG file.
    captures: RefCell<Vec<Capture>>,
    mailbox: Mailbox,
}

impl Gpu {
    pub fn new(mailbox: Mailbox) -> Rc<Self> {
        Rc::new(Self {
            screen: RefCell::default(),
            canvases: Cell::new(0),
            forced: Cell::new(None),
            lost_at_ms: Cell::new(f64::NEG_INFINITY),
            captures: RefCell::default(),
            mailbox,
        })
    }

    /// Gives the most pixels that a side of the canvas may have, or `None` while there is no canvas.
    pub fn largest_side(&self) -> Option<f32> {
        Some(self.screen.borrow().as_ref()?.largest_side)
    }

    /// Makes sure of a canvas for a link. One that names no back end keeps the back end in use.
    pub async fn connect(self: Rc<Self>, forced: Option<Backend>) -> Result<(), NoGpu> {
        self.forced.set(forced);
        self.ensure(forced).await
    }

    /// Draws a frame and records its cost. Says whether it was put on the canvas.
    pub fn present(&self, list: &DrawList, viewport: Viewport, crowd_size: u32, stats: &mut Stats) -> bool {
        let mut screen = self.screen.borrow_mut();
        let Some(screen) = screen.as_mut() else { return false };
        if !screen.draw(list, viewport) {
            return false;
        }
        stats.backend = Some(screen.backend.word());
        stats.record(screen.stats(), screen.resources(), viewport, crowd_size);
        // A canvas can be read only in the task that drew on it.
        for capture in self.captures.take() {
            let canvas = screen.canvas.clone();
            let blob = dom::called_back(move |done| _ = canvas.to_blob(&done));
            spawn_local(async move {
                let _ = capture.send(match blob.await.dyn_into() {
                    Ok(blob) => fetch::read_blob(blob).await,
                    Err(_) => Err("the browser made no picture".to_owned()),
                });
            });
        }
        true
    }

    /// Gives the next frame as a PNG file.
    pub fn capture(&self) -> impl Future<Output = Result<Vec<u8>, String>> + use<> {
        let (capture, captured) = oneshot::channel();
        self.captures.borrow_mut().push(capture);
        async { captured.await.unwrap_or_else(|_| Err("no frame was drawn".to_owned())) }
    }

    async fn ensure(self: &Rc<Self>, wanted: Option<Backend>) -> Result<(), NoGpu> {
        let will_do =
            || self.screen.borrow().as_ref().is_some_and(|screen| wanted.is_none_or(|wanted| wanted == screen.backend));
        if !will_do() {
            let screen = Screen::connect(wanted).await?;
            // Another load may have connected meanwhile.
            if !will_do() {
                self.attach(screen);
            }
        }
        Ok(())
    }

    fn attach(self: &Rc<Self>, screen: Screen) {
        let number = self.canvases.get() + 1;
        self.canvases.set(number);
        let mut troubles = screen.troubles();
        dom::element(Page::VIEW_ID).replace_children_with_node_1(&screen.canvas);
        self.screen.replace(Some(screen));
        self.mailbox.send(Event::Resized);
        let gpu = self.clone();
        spawn_local(async move {
            if let Some(trouble) = troubles.next().await.filter(|_| gpu.canvases.get() == number)
                && let Err(failure) = gpu.replace_screen(trouble).await
            {
                gpu.mailbox.post(Mail::NoGpu(failure.to_string()));
            }
        });
    }

    async fn replace_screen(self: &Rc<Self>, trouble: Trouble) -> Result<(), NoGpu> {
        let Some(screen) = self.screen.take() else { return Ok(()) };
        let backend = screen.backend;
        // A lost context refuses everything, and a new one may not.
        let trouble = if screen.has_lost_context() { Trouble::Lost } else { trouble };
        drop(screen);
        match trouble {
            Trouble::Lost => self.recover(backend).await,
            Trouble::Rejected(cause) => self.fall_back(backend, &cause).await,
        }
    }

    /// Everything on the GPU is a copy, so a new canvas shows the same frame. A game pauses, since nobody can see it.
    async fn recover(self: &Rc<Self>, backend: Backend) -> Result<(), NoGpu> {
        self.mailbox.send(Event::Hidden);
        let now_ms = dom::now_ms();
        let is_lost_again = now_ms - self.lost_at_ms.replace(now_ms) < RETRY_AFTER_MS;
        if is_lost_again || (self.ensure(Some(backend)).await.is_err() && self.ensure(None).await.is_err()) {
            return Err(NoGpu::Lost);
        }
        Ok(())
    }

    /// A driver has refused something, which leaves the canvas blank. WebGL2 takes over, unless the link insists on WebGPU.
    async fn fall_back(self: &Rc<Self>, backend: Backend, cause: &str) -> Result<(), NoGpu> {
        web_sys::console::warn_1(&format!("The GPU refused to draw: {cause}").into());
        if backend == Backend::WebGl2 {
            // wgpu spreads the cause over several lines, with the driver's log last.
            Err(NoGpu::WebGl2Rejected(cause.split_whitespace().collect::<Vec<_>>().join(" ")))
        } else if self.forced.get() == Some(Backend::WebGpu) {
            Err(NoGpu::WebGpuRejected(cause.lines().next().unwrap_or_default().to_owned()))
        } else {
            self.ensure(Some(Backend::WebGl2)).await
        }
    }
}
