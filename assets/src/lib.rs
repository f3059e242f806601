//! The folder `assets/`, built into the program.

/// Every bundled file, as its path inside `assets/` and its text, sorted by path.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The IDs of the bundled monsters, sorted.
pub fn monsters() -> impl Iterator<Item = &'static str> {
    ids_in("monsters/")
}

/// The IDs of the bundled hero figures, sorted.
pub fn heroes() -> impl Iterator<Item = &'static str> {
    ids_in("heroes/")
}

fn ids_in(folder: &'static str) -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(move |(path, _)| path.strip_prefix(folder)?.strip_suffix(".json"))
}
