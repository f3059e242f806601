//! A browser's local storage, held in memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use menagerie_game::store::Storage;

/// Its clones are one storage, as the tabs of a browser have.
#[derive(Clone, Default)]
pub struct SharedStorage {
    entries: Rc<RefCell<BTreeMap<String, String>>>,
    is_full: Rc<Cell<bool>>,
}

impl SharedStorage {
    /// Has every write fail from now on, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.is_full.set(is_full);
    }

    /// Gives the texts whose keys start with `prefix`, in the order of their keys.
    pub fn texts(&self, prefix: &str) -> Vec<String> {
        let entries = self.entries.borrow();
        entries.iter().filter(|(key, _)| key.starts_with(prefix)).map(|(_, text)| text.clone()).collect()
    }
}

impl Storage for SharedStorage {
    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn write(&mut self, key: &str, text: &str) -> bool {
        if !self.is_full.get() {
            self.entries.borrow_mut().insert(key.to_owned(), text.to_owned());
        }
        !self.is_full.get()
    }

    fn remove(&mut self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }
}
