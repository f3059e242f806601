//! What a reviewer is shown: how two versions of a monster differ, pictures of that, and a film of any track.
//!
//! The command and the page's worker both use it, so that a report and the viewer say the same.

pub mod animation;
mod assessment;
mod change;
mod facts;
mod picture;
mod standing;

pub use assessment::{Assessment, Judges, Version};
pub use change::{Change, Section, Sight, abridged, changes};
pub use picture::picture;
pub use standing::{Fights, Remark, Standing, Weight};
