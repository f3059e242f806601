//! Tests the shell with no browser.

mod input;
mod links;
mod neighbours;
