//! Scenery, figures, cameras, effects and music that any mode draws with. It knows no game, and touches no clock, file
//! or browser.

pub mod blocking;
mod camera;
mod cast;
pub mod chart;
mod exhibit;
pub mod fighter;
pub mod figure;
mod lens;
pub mod music;
mod note;
mod quality;
pub mod scenery;
mod schedule;
mod theatre;

pub use camera::{Orbit, Viewport};
pub use cast::{Cast, Form};
pub use exhibit::Candidate;
pub use lens::FreeArea;
pub use menagerie_game::Tone;
pub use note::Note;
pub use quality::{Governor, Quality};
pub use schedule::{Schedule, Signal};
pub use theatre::{Frame, GOLD, RED, Theatre, ambient_seconds, circle, raised};
