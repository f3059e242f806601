//! [`MonsterRuntime`]: what a monster is doing at any millisecond. It cannot see the rig, so no pose can cause damage.
//!
//! ```
//! use monster_definition::{Library, State, load_bundled};
//! use monster_runtime::MonsterRuntime;
//!
//! let ghoul = load_bundled("ghoul", Library(menagerie_assets::FILES))??.definition;
//! let runtime = MonsterRuntime::new(ghoul.into());
//! let fixture = runtime.fixture("attack.rake.active.mid")?;
//! assert_eq!(runtime.track(&fixture.track)?.sample(fixture.t_ms).state, State::Attack);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod brain;
mod edges;
mod fixture;
mod hazard;
mod live;
mod moment;
mod placement;
mod runtime;
mod sample;
mod solid;
mod span;
mod statuses;
mod timeline;
mod track;
mod volume;

pub use brain::{Facts, PhaseFacts, choose_by, choose_moveset, choose_phase, matching_rule, trigger_holds};
pub use edges::Edge;
pub use fixture::Fixture;
pub use hazard::{MOST_HAZARDS, Patch};
pub use live::*;
pub use moment::{BrokenParts, Moment, RECENT_SPANS, RecentSpan};
pub use placement::{Placement, heading};
pub use runtime::MonsterRuntime;
pub use sample::{ActionId, Sample};
pub use solid::{Solid, segment_gap};
pub use span::{FALL_SHARE, Span};
pub use statuses::{Dose, Statuses, Upkeep};
pub use timeline::{LATEST_MS, Timeline};
pub use track::{Scenario, TrackId};
pub use volume::{Volume, colliders, colliders_at, contact_roots, contact_solid, shot_root, volumes};

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/live.md")]
struct Manual;
