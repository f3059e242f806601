//! A wgpu renderer for a [`DrawList`] of skinned, instanced meshes, lines and glows. It knows no monster.
//!
//! It keeps within WebGL2's limits on every back end. All that it holds on the GPU is a cache of data that the caller
//! owns, so a [`Renderer`] can be dropped and made anew at any time, and dropping a [`Mesh`] frees its GPU copy.

mod draw_list;
mod gpu;
mod marks;
mod mesh;
mod mesh_pass;
mod pipelines;
mod renderer;
mod rows;
mod shaders;
mod stats;
mod targets;
mod uniforms;

pub use draw_list::{Batch, Camera, DrawList, Fog, Instance, Lighting, Owner, PointLight, Row, RowIndex, Shadow};
pub use marks::{FlatVertex, Glow, Line, Paint};
pub use mesh::{Material, Mesh, Section, Texture, Vertex};
pub use renderer::Renderer;
pub use stats::{Cost, FrameStats, Pass, Resources};
