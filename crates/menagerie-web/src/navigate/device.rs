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
    let will_do =
        || with_app(|app| app.screen.as_ref().is_some_and(|it| forced.is_none_or(|forced| forced == it.backend)));
    if !will_do() {
        let screen = Screen::connect(forced).await?;
        if !will_do() {
            attach(screen);
        }
    }
    Ok(())
}

/// A driver has refused something that WebGPU was given, which leaves the canvas blank. WebGL2 takes over, unless the
/// link insists.
fn fall_back(rejected: u32, cause: String) {
    if rejected != CANVASES.get() {
        return;
    }
    CANVASES.set(rejected + 1);
    web_sys::console::warn_1(&format!("WebGPU refused to draw: {cause}").into());
    let is_forced = with_app(|app| {
        app.screen = None;
        app.settings().is_some_and(|settings| settings.backend == Some(Backend::WebGpu))
    });
    spawn_local(async move {
        let first_line = cause.lines().next().unwrap_or_default().to_owned();
        let outcome = if is_forced { Err(NoGpu::Rejected(first_line)) } else { ensure(Some(Backend::WebGl2)).await };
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
