//! The text being edited, kept in the browser under its monster's ID, whether or not it loads.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::storage;

pub struct Draft {
    pub text: String,
    /// Of the last text that loaded, which is the one that the address carried.
    grew_from: u64,
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

fn key(id: &str) -> String {
    format!("draft.{id}")
}

impl Draft {
    pub fn read(id: &str) -> Option<Self> {
        let stored = storage::read(&key(id))?;
        let (head, text) = stored.split_once('\n')?;
        Some(Self { text: text.to_owned(), grew_from: head.parse().unwrap_or(0) })
    }

    /// Says whether it was kept.
    pub fn write(id: &str, text: &str, last_good: &str) -> bool {
        storage::write(&key(id), &format!("{}\n{text}", fingerprint(last_good)))
    }

    pub fn remove(id: &str) {
        storage::remove(&key(id));
    }

    pub fn continues(&self, text: &str) -> bool {
        self.grew_from == fingerprint(text)
    }
}
