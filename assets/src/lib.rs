//! Builds the JSON files of the folder `assets/` into the program.

/// The data files of the game Descent, in the form of [`FILES`].
pub const DESCENT: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/descent.rs"));

/// The data files of the game Delve, in the form of [`FILES`].
pub const DELVE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/delve.rs"));

/// The data files of the game Gambit, in the form of [`FILES`].
pub const GAMBIT: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/gambit.rs"));

/// Every bundled monster, hero, part and pose, as its path inside `assets/` and its text, sorted by path.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The IDs of the bundled monsters, sorted.
pub fn monsters() -> impl Iterator<Item = &'static str> {
    ids_in("monsters/")
}

/// The IDs of the bundled hero figures, sorted.
pub fn heroes() -> impl Iterator<Item = &'static str> {
    ids_in("heroes/")
}

/// The monster that is shown when none is named.
pub fn featured_monster() -> &'static str {
    featured_in("monsters/")
}

/// The hero that the viewer shows beside a monster for scale, and that spars with it.
pub fn featured_hero() -> &'static str {
    featured_in("heroes/")
}

/// The ID of the folder's file that has the tag "featured", or else of its first file. It searches the files' text, so
/// that none has to be loaded.
fn featured_in(folder: &'static str) -> &'static str {
    let texts = FILES.iter().filter(|(path, _)| path.starts_with(folder)).map(|(_, text)| text);
    let tagged = ids_in(folder).zip(texts).find(|(_, text)| text.contains("\"featured\"")).map(|(id, _)| id);
    tagged.or_else(|| ids_in(folder).next()).unwrap_or_default()
}

fn ids_in(folder: &'static str) -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(move |(path, _)| path.strip_prefix(folder)?.strip_suffix(".json"))
}
