//! Checks a monster that a test gives as text.

#![allow(dead_code)]

use monster_audit::{Report, check};
use monster_definition::{Library, load};

pub const LIBRARY: Library = Library(menagerie_assets::FILES);

pub fn report_of(text: &str) -> Report {
    match load("mine.json", text.as_bytes(), &LIBRARY) {
        Ok(loaded) => check(&loaded.definition, &loaded.origin, None),
        Err(error) => Report::refused("mine.json", &error),
    }
}

/// Checks a monster that extends `base`. Its own `keys` go on the file's second line.
pub fn report(base: &str, keys: &str) -> Report {
    report_of(&format!("{{ \"format\": 1, \"id\": \"mine\", \"extends\": \"{base}\",\n{keys} }}"))
}
