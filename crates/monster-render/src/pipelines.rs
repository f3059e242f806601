//! Every pipeline's shaders, vertex layouts and state, which both back ends read.

use wgpu::{VertexAttribute, VertexBufferLayout, VertexStepMode};

use crate::{FlatVertex, Glow, Instance, Line, Pass, Vertex};

/// The shaders' bind groups, which are also WebGL2's binding points and texture units. Each holds one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Uniforms,
    Rows,
    Texture,
    ShadowMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipeline {
    Shadow,
    CutoutShadow,
    Lit,
    Cutout,
    Blend,
    Wire,
    Glows,
    Fills,
    Lines,
}

/// Every pipeline passes a fragment that is no deeper than what is there.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub pass: Pass,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub layouts: &'static [VertexBufferLayout<'static>],
    /// It uses the groups up to this one.
    pub last_group: Group,
    /// Lays premultiplied colour over what is there, and writes no depth.
    pub blended: bool,
    pub culls_back: bool,
    /// Draws lines instead of triangles.
    pub lines: bool,
}

const fn layout<T>(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> VertexBufferLayout<'_> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

const SKINNED: &[VertexBufferLayout] = &[
    layout::<Vertex>(VertexStepMode::Vertex, &Vertex::ATTRIBUTES),
    layout::<Instance>(VertexStepMode::Instance, &Instance::ATTRIBUTES),
];
const GLOWS: &[VertexBufferLayout] = &[layout::<Glow>(VertexStepMode::Instance, &Glow::ATTRIBUTES)];
const FILLS: &[VertexBufferLayout] = &[layout::<FlatVertex>(VertexStepMode::Vertex, &FlatVertex::ATTRIBUTES)];
const LINES: &[VertexBufferLayout] = &[layout::<Line>(VertexStepMode::Instance, &Line::ATTRIBUTES)];

const fn mesh(pass: Pass, vertex: &'static str, fragment: &'static str, last_group: Group) -> Recipe {
    Recipe { pass, vertex, fragment, layouts: SKINNED, last_group, blended: false, culls_back: true, lines: false }
}

const fn mark(vertex: &'static str, fragment: &'static str, layouts: &'static [VertexBufferLayout]) -> Recipe {
    Recipe { layouts, blended: true, culls_back: false, ..mesh(Pass::Marks, vertex, fragment, Group::Uniforms) }
}

impl Pipeline {
    /// In the order of declaration, so that a pipeline indexes whatever is made from these.
    pub const ALL: [Self; 9] = {
        use Pipeline::*;
        [Shadow, CutoutShadow, Lit, Cutout, Blend, Wire, Glows, Fills, Lines]
    };

    pub fn recipe(self) -> Recipe {
        let lit = |fragment| mesh(Pass::Main, "lit_vertex", fragment, Group::ShadowMap);
        match self {
            Self::Shadow => mesh(Pass::Shadow, "shadow_vertex", "shadow_fragment", Group::Rows),
            Self::CutoutShadow => mesh(Pass::Shadow, "cutout_shadow_vertex", "cutout_shadow_fragment", Group::Texture),
            Self::Lit => lit("lit_fragment"),
            Self::Cutout => lit("cutout_fragment"),
            Self::Blend => Recipe { blended: true, ..lit("blend_fragment") },
            Self::Wire => {
                Recipe { last_group: Group::Rows, lines: true, ..mark("wire_vertex", "wire_fragment", SKINNED) }
            }
            Self::Glows => mark("glow_vertex", "glow_fragment", GLOWS),
            Self::Fills => mark("fill_vertex", "fill_fragment", FILLS),
            Self::Lines => mark("line_vertex", "line_fragment", LINES),
        }
    }
}
