//! Tests of the viewer and editor, with no browser.

mod common;
mod comparing;
mod editor;
mod edits;
mod horde;
mod kept;
mod panels;
mod ring;
mod sharing;
mod studio;
mod viewer;
