//! Tests of the viewer and editor, with no browser.

mod common;
mod edits;
mod kept;
mod ring;
mod sharing;
mod viewer;
