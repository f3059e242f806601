//! The browser's local storage, which may be full or blocked.

use crate::dom;

fn with_storage<T>(key: &str, action: impl FnOnce(web_sys::Storage, &str) -> Option<T>) -> Option<T> {
    action(dom::window().local_storage().ok()??, &format!("menagerie.{key}"))
}

pub fn read(key: &str) -> Option<String> {
    with_storage(key, |storage, key| storage.get_item(key).ok()?)
}

/// Says whether it was kept.
pub fn write(key: &str, value: &str) -> bool {
    with_storage(key, |storage, key| storage.set_item(key, value).ok()).is_some()
}

pub fn remove(key: &str) {
    with_storage(key, |storage, key| storage.remove_item(key).ok());
}

/// The storage, as a store of saves.
pub struct Local;

pub fn keys() -> Vec<String> {
    let listed = with_storage("", |storage, prefix| {
        let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
        Some(keys.filter_map(|key| key.strip_prefix(prefix).map(str::to_owned)).collect())
    });
    listed.unwrap_or_default()
}
