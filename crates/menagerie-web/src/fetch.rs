//! Bytes from the network and from dropped files.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use js_sys::{Reflect, Uint8Array};
use menagerie_scene::OpenError;
use monster_gltf::limits::FILE_BYTES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Blob, ReadableStreamDefaultReader, RequestInit, Response};

use crate::dom;
use crate::ui::Ui;

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20)
}

/// An address that sends nothing for this long is given up.
const STALL_MS: f64 = 30_000.0;
/// After this long the page says what it is waiting for, and offers to stop.
const PATIENCE_MS: i32 = 1500;

thread_local! {
    static CURRENT: RefCell<Weak<Download>> = const { RefCell::new(Weak::new()) };
}

/// The fetches of one load. They are stopped together.
pub struct Download {
    controller: Option<AbortController>,
    /// When anything last arrived.
    heard_ms: Cell<f64>,
    awaited: RefCell<String>,
    /// Why it was stopped.
    stopped: Cell<Option<&'static str>>,
}

/// Stops the download that is going on, if any is.
pub fn cancel() {
    if let Some(download) = CURRENT.with_borrow(Weak::upgrade) {
        download.stop("you stopped waiting for it");
    }
}

fn watch(watched: Weak<Download>, ui: Ui) {
    dom::after(PATIENCE_MS, move || {
        let Some(download) = watched.upgrade().filter(|download| download.stopped.get().is_none()) else { return };
        if dom::now_ms() - download.heard_ms.get() > STALL_MS {
            return download.stop("the server has sent nothing for 30 seconds");
        }
        ui.show_awaited(Some(download.awaited.borrow().clone()));
        watch(watched, ui);
    });
}

impl Download {
    pub fn begin(ui: Ui) -> Rc<Self> {
        let download = Rc::new(Self {
            controller: AbortController::new().ok(),
            heard_ms: Cell::new(dom::now_ms()),
            awaited: RefCell::default(),
            stopped: Cell::new(None),
        });
        CURRENT.set(Rc::downgrade(&download));
        watch(Rc::downgrade(&download), ui);
        download
    }

    fn stop(&self, cause: &'static str) {
        self.stopped.set(Some(cause));
        self.controller.iter().for_each(AbortController::abort);
    }

    /// The inner error is that file's own cause, in words. The outer one ends the load.
    pub async fn get(&self, url: &str) -> Result<Result<Vec<u8>, String>, OpenError> {
        url.clone_into(&mut self.awaited.borrow_mut());
        let bytes = read_url(url, self).await;
        match self.stopped.get() {
            Some(cause) => Err(OpenError::File { path: url.to_owned(), cause: cause.to_owned() }),
            None => Ok(bytes),
        }
    }
}

async fn read_url(url: &str, download: &Download) -> Result<Vec<u8>, String> {
    let unreachable = |error: JsValue| {
        format!(
            "it could not be fetched ({}); a file on another site needs that site to allow it (CORS)",
            dom::describe(&error)
        )
    };
    let request = RequestInit::new();
    request.set_signal(download.controller.as_ref().map(AbortController::signal).as_ref());
    let answer = JsFuture::from(dom::window().fetch_with_str_and_init(url, &request)).await;
    let response: Response = answer.map_err(unreachable)?.unchecked_into();
    download.heard_ms.set(dom::now_ms());
    if !response.ok() {
        return Err(format!("the server answered {} {}", response.status(), response.status_text())
            .trim_end()
            .to_owned());
    }
    let mut bytes = Vec::new();
    let Some(body) = response.body() else { return Ok(bytes) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    // In chunks, so that a huge file is refused without being downloaded.
    loop {
        let chunk = JsFuture::from(reader.read()).await.map_err(|error| dom::describe(&error))?;
        let Ok(Ok(chunk)) = Reflect::get(&chunk, &"value".into()).map(JsCast::dyn_into::<Uint8Array>) else {
            return Ok(bytes);
        };
        download.heard_ms.set(dom::now_ms());
        bytes.extend(chunk.to_vec());
        if bytes.len() > FILE_BYTES {
            let _ = reader.cancel();
            return Err(too_large());
        }
    }
}

pub async fn file(file: &Blob) -> Result<Vec<u8>, String> {
    if file.size() > FILE_BYTES as f64 {
        return Err(too_large());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| dom::describe(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
