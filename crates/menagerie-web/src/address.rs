//! The address bar.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;

use crate::app::App;
use crate::dom;

/// Safari throws after about 100 history writes in half a minute. These allow at most 90.
const BURST: f64 = 15.0;
const REFILL_MS: f64 = 400.0;

thread_local! {
    /// Writes in hand, and when they were counted.
    static ALLOWANCE: Cell<(f64, f64)> = const { Cell::new((BURST, 0.0)) };
    static DEFERRED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The query and the fragment.
pub fn current() -> String {
    let location = dom::window().location();
    location.search().unwrap_or_default() + &location.hash().unwrap_or_default()
}

/// The query and fragment of a whole URL. Any other text is one already.
pub fn without_page(link: &str) -> &str {
    let is_url = ["http://", "https://", "/"].iter().any(|start| link.starts_with(start));
    if is_url { &link[link.find(['?', '#']).unwrap_or(link.len())..] } else { link }
}

/// The whole URL of a query and fragment.
pub fn absolute(link: &str) -> String {
    let location = dom::window().location();
    let page = location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default();
    match link.trim_start_matches('?') {
        rest if rest.is_empty() || rest.starts_with('#') => page + rest,
        rest => format!("{page}?{rest}"),
    }
}

/// Adds a history entry, so that Back returns to what was shown before.
pub fn push(link: &str) {
    crate::fault::note(link);
    if let Ok(history) = dom::window().history() {
        if let Some(leaving) = DEFERRED.take() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&absolute(&leaving)));
        }
        let _ = history.push_state_with_url(&JsValue::NULL, "", Some(&absolute(link)));
    }
}

/// Writes at once, or very soon if there have been many writes.
pub fn replace(link: String) {
    crate::fault::note(&link);
    let (now, (left, counted_at)) = (dom::now_ms(), ALLOWANCE.get());
    let left = (left + (now - counted_at) / REFILL_MS).min(BURST);
    if left < 1.0 {
        if DEFERRED.replace(Some(link)).is_none() {
            dom::after(REFILL_MS as i32, || DEFERRED.take().map_or((), replace));
        }
        return;
    }
    DEFERRED.take();
    if let Some(history) = dom::window().history().ok().filter(|_| link != current()) {
        ALLOWANCE.set((left - 1.0, now));
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&absolute(&link)));
    }
}

/// After Back or Forward, a write that was put off would land on the wrong entry.
pub fn forget_deferred() {
    DEFERRED.take();
}

/// Ties this history entry to a save, so that a reload goes on with the game that its link started.
pub fn remember_save(key: &str) {
    if let Some(history) = dom::window().history().ok().filter(|_| remembered_save().as_deref() != Some(key)) {
        let _ = history.replace_state(&key.into(), "");
    }
}

pub fn remembered_save() -> Option<String> {
    dom::window().history().ok()?.state().ok()?.as_string()
}

impl App {
    /// The link of what is on screen. A bout that has been played stops at this moment, so that a reload loses none of it.
    fn address(&self) -> Option<String> {
        let viewer = self.viewer.as_ref().filter(|_| !self.on_title)?;
        let mut link = viewer.shared_link(self.viewport());
        if self.has_played_a_bout() {
            link.t_ms = Some(viewer.playback.t_ms());
        }
        Some(link.to_string())
    }

    pub fn write_address(&self) {
        self.address().into_iter().for_each(replace);
    }

    pub fn push_address(&self) {
        self.address().iter().for_each(|link| push(link));
    }

    pub fn has_played_a_bout(&self) -> bool {
        let bout = self.viewer.as_ref().and_then(|viewer| viewer.playback.bout());
        bout.is_some_and(|bout| !bout.recording().inputs().is_empty())
    }
}
