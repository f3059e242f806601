//! The worker's end of the studio script's messages. A request is an array of its JSON, the zone editor's files, and
//! any monster to turn to. An answer is an array of its JSON and any files. Files are a `Map` from path to bytes.

use std::cell::RefCell;

use js_sys::{Array, Map, Uint8Array};
use menagerie_worker::studio::{Answer, Archive, Desk, workshop};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// The name that the script gives its worker.
pub const NAME: &str = "studio";

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| {
        _ = scope().post_message(&Array::of2(&"fault".into(), &panic.to_string().into()))
    }));
    let desk = RefCell::new(Desk::default());
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        if let Some(subject) = message.get(2).dyn_ref::<Uint8Array>() {
            desk.borrow_mut().set_workshop(workshop(&subject.to_vec()));
        }
        let mut files = Archive::default();
        message.get(1).unchecked_into::<Map>().for_each(&mut |bytes, path| {
            files.0.insert(path.as_string().unwrap_or_default(), bytes.unchecked_into::<Uint8Array>().to_vec());
        });
        let Answer { json, files } = desk.borrow().ask(&message.get(0).as_string().unwrap_or_default(), &files);
        let made = Map::new();
        for (path, bytes) in files.0 {
            made.set(&path.into(), &Uint8Array::from(&bytes[..]));
        }
        let _ = scope().post_message(&Array::of2(&json.into(), &made));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    let _ = scope().post_message(&Array::of1(&"ready".into()));
}
