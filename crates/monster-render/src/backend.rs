//! What a back end other than wgpu needs: it implements [`Device`], and carries out each frame's [`Plan`].

pub use crate::device::{BufferId, BufferKind, Device, ImageId, ImageKind, ImageShape, Region};
pub use crate::pipelines::{Group, Pipeline, Recipe};
pub use crate::plan::{Draw, Input, Plan};
pub use crate::planner::Planner;
pub use crate::targets::SHADOW_SIZE;

/// A WGSL entry point in GLSL ES 3.00. It draws upside down, which reverses the winding.
#[cfg(feature = "glsl")]
pub struct Stage {
    pub entry: &'static str,
    pub source: &'static str,
    /// The names of its uniform blocks, each with its group.
    pub blocks: &'static [(&'static str, u32)],
    pub samplers: &'static [(&'static str, i32)],
}

#[cfg(feature = "glsl")]
pub static STAGES: &[Stage] = include!(concat!(env!("OUT_DIR"), "/stages.rs"));
