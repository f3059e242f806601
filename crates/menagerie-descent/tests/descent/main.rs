//! Descent's tests, which need no browser and no GPU.

mod scene;
