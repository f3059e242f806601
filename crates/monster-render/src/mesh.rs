//! Defines meshes as the caller owns them, and packs their vertices for the GPU.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::alpha::Coverage;
use crate::{Alpha, Texture};

/// What a surface is like at a vertex. All fields but `color` run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// The colour in linear RGB.
    pub color: Vec3,
    /// How shiny it is: 0 is matte, and 1 looks wet.
    pub gloss: f32,
    /// At 1, highlights take the surface's own colour.
    pub metal: f32,
    /// How much light it gives off, in its own colour. What glows also shows through fog.
    pub glow: f32,
    /// How much light seems to pass through it. It stays opaque; to see through it, use [`Alpha::Blend`].
    pub translucency: f32,
    /// How much of the sky is blocked.
    pub occlusion: f32,
}

/// The detail that a fine frame gives to a vertex of scenery. `wear.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    /// It stays as it is.
    #[default]
    Plain,
    /// It is mottled.
    Weathered,
    /// It is rough and cracked, and takes the lighting's [`Wear`](crate::Wear).
    Stone,
    /// It is as stone, with more growing on it.
    Earth,
    /// It is woven, with a motif of lozenges.
    Cloth,
    /// It ripples with the list's time.
    Water,
}

/// A point of a [`Mesh`], packed for the GPU. It can be built, but not read back.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    /// The fourth number is twice the code of an [`Alpha`], plus one if both sides are drawn.
    normal: [i16; 4],
    /// The colour's square root, which spends the eight bits where the eye can tell, and then the occlusion.
    color: [u8; 4],
    /// The gloss, metal, glow and translucency.
    finish: [u8; 4],
    /// Its place in the glow texture follows its place in the others.
    uv: [f32; 4],
    joints: [u16; 4],
    weights: [u16; 4],
}

impl Vertex {
    /// Neighbouring fields share an attribute, as `skin.wgsl` declares.
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4];

    /// Makes an opaque vertex with one side, wholly on its pose's first joint. `normal` has length 1.
    pub fn new(position: Vec3, normal: Vec3, material: Material) -> Self {
        let bytes = |values: [f32; 4]| values.map(|value| (value * 255.0).round() as u8);
        Self {
            position: position.into(),
            normal: normal.extend(0.0).to_array().map(|axis| (axis * 32767.0) as i16),
            uv: [0.0; 4],
            color: bytes(material.color.map(f32::sqrt).extend(material.occlusion).into()),
            finish: bytes([material.gloss, material.metal, material.glow, material.translucency]),
            joints: [0; 4],
            weights: [u16::MAX, 0, 0, 0],
        }
    }

    /// Sets its place in the section's textures: 0 to 1 from the top left.
    pub fn with_uv(self, uv: Vec2) -> Self {
        Self { uv: [uv.x, uv.y, uv.x, uv.y], ..self }
    }

    /// Sets its pattern, which takes the place of its UV. It has an effect in a section that `is_scenery`.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        self.with_uv(Vec2::X * f32::from(pattern as u8))
    }

    /// Sets its place in the section's glow texture alone. Call it after [`with_uv`](Self::with_uv).
    pub fn with_glow_uv(self, uv: Vec2) -> Self {
        let [across, down, ..] = self.uv;
        Self { uv: [across, down, uv.x, uv.y], ..self }
    }

    /// Sets what the base colour texture's alpha means here. All vertices of a [`Section`] must have the same variant.
    pub fn with_alpha(self, alpha: Alpha) -> Self {
        let [x, y, z, code] = self.normal;
        Self { normal: [x, y, z, alpha.code() * 2 + (code & 1)], ..self }
    }

    /// Sets whether its back is drawn too, lit as a front. All vertices of a [`Section`] must agree.
    pub fn with_both_sides(self, both: bool) -> Self {
        let [x, y, z, code] = self.normal;
        Self { normal: [x, y, z, code & !1 | i16::from(both)], ..self }
    }

    /// Binds it to joints, which count from the start of an instance's pose. The weights sum to 1.
    pub fn with_skin(self, joints: [u16; 4], weights: [f32; 4]) -> Self {
        Self { joints, weights: weights.map(|weight| (weight * 65535.0).round() as u16), ..self }
    }

    pub(crate) fn coverage(&self) -> Coverage {
        Coverage::of(self.normal[3] >> 1)
    }

    pub(crate) fn has_both_sides(&self) -> bool {
        self.normal[3] & 1 == 1
    }
}

