//! What a back end other than wgpu needs: it implements [`Device`], and carries out each frame's [`Plan`].

pub use crate::device::{BufferId, BufferKind, Device, ImageId, ImageKind, ImageShape, Region};
pub use crate::pipelines::{Group, Pipeline, Recipe};
pub use crate::plan::{Draw, Input, Plan};
pub use crate::planner::Planner;
pub use crate::targets::SHADOW_SIZE;

/// A WGSL entry point in GLSL ES 3.00. It draws upside down, which reverses the winding.
#[cfg(feature = "glsl")]
pub struct Stage {
    /// The name of the WGSL function, as a [`Recipe`] gives it.
    pub entry: &'static str,
    /// A whole shader, ready to compile.
    pub source: &'static str,
    /// The names of its uniform blocks, each with its group.
    pub blocks: &'static [(&'static str, u32)],
    /// The names of its samplers, each with its texture unit.
    pub samplers: &'static [(&'static str, i32)],
}

/// Every entry point of the shaders, translated at build time.
#[cfg(feature = "glsl")]
pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/stages.rs"));
