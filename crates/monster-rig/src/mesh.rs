//! Defines the types of a skinned mesh, which are the same for generated and imported bodies.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{JointIndex, MorphRun};

/// How a point of a body takes light. All but `color` run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct Surface {
    /// The base colour, in linear RGB.
    pub color: Vec3,
    /// How shiny it is: 0 is matte, and 1 looks wet.
    pub gloss: f32,
    /// How metallic it is. At 1, highlights take the surface's own colour.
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// The position before skinning. A model's can be at any scale, so measure with [`skinned`](Self::skinned).
    pub position: Vec3,
    /// The outward direction, in the same space as `position`.
    pub normal: Vec3,
    /// Its place in the section's texture, from the top left. Zero on a generated shape.
    pub uv: Vec2,
    /// Its place in the section's [`glow_image`](Coat::glow_image).
    pub glow_uv: Vec2,
    /// The colour and finish. The colour multiplies the texture's, if there is one.
    pub surface: Surface,
    /// How much ambient light reaches it, from 1 in the open to 0 deep in a crease.
    pub openness: f32,
    /// Indices into the rig's [`Binding`]s.
    pub bindings: [u16; 4],
    /// How strongly it follows each of `bindings`. The weights add up to 1.
    pub weights: [f32; 4],
    /// How morph targets move it. It is empty for most vertices.
    pub morphs: MorphRun,
}

impl Vertex {
    /// Where it stands under the matrices of [`MonsterRig::skin`](crate::MonsterRig::skin), with no morph
    /// target applied. [`MonsterRig::point`](crate::MonsterRig::point) applies those too.
    pub fn skinned(&self, skin: &[Affine3A]) -> Vec3 {
        let influences = self.bindings.iter().zip(self.weights);
        influences.map(|(&binding, weight)| skin[usize::from(binding)].transform_point3(self.position) * weight).sum()
    }
}

/// Ties vertices to a joint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// The joint whose motion they follow.
    pub joint: JointIndex,
    /// The transform from the mesh's space to the joint's.
    pub inverse_bind: Affine3A,
}

/// What the fourth channel of a section's texture means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Alpha {
    /// The channel is ignored.
    #[default]
    Opaque,
    /// There is a hole wherever the channel, from 0 to 255, is under this value.
    Cutout(u8),
    /// The channel is opacity. In such a section, a surface's `translucency` is the share of light that really passes.
    Blend,
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Wrap {
    /// It starts again.
    #[default]
    Repeat,
    /// It starts again backward.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

/// How a section's triangles are drawn. Each image is an index into the rig's images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Coat {
    /// Whether the texture makes holes or blends.
    pub alpha: Alpha,
    /// True if the backs of triangles are drawn too.
    pub two_sided: bool,
    /// True if it shows its plain colour, whatever light falls on it.
    pub is_unlit: bool,
    /// How all of its textures wrap, across and down.
    pub wrap: [Wrap; 2],
    /// Tilts the surface, as a glTF normal texture does.
    pub normal_image: Option<usize>,
    /// Its green channel multiplies the surface's roughness.
    pub roughness_image: Option<usize>,
    /// The light that the surface gives off, in sRGB.
    pub glow_image: Option<usize>,
}

/// A run of indices that share a texture and a coat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// A range of the mesh's `indices`, three for each triangle.
    pub indices: Range<u32>,
    /// The texture, as an index into the rig's images.
    pub image: Option<usize>,
    /// How the triangles are drawn. The default is opaque, with one side.
    pub coat: Coat,
}

/// The skinned triangles of one level of detail.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// The vertices, which all sections share.
    #[serde(with = "as_bytes")]
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle, wound counter-clockwise.
    #[serde(with = "as_bytes")]
    pub indices: Vec<u32>,
    /// The sections, in order, which together cover all of `indices`. Each takes one draw call.
    pub sections: Vec<Section>,
}

impl Mesh {
    /// The number of triangles in all sections together.
    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    /// Adds triangles whose indices count from the first of `vertices`.
    pub fn append(&mut self, vertices: &[Vertex], indices: &[u32], image: Option<usize>) {
        self.append_coated(vertices, indices, image, Coat::default());
    }

    /// [`append`](Self::append), for triangles that are see-through or have two sides.
    pub fn append_coated(&mut self, vertices: &[Vertex], indices: &[u32], image: Option<usize>, coat: Coat) {
        let base = self.vertices.len() as u32;
        let start = self.indices.len() as u32;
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

    /// A copy in which `triangles` has rewritten each section's indices. It keeps only the vertices that are still
    /// used.
    pub fn rebuilt(&self, triangles: &mut dyn FnMut(&[u32]) -> Vec<u32>) -> Self {
        let mut mesh = Self::default();
        let mut places = vec![None; self.vertices.len()];
        for section in &self.sections {
            let start = mesh.indices.len() as u32;
            for index in triangles(self.indices_of(section)) {
                mesh.indices.push(*places[index as usize].get_or_insert_with(|| {
                    mesh.vertices.push(self.vertices[index as usize]);
                    mesh.vertices.len() as u32 - 1
                }));
            }
            let indices = start..mesh.indices.len() as u32;
            if !indices.is_empty() {
                mesh.sections.push(Section { indices, ..*section });
            }
        }
        mesh
    }
}

/// Ties a part of the near mesh back to the shape that made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeSource {
    /// The shape's index in `body.shapes`.
    pub entry: usize,
    /// The shape, or a part that holds it, is marked as floating apart on purpose.
    pub hovering: bool,
    /// The vertices that it made. All flesh shapes share one run of vertices, and are told apart by their centres.
    pub vertices: Range<u32>,
    /// The shape's centre at rest, in metres in root space.
    pub center: Vec3,
}

/// A texture: four bytes a pixel, top row first. Colours are in sRGB, and normals and roughness are linear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// RGBA, `width * height * 4` bytes. A section's [`Alpha`] says what the fourth channel means.
    #[serde(with = "serde_bytes")]
    pub pixels: Vec<u8>,
}

/// A glow in the air around a point of the body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Halo {
    /// The centre, which is skinned like the mesh. Its surface gives the colour.
    pub center: Vertex,
    /// The radius at rest, in metres.
    pub radius: f32,
}

/// Writes a list as its bytes in memory, since a mesh crosses between threads at each edit.
mod as_bytes {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};
    use serde_bytes::ByteBuf;

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        Ok(bytemuck::pod_collect_to_vec(&ByteBuf::deserialize(deserializer)?))
    }
}