/// A run of a mesh's triangles that is drawn in one call, with the textures of its material.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// A range of the mesh's `indices`, three for each triangle.
    pub indices: Range<u32>,
    /// The base colour, in sRGB, which multiplies the vertices' colours. `None` is plain white.
    pub texture: Option<Arc<Texture>>,
    /// Tilts the vertices' normals, as a glTF normal texture does. Red points to the texture's right, green to its top
    /// and blue out of the surface. Each is linear, with 128 as zero. `None` is flat.
    pub normal_texture: Option<Arc<Texture>>,
    /// Its green channel, which is linear, multiplies the vertices' roughness, as in glTF. Roughness is 1 minus
    /// [`Material::gloss`]. `None` leaves it as it is.
    pub roughness_texture: Option<Arc<Texture>>,
    /// The light that it gives off, in sRGB, besides the vertices' own glow. `None` adds none.
    pub glow_texture: Option<Arc<Texture>>,
    /// What its textures show beyond their edges, across and down.
    pub wrap: [Wrap; 2],
    /// If true, it shows its plain colour, whatever light falls on it.
    pub is_unlit: bool,
    /// If true, its vertices' [`Pattern`]s take the place of textures, and it is lit more dimly than figures are.
    pub is_scenery: bool,
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    /// It starts again.
    #[default]
    Repeat,
    /// It starts again backward.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

/// What one morph target (shape key) adds to one vertex at a weight of 1, before skinning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MorphOffset {
    /// An index into the mesh's vertices.
    pub vertex: u32,
    /// The matrix whose move along x is the target's weight. It counts from the start of an instance's pose.
    pub weight_matrix: u16,
    /// What is added to the position.
    pub position: Vec3,
    /// What is added to the normal.
    pub normal: Vec3,
}

/// Triangles that the caller owns, in an `Arc`. They are uploaded when first drawn, and freed on the frame after the
/// last `Arc` is dropped.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// All sections share these.
    pub vertices: Vec<Vertex>,
    /// Each three make a triangle, which is counter-clockwise from the front.
    pub indices: Vec<u32>,
    /// They should cover all of `indices`: a triangle in none is not drawn, but may still cast a shadow.
    pub sections: Vec<Section>,
    /// They are in the order of their vertices. Twice their number, plus that of the vertices, is at most 2,048 squared.
    pub morph_offsets: Vec<MorphOffset>,
}

/// The middle of a section, which stands for it when sections are sorted by distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Centroid {
    /// Its place in the mesh, before skinning.
    pub position: Vec3,
    /// The first joint of the nearest vertex, which it moves with.
    pub joint: u16,
}

impl Mesh {
    /// Makes a mesh of one section, with no texture.
    pub fn plain(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let whole = Section { indices: 0..indices.len() as u32, ..Section::default() };
        Self { vertices, indices, sections: vec![whole], morph_offsets: Vec::new() }
    }

    /// Makes a mesh of one section of scenery.
    pub fn scenery(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let mut mesh = Self::plain(vertices, indices);
        mesh.sections[0].is_scenery = true;
        mesh
    }

    /// Yields the vertex of each of a section's indices, and skips any that is out of range.
    pub(crate) fn vertices_of(&self, section: &Section) -> impl Iterator<Item = &Vertex> {
        let range = section.indices.start as usize..section.indices.end as usize;
        self.indices.get(range).unwrap_or_default().iter().filter_map(|&index| self.vertices.get(index as usize))
    }

    pub(crate) fn centroid(&self, section: &Section) -> Centroid {
        let sum: Vec3 = self.vertices_of(section).map(|vertex| Vec3::from(vertex.position)).sum();
        let position = sum / section.indices.len().max(1) as f32;
        let distance = |vertex: &Vertex| position.distance_squared(vertex.position.into());
        let nearest = self.vertices_of(section).min_by(|first, second| distance(first).total_cmp(&distance(second)));
        Centroid { position, joint: nearest.map_or(0, |vertex| vertex.joints[0]) }
    }

    /// Lists each edge once, since WebGL2 cannot draw triangles as lines.
    pub(crate) fn edges(&self) -> Vec<[u32; 2]> {
        let (triangles, _) = self.indices.as_chunks();
        let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges: Vec<[u32; 2]> = sides.map(|[from, to]| [from.min(to), from.max(to)]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}
