//! Exports, imports and drafts the project's own monsters, for the tests.

#![allow(dead_code)]

use std::sync::Arc;

use monster_definition::{Library, Lod, MonsterDefinition, load, load_bundled};
use monster_exchange::{Contents, Corrections, Draft, DraftError, Engine, ExportOptions, Request, export_with};
use monster_gltf::Import;
use monster_rig::MonsterRig;

pub const LEAN: ExportOptions = ExportOptions { engine: Engine::Any, contents: Contents::Lean };

pub fn bundled(id: &str) -> (Arc<MonsterDefinition>, MonsterRig) {
    let monster = load_bundled(id, Library(menagerie_assets::FILES)).unwrap().unwrap().definition;
    let rig = MonsterRig::build(&monster, None).unwrap();
    (monster.into(), rig)
}

pub fn read(bytes: &[u8]) -> Import {
    monster_gltf::import(bytes, &|_| Err("it has no side files".to_owned())).unwrap()
}

/// Returns a rigged and animated model that is the project's own.
pub fn glb_of(id: &str, lod: Lod) -> Vec<u8> {
    let (monster, rig) = bundled(id);
    export_with(&monster, &rig, lod, None, LEAN)
}

pub fn draft(import: &Import, corrections: &[(&str, &str)]) -> Result<Draft, DraftError> {
    let corrections: Corrections = corrections.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Request { import, source: "model.glb", corrections: &corrections }
        .borrowing(Library(menagerie_assets::FILES))
        .draft()
}

pub fn guess<'a>(draft: &'a Draft, key: &str) -> &'a str {
    &draft.guesses.iter().find(|guess| guess.key == key).unwrap_or_else(|| panic!("no guess {key}")).value
}

pub fn built(text: &str, import: &Import) -> (Arc<MonsterDefinition>, MonsterRig) {
    let monster = load("draft.json", text.as_bytes(), &Library::EMPTY).unwrap().definition;
    let rig = MonsterRig::build(&monster, Some(&import.model)).unwrap();
    (monster.into(), rig)
}
