//! Checks a monster's conformance: builds its rig, plays its real timelines, and measures them against the contract.
//!
//! ```
//! use monster_audit::{Code, Verdict, check};
//! use monster_definition::{Library, load};
//!
//! let file = br#"{ "format": 1, "id": "hasty", "extends": "slime", "attacks": [{ "id": "lash", "startup_ms": 250 }] }"#;
//! let loaded = load("hasty.json", file, &Library(menagerie_assets::FILES))?;
//! let report = check(&loaded.definition, &loaded.origin, None);
//! assert_eq!((report.verdict, report.findings[0].code), (Verdict::Fails, Code::WeakTelegraph));
//! # Ok::<(), monster_definition::LoadError>(())
//! ```

#![warn(missing_docs)]

mod audit;
mod bulk;
mod checks;
mod code;
mod compare;
mod cost;
mod fault;
mod gait;
mod hull;
mod memory;
mod pause;
mod poser;
mod raster;
mod report;
#[cfg(feature = "sheet")]
pub mod sheet;
mod specimen;
mod surface;
mod survey;
mod trial;

pub use audit::{Audit, MOST_OF_A_CODE, check};
pub use code::{Code, Unit, Verdict};
pub use compare::{PoseChange, pose_changes, retimed_poses};
pub use cost::Cost;
pub use gait::stepping;
pub use memory::Memory;
pub use report::{Finding, Measure, Report, Severity, Shot};
pub use specimen::{Rigged, Steering, pose_at};
pub use survey::{Reading, survey};
pub use trial::{landing_range, reach};
