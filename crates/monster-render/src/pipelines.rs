//! Every pipeline's shaders, vertex layouts and state, which both back ends read.

use wgpu::{VertexAttribute, VertexBufferLayout, VertexStepMode};

use crate::{FlatVertex, Glow, Instance, Line, Pass, Vertex};

/// The shaders' bind groups, which are also WebGL2's binding points and texture units. Each holds one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The frame's camera and lighting: the plan's `uniforms`.
    Uniforms,
    /// The joint matrices: the plan's `rows`.
    Rows,
    /// A section's texture, which changes from one draw to the next.
    Texture,
    /// The key light's depths: the plan's `shadow_map`.
    ShadowMap,
}

/// A way of drawing. Its [`recipe`](Self::recipe) gives the shaders and the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipeline {
    /// The depth of solid triangles, from the key light.
    Shadow,
    /// The same for cut out and blended sections, less what their alpha hides.
    CutoutShadow,
    /// Opaque sections.
    Lit,
    /// Sections with holes where their alpha is under a threshold.
    Cutout,
    /// Sections that can be seen through.
    Blend,
    /// A mesh's edges, as lines.
    Wire,
    /// All of a frame's glows, six vertices for each instance.
    Glows,
    /// All of a frame's translucent triangles.
    Fills,
    /// All of a frame's lines, each an instance of two triangles.
    Lines,
}

/// Every pipeline passes a fragment that is no deeper than what is there.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// `Shadow` draws into the shadow map, with no colour; the others into the multisampled targets.
    pub pass: Pass,
    /// The name of its vertex shader's entry point.
    pub vertex: &'static str,
    /// The name of its fragment shader's entry point.
    pub fragment: &'static str,
    /// One for each of a draw's `inputs`, in order.
    pub layouts: &'static [VertexBufferLayout<'static>],
    /// It uses the groups up to this one.
    pub last_group: Group,
    /// Lays premultiplied colour over what is there, and writes no depth.
    pub blended: bool,
    /// Leaves out clockwise triangles, unless the draw asks for both sides.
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

    /// What a back end builds this pipeline from. It never changes, so the result can be kept.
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
