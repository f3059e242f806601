//! The GPU state that several passes read.

mod copies;
mod crowds;
pub mod joints;
pub mod materials;
pub mod meshes;
mod morphs;
mod noise;
pub mod targets;
pub mod uniforms;
mod uploader;
