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
mod fetch;
mod frame;
mod input;
mod navigate;
mod play;
mod preferences;
pub mod screen;
mod stats;
mod storage;
mod ui;
mod webgl;

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        dom::show_fatal(&format!("Menagerie stopped on a fault of its own: {panic}"))
    }));
    app::install(ui::mount());
    api::install();
    input::install();
    play::install();
    navigate::follow_address();
}
