//! A renderer for a [`DrawList`] of skinned, instanced meshes, lines, glows and sprites. It knows no monster.
//!
//! [`Renderer`] draws with wgpu, and keeps within WebGL2's limits on every back end. All that it holds on the GPU is a
//! copy of data that the caller owns. So a [`Renderer`] can be dropped and made anew at any time, and dropping a
//! [`Mesh`] frees its copy.

#![warn(missing_docs)]

mod alpha;
mod crowd;
mod draw_list;
mod gpu;
mod lighting;
mod marks;
mod mesh;
mod passes;
mod renderer;
mod shaders;
mod shared;
mod sprite;
mod stats;
mod texture;

pub use alpha::Alpha;
pub use crowd::{Crowd, Cycle, Member, PoseBlend};
pub use draw_list::{Batch, Camera, Detail, DrawList, Instance, Owner, Row, RowIndex, Veil};
pub use lighting::{Air, Fog, Grade, Lighting, POINT_LIGHTS, PointLight, Shadow, Wear};
pub use marks::{FlatVertex, Glow, Line, Paint};
pub use mesh::{Material, Mesh, MorphOffset, Pattern, Section, Vertex, Wrap};
pub use renderer::{HostTarget, Renderer};
pub use sprite::{Sprite, SpriteShape};
pub use stats::{Cost, FrameStats, Pass, Resources};
pub use texture::Texture;
