//! Skinned triangles, the same for generated and imported bodies.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use crate::JointIndex;

/// How a point of a body takes light. All but `color` run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// Linear RGB.
    pub color: Vec3,
    /// 0 is matte, and 1 wet.
    pub gloss: f32,
    /// At 1, highlights take the surface's own colour.
    pub metal: f32,
    /// How much light it gives off, in its own colour.
    pub glow: f32,
    /// How much light seems to pass through it. In an [`Alpha::Blend`] section, how much really does.
    pub translucency: f32,
}

impl Surface {
    /// A dull grey, for a shape that has no material.
    pub const CLAY: Self = Self { color: Vec3::splat(0.4), gloss: 0.25, metal: 0.0, glow: 0.0, translucency: 0.0 };

    pub(crate) fn mix(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self {
            color: self.color.lerp(other.color, t),
            gloss: mix(self.gloss, other.gloss),
            metal: mix(self.metal, other.metal),
            glow: mix(self.glow, other.glow),
            translucency: mix(self.translucency, other.translucency),
        }
    }
}

/// A point of a mesh, which follows up to four joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Before skinning. A model's can be at any scale, so measure by [`skinned`](Self::skinned).
    pub position: Vec3,
    /// Points outward, in the same space as `position`.
    pub normal: Vec3,
    /// Its place in the section's texture, from the top left. Zero on a generated shape.
    pub uv: Vec2,
    /// Its colour multiplies the texture's, if there is one.
    pub surface: Surface,
    /// 1 in the open, 0 deep in a crease.
    pub openness: f32,
    /// Indices into the rig's [`Binding`]s.
    pub bindings: [u16; 4],
    /// Sum to 1.
    pub weights: [f32; 4],
}

impl Vertex {
    /// Where it stands under the matrices of [`MonsterRig::skin`](crate::MonsterRig::skin).
    pub fn skinned(&self, skin: &[Affine3A]) -> Vec3 {
        let influences = self.bindings.iter().zip(self.weights);
        influences.map(|(&binding, weight)| skin[usize::from(binding)].transform_point3(self.position) * weight).sum()
    }
}

/// Ties vertices to a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// The joint whose motion they follow.
    pub joint: JointIndex,
    /// From the mesh's space to the joint's.
    pub inverse_bind: Affine3A,
}

/// What the fourth channel of a section's texture means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alpha {
    /// Nothing.
    #[default]
    Opaque,
    /// How much of the surface's `glow` is put out.
    Glow,
    /// There is a hole wherever it is under this, of 255.
    Cutout(u8),
    /// Opacity. In such a section, a surface's `translucency` is the share of light that really passes.
    Blend,
}

/// How a section's triangles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coat {
    /// Whether the texture makes holes, blends or masks the glow.
    pub alpha: Alpha,
    /// Backs of triangles are drawn too.
    pub two_sided: bool,
}

/// A run of indices that share a texture and a coat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// A range of the mesh's `indices`, three for each triangle.
    pub indices: Range<u32>,
    /// Index into the rig's images.
    pub image: Option<usize>,
    /// The default is opaque, with one side.
    pub coat: Coat,
}

/// The skinned triangles of one level of detail.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Shared by all sections.
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise triangles.
    pub indices: Vec<u32>,
    /// In order, and together covering all of `indices`. Each takes one draw call.
    pub sections: Vec<Section>,
}

impl Mesh {
    /// Over all sections.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// Adds triangles whose indices count from the first of `vertices`.
    pub fn append(&mut self, vertices: &[Vertex], indices: &[u32], image: Option<usize>) {
        self.append_coated(vertices, indices, image, Coat::default());
    }

    /// [`append`](Self::append), for triangles that are see-through or have two sides.
    pub fn append_coated(&mut self, vertices: &[Vertex], indices: &[u32], image: Option<usize>, coat: Coat) {
        let (base, start) = (self.vertices.len() as u32, self.indices.len() as u32);
        self.vertices.extend_from_slice(vertices);
        self.indices.extend(indices.iter().map(|index| index + base));
        let end = self.indices.len() as u32;
        match self.sections.last_mut() {
            Some(last) if (last.image, last.coat) == (image, coat) => last.indices.end = end,
            _ if end > start => self.sections.push(Section { indices: start..end, image, coat }),
            _ => {}
        }
    }

    /// The vertex indices of one of its own sections, three for each triangle.
    pub fn indices_of(&self, section: &Section) -> &[u32] {
        &self.indices[section.indices.start as usize..section.indices.end as usize]
    }

    /// The mesh with other triangles in each section, and only the vertices that they use.
    pub fn rebuilt(&self, triangles: &mut dyn FnMut(&[u32]) -> Vec<u32>) -> Self {
        let (mut mesh, mut places) = (Self::default(), vec![None; self.vertices.len()]);
        for section in &self.sections {
            let start = mesh.indices.len() as u32;
            for index in triangles(self.indices_of(section)) {
                mesh.indices.push(*places[index as usize].get_or_insert_with(|| {
                    mesh.vertices.push(self.vertices[index as usize]);
                    mesh.vertices.len() as u32 - 1
                }));
            }
            let indices = start..mesh.indices.len() as u32;
            mesh.sections.extend((!indices.is_empty()).then_some(Section { indices, ..*section }));
        }
        mesh
    }
}

/// Ties a part of the near mesh back to the shape that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeSource {
    /// Its index in `body.shapes`.
    pub entry: usize,
    /// The shape, or a part that holds it, is marked as floating apart on purpose.
    pub hovering: bool,
    /// All flesh shapes share one run of vertices, and are told apart by their centres.
    pub vertices: Range<u32>,
    /// At rest.
    pub center: Vec3,
}

/// A base-colour texture: sRGB, four bytes a pixel, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Rows of pixels.
    pub height: u32,
    /// RGBA, `width * height * 4` bytes. A section's [`Alpha`] says what the fourth channel means.
    pub pixels: Vec<u8>,
}

/// A glow in the air around a point of the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Halo {
    /// Skinned like the mesh. Its surface gives the colour.
    pub center: Vertex,
    /// In metres, at rest.
    pub radius: f32,
}
