//! A renderer for a [`DrawList`] of skinned, instanced meshes, lines and glows. It knows no monster.
//!
//! [`Renderer`] draws with wgpu. A page that brings a WebGL2 [`backend`] of its own can turn off the default feature,
//! `wgpu-webgl`, and be far smaller.
//!
//! It keeps within WebGL2's limits on every back end. All that it holds on the GPU is a cache of data that the caller
//! owns, so a [`Renderer`] can be dropped and made anew at any time, and dropping a [`Mesh`] frees its GPU copy.

#![warn(missing_docs)]

mod alpha;
pub mod backend;
mod copies;
mod crowd;
mod device;
mod draw_list;
mod gpu;
mod marks;
mod mesh;
mod mesh_pass;
mod pipelines;
mod plan;
mod planner;
mod rows;
mod shaders;
mod stats;
mod targets;
mod uniforms;
mod wgpu_backend;

pub use alpha::Alpha;
pub use crowd::{Crowd, Cycle, Member};
pub use draw_list::{
    Batch, Camera, DrawList, Fog, Instance, Lighting, Owner, POINT_LIGHTS, PointLight, Row, RowIndex, Shadow,
};
pub use marks::{FlatVertex, Glow, Line, Paint};
pub use mesh::{Material, Mesh, Section, Texture, Vertex};
pub use stats::{Cost, FrameStats, Pass, Resources};
pub use wgpu_backend::Renderer;
