//! Bytes from the network, and from a file that the user has chosen.

use std::pin::pin;

use futures::future::{Either, select};
use js_sys::{Promise, Reflect, Uint8Array};
use menagerie_shell::platform::FetchError;
use monster_gltf::limits::FILE_BYTES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Blob, ReadableStreamDefaultReader, RequestInit, Response};

use crate::dom;

/// A server that sends nothing for this long is given up.
const STALL_MS: f64 = 30_000.0;
/// The clock is looked at this often meanwhile.
const WATCH_EVERY_MS: u32 = 1500;

/// Stops a fetch whose future has been dropped.
struct AbortOnDrop(Option<AbortController>);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        if let Some(controller) = &self.0 {
            controller.abort();
        }
    }
}

/// Fetches a file. It reads in chunks, so that a huge file is refused without being downloaded.
pub async fn fetch(url: String) -> Result<Vec<u8>, FetchError> {
    let abort = AbortOnDrop(AbortController::new().ok());
    let request = RequestInit::new();
    request.set_signal(abort.0.as_ref().map(AbortController::signal).as_ref());
    let answer = unless_stalled(dom::window().fetch_with_str_and_init(&url, &request)).await?;
    let response: Response = answer.map_err(unreachable)?.unchecked_into();
    if !response.ok() {
        let status = format!("the server answered {} {}", response.status(), response.status_text());
        return Err(FetchError::Failed(status.trim_end().to_owned()));
    }
    let mut bytes = Vec::new();
    let Some(body) = response.body() else { return Ok(bytes) };
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    loop {
        let step = unless_stalled(reader.read()).await?.map_err(|error| FetchError::Failed(dom::describe(&error)))?;
        let Ok(Ok(chunk)) = Reflect::get(&step, &"value".into()).map(JsCast::dyn_into::<Uint8Array>) else {
            return Ok(bytes);
        };
        bytes.extend(chunk.to_vec());
        if bytes.len() > FILE_BYTES {
            return Err(FetchError::Failed(too_large()));
        }
    }
}

pub async fn read_blob(blob: Blob) -> Result<Vec<u8>, String> {
    if blob.size() > FILE_BYTES as f64 {
        return Err(too_large());
    }
    let buffer = JsFuture::from(blob.array_buffer()).await.map_err(|error| dom::describe(&error))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

async fn unless_stalled(promise: Promise) -> Result<Result<JsValue, JsValue>, FetchError> {
    let began_ms = dom::now_ms();
    let stall = async {
        while dom::now_ms() - began_ms <= STALL_MS {
            dom::sleep(WATCH_EVERY_MS).await;
        }
    };
    match select(JsFuture::from(promise), pin!(stall)).await {
        Either::Left((settled, _)) => Ok(settled),
        Either::Right(_) => Err(FetchError::Stalled),
    }
}

fn unreachable(error: JsValue) -> FetchError {
    let cause = dom::describe(&error);
    FetchError::Failed(format!(
        "it could not be fetched ({cause}); a file on another site needs that site to allow it (CORS)"
    ))
}

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", FILE_BYTES >> 20)
}
