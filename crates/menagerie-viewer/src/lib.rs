//! The viewer and editor: one monster on a stage, the panels that tell of it, and the text that it is made from.
//! It touches no clock, file or browser, so all of it is tested natively.

pub mod editor;
mod mode;
mod panels;
pub mod scene;

pub use mode::{ViewerMode, studio_event};
