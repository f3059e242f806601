//! The address bar and the browser's history.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::Url;

use crate::dom;

/// Safari throws after about 100 history writes in half a minute. A burst of this many, and then one write in each
/// refill, make at most 90.
const BURST: f64 = 15.0;
const REFILL_MS: f64 = 400.0;

#[derive(Default)]
pub struct AddressBar {
    /// How much of the burst had been used at `counted_at_ms`.
    used: Cell<f64>,
    counted_at_ms: Cell<f64>,
    /// The link of a write that has been put off.
    deferred: RefCell<Option<String>>,
}

impl AddressBar {
    /// Adds a history entry, so that Back returns to what was shown before.
    pub fn push(&self, link: &str) {
        self.write_deferred();
        if let Ok(history) = dom::window().history() {
            let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&absolute(link)));
        }
    }

    /// Writes at once, or very soon if there have been many writes.
    pub fn replace(self: &Rc<Self>, link: String) {
        let now_ms = dom::now_ms();
        let used = (self.used.get() - (now_ms - self.counted_at_ms.get()) / REFILL_MS).max(0.0);
        if used + 1.0 > BURST {
            if self.deferred.replace(Some(link)).is_none() {
                let bar = self.clone();
                dom::after(REFILL_MS as u32, move || bar.deferred.take().map_or((), |link| bar.replace(link)));
            }
            return;
        }
        self.deferred.take();
        if link != current() {
            self.used.set(used + 1.0);
            self.counted_at_ms.set(now_ms);
            write(&link);
        }
    }

    /// After Back or Forward, a write that was put off would land on the wrong entry.
    pub fn forget_deferred(&self) {
        self.deferred.take();
    }

    /// Ties this history entry to a save, so that a reload goes on with that game.
    pub fn remember_save(&self, key: &str) {
        self.write_deferred();
        if let Ok(history) = dom::window().history() {
            let _ = history.replace_state(&key.into(), "");
        }
    }

    fn write_deferred(&self) {
        if let Some(link) = self.deferred.take() {
            write(&link);
        }
    }
}

fn write(link: &str) {
    if let Ok(history) = dom::window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&absolute(link)));
    }
}

pub fn remembered_save() -> Option<String> {
    dom::window().history().ok()?.state().ok()?.as_string()
}

/// Gives the address bar's query and fragment.
pub fn current() -> String {
    let location = dom::window().location();
    location.search().unwrap_or_default() + &location.hash().unwrap_or_default()
}

/// Gives the query and the fragment of a whole URL. Any other text is taken to be those already.
pub fn without_page(link: &str) -> &str {
    let is_url = ["http://", "https://", "/"].iter().any(|start| link.starts_with(start));
    if is_url { &link[link.find(['?', '#']).unwrap_or(link.len())..] } else { link }
}

/// Gives the whole URL of a query and fragment.
pub fn absolute(link: &str) -> String {
    let location = dom::window().location();
    let page = location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default();
    match link.trim_start_matches('?') {
        rest if rest.is_empty() || rest.starts_with('#') => page + rest,
        rest => format!("{page}?{rest}"),
    }
}

/// Says whether a URL is on this computer.
pub fn is_local(url: &str) -> bool {
    let whole = Url::new_with_base(url, &dom::window().location().href().unwrap_or_default());
    whole.is_ok_and(|url| ["127.0.0.1", "localhost", "[::1]"].contains(&url.hostname().as_str()))
}
