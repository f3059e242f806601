#![allow(dead_code)]

use std::sync::{Arc, LazyLock};

use menagerie_balance::*;
use menagerie_game::delve::Rules;
use monster_definition::{Library, LoadError, Loaded, load, load_bundled};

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

pub fn codes(report: &Report) -> Vec<&'static str> {
    let mut codes: Vec<_> = report.findings.iter().map(|it| it.code.as_str()).collect();
    codes.dedup();
    codes
}
