//! [`MonsterDefinition`]: the first layer of the monster contract.
//!
//! [`load`] turns a file into a resolved, validated definition, or into a list of [`Problem`]s that each name a file,
//! line, column and key. It does no I/O: other files come from the caller's [`Source`].
//!
//! ```
//! use monster_definition::{Library, load};
//!
//! let file = br#"{ "format": 1, "id": "wisp", "locomotion": { "radius": 0.3, "height": 1 } }"#;
//! let wisp = load("wisp.json", file, &Library::EMPTY)?.definition;
//! assert_eq!(wisp.id.as_str(), "wisp");
//! # Ok::<(), monster_definition::LoadError>(())
//! ```

#![warn(missing_docs)]

pub mod contract;
pub mod edit;
mod factor;
mod format;
mod id;
mod label;
pub mod limits;
mod load;
pub mod mirror;
pub mod pack;
mod phase;
mod problem;
pub mod retime;
#[cfg(feature = "schema")]
mod schema;
mod source;
mod suggest;
mod text;
mod tree;
mod validate;
mod write;

pub use factor::Factor;
pub use format::*;
pub use id::{Id, MonsterId, MoveId, MovesetId, SocketId};
pub use load::{Loaded, Origin, load, load_bundled, load_data, load_vetted};
pub use problem::{Breach, LoadError, Location, Problem, ProblemKind};
#[cfg(feature = "schema")]
pub use schema::json_schema;
pub use source::{Library, Source, resolve_path, tidy_path};
pub use suggest::{Unknown, nearest};
pub use text::{Undecodable, decode as decode_text};
pub use tree::{KeyPath, Segment};
pub use write::readable_json;
