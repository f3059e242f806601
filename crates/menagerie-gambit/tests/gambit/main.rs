//! Gambit's tests, which need no browser and no GPU.

mod builds;
mod keys;
mod panels;
mod scene;
