//! Takes monsters to and from other programs: [`Request::draft`] writes a definition around an artist's model, and
//! [`export`] bakes a monster into a `.glb`.
//!
//! ```
//! use monster_definition::{Library, Lod, load_bundled};
//! use monster_exchange::{Corrections, Request, export};
//! use monster_rig::MonsterRig;
//!
//! let slime = load_bundled("slime", Library(menagerie_assets::FILES))??.definition;
//! let glb = export(&slime, &MonsterRig::build(&slime, None)?, Lod::Far, None);
//!
//! let import = monster_gltf::import(&glb, &|_| Err("it has no side files".to_owned()))?;
//! let corrections = Corrections::from([("id".to_owned(), "ooze".to_owned())]);
//! let draft = Request { import: &import, source: "slime.glb", corrections: &corrections }.draft()?;
//! assert_eq!(draft.report.id, "ooze");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod draft;
mod edits;
mod export;
mod portable;

pub use draft::{
    Confidence, Corrections, Draft, DraftError, Drafter, Group, Guess, Request, fit_hurt_volumes, idle_clip,
};
pub use export::{Contents, Engine, ExportOptions, export, export_with};

/// Rounds a number for a file, to three decimals. It is an `f64`, so that the file says 0.1 and not 0.100000001.
fn round(value: f32) -> f64 {
    // Adding 0 turns "-0" into "0".
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}

fn round_to_cm(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0
}
