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

fn attach(screen: Screen) {
    let number = CANVASES.get() + 1;
    CANVASES.set(number);
    screen.on_lost(move || recover(number));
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
