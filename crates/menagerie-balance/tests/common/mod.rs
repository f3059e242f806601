//! Loads the bundled games, and judges a monster that a test gives as text.

#![allow(dead_code)]

use std::fmt::Debug;
use std::sync::{Arc, LazyLock};

use menagerie_balance::*;
use menagerie_game::delve::Rules;
use monster_definition::{Library, LoadError, Loaded, load, load_bundled};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const LIBRARY: Library = Library(menagerie_assets::FILES);
pub const DESCENT: Library = Library(menagerie_assets::DESCENT);

pub static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| Rules::load(LIBRARY, Library(menagerie_assets::DELVE)).unwrap().into());
pub static GAMBIT: LazyLock<Arc<menagerie_game::gambit::Rules>> =
    LazyLock::new(|| menagerie_game::gambit::Rules::load(LIBRARY, Library(menagerie_assets::GAMBIT)).unwrap().into());
pub static BUNDLE: LazyLock<Bundle> =
    LazyLock::new(|| Bundle::load(LIBRARY, DESCENT).unwrap().with_delve(RULES.clone()).with_gambit(GAMBIT.clone()));

pub fn bundled(id: &str) -> Loaded {
    load_bundled(id, LIBRARY).unwrap().unwrap()
}

/// Returns the text of a monster that extends `base`. Its own `keys` go on the third line.
pub fn file(base: &str, keys: &str) -> String {
    format!("{{\n  \"format\": 1, \"id\": \"test\", \"extends\": \"{base}\",\n  {keys}\n}}")
}

pub fn read(text: &str) -> Result<Loaded, LoadError> {
    load("test.json", text.as_bytes(), &LIBRARY)
}

pub fn judged(text: &str) -> Report {
    let loaded = read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    lint(&loaded.definition, &loaded.origin, &BUNDLE, &Likeness::default())
}

#[track_caller]
pub fn assert_survives_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
}

pub fn codes(report: &Report) -> Vec<&'static str> {
    let mut codes: Vec<_> = report.findings.iter().map(|finding| finding.code.as_str()).collect();
    codes.dedup();
    codes
}
