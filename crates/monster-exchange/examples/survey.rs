//! Prints how near the files given, or else the bundled monsters, come to each limit of the checks.
//!
//! `cargo run --release -p monster-exchange --example survey -- [FILE...]`
//!
//! A FILE is a monster file, or a glTF model around which a monster is drafted.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use monster_audit::{Reading, survey};
use monster_definition::{Library, Source, load, load_bundled, resolve_path};
use monster_exchange::{Corrections, Request};

const LIBRARY: Library = Library(menagerie_assets::FILES);
/// This many of the readings that are within a limit are printed, after all that are past it.
const SHOWN: usize = 12;

struct Disk;

impl Source for Disk {
    fn library(&self) -> Library {
        LIBRARY
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        std::fs::read(path).map_err(|error| error.to_string())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let files: Vec<String> = std::env::args().skip(1).collect();
    let mut by_limit: BTreeMap<String, Vec<(String, Reading)>> = BTreeMap::new();
    let mut add = |name: &str, readings: Vec<Reading>| {
        for reading in readings {
            let limit = format!("{}, limit {} {}", reading.code, reading.measure.limit, reading.measure.unit);
            by_limit.entry(limit).or_default().push((name.to_owned(), reading));
        }
    };
    for id in LIBRARY.ids().filter(|_| files.is_empty()) {
        add(id, survey(&load_bundled(id, LIBRARY)??.definition, None)?);
    }
    for path in &files {
        add(path.rsplit('/').next().unwrap_or(path), survey_file(path)?);
    }
    for (limit, mut readings) in by_limit {
        let (_, first) = &readings[0];
        let is_ceiling = first.is_breach == (first.measure.measured > first.measure.limit);
        let badness = |reading: &Reading| if is_ceiling { reading.measure.measured } else { -reading.measure.measured };
        readings.sort_by(|(_, a), (_, b)| badness(b).total_cmp(&badness(a)));
        // Of the same thing in several boss phases, only the worst counts.
        let mut seen = BTreeSet::new();
        readings.retain(|(name, reading)| seen.insert((name.clone(), reading.subject.clone())));
        let breaches = readings.iter().filter(|(_, reading)| reading.is_breach).count();
        let (_, median) = &readings[readings.len() / 2];
        println!("{limit}: {} readings, median {}, {breaches} past it", readings.len(), median.measure.measured);
        for (name, reading) in readings.iter().take(SHOWN + breaches) {
            println!("  {:>8} {name}: {}", reading.measure.measured, reading.subject);
        }
    }
    Ok(())
}

fn survey_file(path: &str) -> Result<Vec<Reading>, Box<dyn Error>> {
    let bytes = Disk.read(path)?;
    if !monster_gltf::is_gltf(path, &bytes) {
        return Ok(survey(&load(path, &bytes, &Disk)?.definition, None)?);
    }
    let import = monster_gltf::import(&bytes, &|name| Disk.read(&resolve_path(path, name)))?;
    let draft = Request { import: &import, source: "model.glb", corrections: &Corrections::default() }
        .borrowing(LIBRARY)
        .draft()?;
    let monster = load("draft.json", draft.text.as_bytes(), &LIBRARY)?.definition;
    Ok(survey(&monster, Some(&import.model))?)
}
