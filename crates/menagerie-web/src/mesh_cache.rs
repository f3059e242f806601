//! Keeps the mesher's answers between visits, in the browser's Cache Storage.
//!
//! An answer is kept under the build's name and a hash of the whole request, so none can be out of date. The cache is
//! only a saving: whatever fails here, the meshes are built.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

use futures::future::LocalBoxFuture;
use js_sys::{Array, Uint8Array};
use menagerie_worker::{BuildMeshes, Caller, read_answer, run_mesher_job};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Cache, Request, Response, WorkerGlobalScope};

const CACHE_NAME: &str = "menagerie-meshes";
/// The oldest answers are dropped past this many.
const MOST_ANSWERS: u32 = 32;
/// A request or an answer with more bytes than this is not kept. Only a large model or body makes one.
const MOST_BYTES: usize = 4 << 20;

/// Passes a job's answer on, and holds it for the cache.
struct Recorder<'a> {
    caller: &'a dyn Caller,
    answer: RefCell<Vec<u8>>,
}

/// Answers a request for meshes from the cache, or else builds them and keeps the answer.
pub async fn answer(request: &[u8], caller: &dyn Caller) {
    let scope: WorkerGlobalScope = js_sys::global().unchecked_into();
    let cache = if request.len() <= MOST_BYTES { open(&scope).await } else { None };
    let Some(cache) = cache else { return run_mesher_job(request, caller).await };
    let mut hasher = DefaultHasher::new();
    request.hash(&mut hasher);
    // The name of the worker's script holds the hash of the build.
    let key = format!("{}?{:x}", scope.location().href(), hasher.finish());
    if let Some(answer) = recall(&cache, &key).await.filter(|kept| read_answer::<BuildMeshes>(kept).is_ok()) {
        return caller.send(answer);
    }
    let recorder = Recorder { caller, answer: RefCell::default() };
    run_mesher_job(request, &recorder).await;
    let answer = recorder.answer.take();
    if answer.len() <= MOST_BYTES {
        spawn_local(async move { _ = keep(&cache, &key, answer).await });
    }
}

/// A page that is served over plain HTTP has no Cache Storage, unless it is on the user's own computer.
async fn open(scope: &WorkerGlobalScope) -> Option<Cache> {
    let caches = scope.caches().ok().filter(|caches| !caches.is_undefined())?;
    Some(JsFuture::from(caches.open(CACHE_NAME)).await.ok()?.unchecked_into())
}

async fn recall(cache: &Cache, key: &str) -> Option<Vec<u8>> {
    let response: Response = JsFuture::from(cache.match_with_str(key)).await.ok()?.dyn_into().ok()?;
    let buffer = JsFuture::from(response.array_buffer().ok()?).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

async fn keep(cache: &Cache, key: &str, mut answer: Vec<u8>) -> Result<(), JsValue> {
    JsFuture::from(cache.put_with_str(key, &Response::new_with_opt_u8_array(Some(&mut answer))?)).await?;
    // The keys come in the order in which they were added.
    let keys: Array = JsFuture::from(cache.keys()).await?.unchecked_into();
    for oldest in 0..keys.length().saturating_sub(MOST_ANSWERS) {
        JsFuture::from(cache.delete_with_request(&keys.get(oldest).unchecked_into::<Request>())).await?;
    }
    Ok(())
}

impl Caller for Recorder<'_> {
    fn send(&self, answer: Vec<u8>) {
        self.answer.replace(answer.clone());
        self.caller.send(answer);
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        self.caller.pause()
    }
}
