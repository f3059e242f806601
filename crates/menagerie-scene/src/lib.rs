//! The viewer and the game without their page: links, loading, playback, cameras and scenery, down to a draw list.
//! It touches no clock, file or DOM, so all of it is tested natively.

mod camera;
mod cast;
mod crowd;
pub mod delve;
pub mod descent;
mod draw;
mod edit;
mod extent;
mod fighter;
mod forms;
pub mod gambit;
pub mod input;
mod journal;
pub mod kept;
mod link;
mod open;
mod playback;
mod quality;
mod ring;
mod settings;
mod snapshot;
mod stage;
mod subject;
pub mod theatre;
mod viewer;

pub use camera::{CameraChoice, Orbit, Preset};
pub use draw::{MONSTER, Scenery, Viewport};
pub use edit::{Edits, duration_of_span};
pub use journal::Journal;
pub use link::{Link, LinkError, Mode, Origin, Selection, Start};
use monster_definition::Library;
pub use open::{Files, OpenError, Reading};
pub use playback::{Playback, Program};
pub use quality::{Governor, Quality};
pub use settings::{Backend, Choice, MOST_MONSTERS, Overlay, Settings, Tab};
pub use snapshot::Snapshot;
pub use subject::{Subject, SubjectBuilder};
pub use viewer::{Marker, Viewer};

/// The bundled monsters, heroes, parts and poses.
pub const LIBRARY: Library = Library(menagerie_assets::FILES);
