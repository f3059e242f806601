//! What is on the viewer's stage: the monster, what it is playing, the cameras and the overlays, down to a draw list.

mod before;
mod crowd;
mod draw;
mod extent;
mod forms;
mod framing;
mod playback;
mod ring;
mod snapshot;
mod subject;
mod viewer;

pub use before::Before;
pub use draw::{ARMY_TINTS, Scenery};
pub use playback::{Direction, Playback, Program};
pub use snapshot::Snapshot;
pub use subject::Subject;
pub use viewer::{Marker, Viewer};
