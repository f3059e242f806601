//! The browser's local storage, which may be full or blocked. Users' work reaches it only through the shell's store.

use std::cell::Cell;
use std::rc::Rc;

use menagerie_game::store::Storage;
use menagerie_shell::input::Event;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::dom;
use crate::mailbox::Mailbox;

const PREFIX: &str = "menagerie.";

pub struct LocalStorage {
    persistence: Rc<Persistence>,
}

impl LocalStorage {
    pub fn new(persistence: Rc<Persistence>) -> Self {
        Self { persistence }
    }
}

impl Storage for LocalStorage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = browser_storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(str::to_owned)).collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        read(key)
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        let is_kept = write(key, text);
        if is_kept {
            self.persistence.ask();
        }
        is_kept
    }

    fn remove(&mut self, key: &str) {
        remove(key);
    }
}

pub fn setting(name: &'static str) -> Option<String> {
    read(name)
}

/// Keeps a setting, or with no value forgets it. Its name is one word, and so is never a key of the store.
pub fn set_setting(name: &'static str, value: Option<&str>) {
    assert!(!name.contains('.'), "a setting's name is one word");
    match value {
        Some(value) => _ = write(name, value),
        None => remove(name),
    }
}

/// Asks the browser to keep its storage.
pub struct Persistence {
    has_asked: Cell<bool>,
    mailbox: Mailbox,
}

impl Persistence {
    pub fn new(mailbox: Mailbox) -> Rc<Self> {
        Rc::new(Self { has_asked: Cell::new(false), mailbox })
    }

    /// Asks once a visit. Call it only when there is something to keep, since a browser may put the question to its user.
    pub fn ask(&self) {
        if self.has_asked.replace(true) {
            return;
        }
        let mailbox = self.mailbox.clone();
        spawn_local(async move {
            // Only a secure page can ask.
            let manager = Some(dom::window().navigator().storage()).filter(|manager| !manager.is_undefined());
            let is_granted = match manager.and_then(|manager| manager.persist().ok()) {
                Some(answer) => JsFuture::from(answer).await.is_ok_and(|granted| granted.is_truthy()),
                None => false,
            };
            if !is_granted {
                mailbox.send(Event::PersistenceRefused);
            }
        });
    }
}

fn read(key: &str) -> Option<String> {
    browser_storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

fn write(key: &str, text: &str) -> bool {
    browser_storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), text).is_ok())
}

fn remove(key: &str) {
    if let Some(storage) = browser_storage() {
        let _ = storage.remove_item(&format!("{PREFIX}{key}"));
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the one way in")]
fn browser_storage() -> Option<web_sys::Storage> {
    dom::window().local_storage().ok()?
}
