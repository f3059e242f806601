//! The page: routing, panels, input and the frame loop. It exists only on wasm.
#![cfg(target_arch = "wasm32")]

mod address;
mod api;
mod app;
mod audio;
mod campaign;
mod command;
mod dom;
mod editor;
mod export;
mod fault;
mod fetch;
mod frame;
mod input;
mod navigate;
mod play;
mod preferences;
pub mod screen;
mod stats;
mod storage;
mod textures;
mod ui;

pub fn start() {
    fault::install();
    app::install(ui::mount());
    api::install();
    input::install();
    play::install();
    navigate::follow_address();
}
