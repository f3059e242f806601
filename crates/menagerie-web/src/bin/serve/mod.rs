//! A worker's own end of the messages that `workers.rs` describes. It runs its jobs side by side, in slices.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use js_sys::{Array, Date, Promise, Uint8Array};
use menagerie_worker::{Caller, Memory};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// A job lets the worker hear its messages this often.
const SLICE_MS: f64 = 50.0;

type RunJob = for<'a> fn(&'a [u8], &'a dyn Caller) -> LocalBoxFuture<'a, ()>;

/// The page, as one job sees it.
struct PageCaller {
    job: u32,
    /// When the job last paused, in milliseconds since 1970.
    paused_at_ms: Cell<f64>,
    memory: Memory,
}

pub fn serve(run: RunJob) {
    std::panic::set_hook(Box::new(|panic| post("fault", 0, &panic.to_string().into())));
    let running: Rc<RefCell<BTreeMap<u32, AbortHandle>>> = Rc::default();
    let memory = Memory::default();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let job = message.get(1).as_f64().unwrap_or_default() as u32;
        if message.get(0).as_string().as_deref() == Some("stop") {
            return running.borrow_mut().remove(&job).iter().for_each(AbortHandle::abort);
        }
        let request = message.get(2).unchecked_ref::<Uint8Array>().to_vec();
        let caller = PageCaller { job, paused_at_ms: Cell::new(Date::now()), memory: memory.clone() };
        let (work, handle) = abortable(async move { run(&request, &caller).await });
        running.borrow_mut().insert(job, handle);
        let running = running.clone();
        spawn_local(async move {
            let _ = work.await;
            running.borrow_mut().remove(&job);
            post("end", job, &JsValue::UNDEFINED);
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post("ready", 0, &JsValue::UNDEFINED);
}

impl Caller for PageCaller {
    fn send(&self, answer: Vec<u8>) {
        post("answer", self.job, &Uint8Array::from(&answer[..]));
    }

    fn memory(&self) -> Memory {
        self.memory.clone()
    }

    fn pause(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(async {
            if Date::now() - self.paused_at_ms.get() > SLICE_MS {
                let next_turn = Promise::new(&mut |resolve, _| _ = scope().set_timeout_with_callback(&resolve));
                let _ = JsFuture::from(next_turn).await;
                self.paused_at_ms.set(Date::now());
            }
        })
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(word: &str, job: u32, payload: &JsValue) {
    let _ = scope().post_message(&Array::of3(&word.into(), &job.into(), payload));
}
