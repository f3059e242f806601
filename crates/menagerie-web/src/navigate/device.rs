//! Keeps a working canvas on the stage.

use std::cell::Cell;

use menagerie_scene::Backend;
use wasm_bindgen_futures::spawn_local;

use super::{Failure, Ticket};
use crate::app::with_app;
use crate::screen::{NoGpu, Screen};
use crate::{dom, ui};

/// A GPU that is lost again sooner than this is left alone.
const RETRY_AFTER_MS: f64 = 2000.0;

thread_local! {
    /// Counts canvases, so that the loss of one that was replaced on purpose is ignored.
    static CANVASES: Cell<u32> = const { Cell::new(0) };
    static LOST_AT: Cell<f64> = const { Cell::new(f64::NEG_INFINITY) };
}

/// A link that names no back end keeps the one in use.
pub(super) async fn ensure(forced: Option<Backend>) -> Result<(), NoGpu> {
    let is_wanted = |screen: &Screen| forced.is_none_or(|forced| forced == screen.backend);
    let will_do = || with_app(|app| app.screen.as_ref().is_some_and(is_wanted));
    if !will_do() {
        let screen = Screen::connect(forced).await?;
        if !will_do() {
            attach(screen);
        }
    }
    Ok(())
}

/// A driver has refused something, which leaves the canvas blank. WebGL2 takes over from WebGPU, unless the link insists
/// on WebGPU. Otherwise the page says what went wrong.
fn fall_back(rejected: u32, cause: String) {
    if rejected != CANVASES.get() {
        return;
    }
    // A lost context refuses everything, and a new one may not.
    if with_app(|app| app.screen.as_ref().is_some_and(Screen::has_lost_context)) {
        return recover(rejected);
    }
    CANVASES.set(rejected + 1);
    web_sys::console::warn_1(&format!("The GPU refused to draw: {cause}").into());
    let backend = with_app(|app| app.screen.take().map(|screen| screen.backend));
    let forced = with_app(|app| app.settings().and_then(|settings| settings.backend));
    spawn_local(async move {
        let outcome = if backend == Some(Backend::WebGl2) {
            // wgpu spreads the cause over several lines, with the driver's log last.
            Err(NoGpu::WebGl2Rejected(cause.split_whitespace().collect::<Vec<_>>().join(" ")))
        } else if forced == Some(Backend::WebGpu) {
            Err(NoGpu::WebGpuRejected(cause.lines().next().unwrap_or_default().to_owned()))
        } else {
            ensure(Some(Backend::WebGl2)).await
        };
        if let Err(failure) = outcome {
            drop(Ticket::take().finish(Err(failure.into()), "").await);
        }
    });
}

fn attach(screen: Screen) {
    let number = CANVASES.get() + 1;
    CANVASES.set(number);
    screen.on_lost(move || recover(number));
    screen.on_rejected(move |cause| fall_back(number, cause));
    dom::element(ui::VIEW_ID).replace_children_with_node_1(&screen.canvas);
    with_app(|app| {
        app.screen = Some(screen);
        app.dirty = true;
    });
    crate::frame::request();
}

/// Everything on the GPU is a copy, so a new canvas shows the same frame. A game pauses, since nobody can see it.
fn recover(lost: u32) {
    if lost != CANVASES.get() {
        return;
    }
    CANVASES.set(lost + 1);
    let backend = with_app(|app| {
        app.play.iter_mut().for_each(|it| it.suspend());
        app.screen.take().map(|screen| screen.backend)
    });
    let again = dom::now_ms() - LOST_AT.replace(dom::now_ms()) < RETRY_AFTER_MS;
    spawn_local(async move {
        if again || (ensure(backend).await.is_err() && ensure(None).await.is_err()) {
            drop(Ticket::take().finish(Err(Failure::NoGpu(NoGpu::Lost)), "").await);
        }
    });
}
