//! The browser's local storage, which may be full or blocked. Users' work reaches it only through [`store`].

use std::cell::Cell;

use menagerie_game::store::{Storage, Store};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::command::{Command, send};
use crate::dom;

const PREFIX: &str = "menagerie.";

pub const MAY_BE_CLEARED: &str =
    "This browser has not promised to keep its storage, and Safari clears it after seven days without a visit.";

thread_local! {
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
    static MAY_CLEAR: Cell<bool> = const { Cell::new(false) };
}

/// Only [`store`] can make one.
pub struct Local(());

pub fn store() -> Store<Local> {
    Store::new(Local(()))
}

/// Milliseconds since 1970.
pub fn now_ms() -> u64 {
    js_sys::Date::now() as u64
}

/// A setting is one word, and so can never be the key of anything in the store.
pub fn setting(name: &'static str) -> Option<String> {
    Local(()).read(name)
}

/// With no value, it goes back to its default. If it cannot be kept, it still holds for this visit.
pub fn set_setting(name: &'static str, value: Option<&str>) {
    assert!(!name.contains('.'), "a setting's name is one word");
    match (browser_storage(), value) {
        (Some(storage), Some(value)) => drop(storage.set_item(&format!("{PREFIX}{name}"), value)),
        _ => Local(()).remove(name),
    }
}

/// True once the browser has refused to promise that it keeps the storage.
pub fn may_be_cleared() -> bool {
    MAY_CLEAR.get()
}

/// Asks once a visit, and only when there is something to keep, since a browser may put the question to its user.
pub fn ask_to_persist() {
    if HAS_ASKED.replace(true) {
        return;
    }
    spawn_local(async {
        // Only a secure page can ask.
        let manager = Some(dom::window().navigator().storage()).filter(|manager| !manager.is_undefined());
        let is_granted = match manager.and_then(|manager| manager.persist().ok()) {
            Some(answer) => JsFuture::from(answer).await.is_ok_and(|granted| granted.is_truthy()),
            None => false,
        };
        if !is_granted {
            MAY_CLEAR.set(true);
            send(Command::PersistenceRefused);
        }
    });
}

#[expect(clippy::disallowed_methods, reason = "this is the one way in")]
fn browser_storage() -> Option<web_sys::Storage> {
    dom::window().local_storage().ok()?
}

impl Storage for Local {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = browser_storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(str::to_owned)).collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        browser_storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        let is_kept =
            browser_storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), text).is_ok());
        if is_kept {
            ask_to_persist();
        }
        is_kept
    }

    fn remove(&mut self, key: &str) {
        if let Some(storage) = browser_storage() {
            let _ = storage.remove_item(&format!("{PREFIX}{key}"));
        }
    }
}
