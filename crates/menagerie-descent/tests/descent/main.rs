//! Descent's tests, which need no browser and no GPU.

mod keys;
mod panels;
mod picture;
mod scene;
mod together;
