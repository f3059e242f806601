//! The browser's side of the page: the DOM, input events, audio output, storage, the canvas, workers and the frame loop.
//! All that the page does is decided by the shell and its modes. This crate exists only on wasm.
#![cfg(target_arch = "wasm32")]

mod address;
mod api;
mod app;
mod audio;
mod browser;
mod dom;
mod downloads;
mod fault;
mod fetch;
mod files;
mod gpu;
mod listen;
mod mailbox;
pub mod mesh_cache;
mod pads;
mod panels;
pub mod screen;
mod socket;
mod storage;
mod textures;
mod workers;

use menagerie_shell::GameEntry;
use menagerie_viewer::ViewerMode;

/// The games, in the order of the title screen.
const GAMES: &[GameEntry] = &[menagerie_descent::GAME, menagerie_delve::GAME, menagerie_gambit::GAME];

pub fn start() {
    let app = app::App::start(Box::new(ViewerMode::default()), GAMES);
    api::install(&app);
}
