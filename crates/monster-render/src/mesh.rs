//! Meshes and textures, as the caller owns them.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::Alpha;

/// All but `color` run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// Linear RGB.
    pub color: Vec3,
    /// 0 is matte, and 1 wet.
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

/// A point of a [`Mesh`], packed for the GPU. It can be built, but not read back.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    /// The fourth is twice the code of an [`Alpha`], and one more if both sides are drawn.
    normal: [i16; 4],
    uv: [f32; 2],
    /// The colour's square root, which spends the eight bits where the eye can tell; then occlusion.
    color: [u8; 4],
    finish: [u8; 4],
    joints: [u16; 4],
    weights: [u16; 4],
}

impl Vertex {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Uint16x4, 6 => Unorm16x4
    ];

    /// Opaque, with one side, and wholly on its pose's first joint. `normal` has length 1.
    pub fn new(position: Vec3, normal: Vec3, material: Material) -> Self {
        let bytes = |values: [f32; 4]| values.map(|value| (value * 255.0).round() as u8);
        Self {
            position: position.into(),
            normal: normal.extend(0.0).to_array().map(|axis| (axis * 32767.0) as i16),
            uv: [0.0; 2],
            color: bytes(material.color.map(f32::sqrt).extend(material.occlusion).into()),
            finish: bytes([material.gloss, material.metal, material.glow, material.translucency]),
            joints: [0; 4],
            weights: [u16::MAX, 0, 0, 0],
        }
    }

    /// Its place in the section's texture: 0 to 1 from the top left, and repeating beyond.
    pub fn with_uv(self, uv: Vec2) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// What the texture's alpha means here. All vertices of a [`Section`] must have the same variant.
    pub fn with_alpha(self, alpha: Alpha) -> Self {
        let [x, y, z, code] = self.normal;
        Self { normal: [x, y, z, alpha.code() * 2 + (code & 1)], ..self }
    }

    /// Whether its back is drawn too, lit as a front. All vertices of a [`Section`] must agree.
    pub fn with_both_sides(self, both: bool) -> Self {
        let [x, y, z, code] = self.normal;
        Self { normal: [x, y, z, code & !1 | i16::from(both)], ..self }
    }

    /// `joints` count from the start of an instance's pose. `weights` sum to 1.
    pub fn with_skin(self, joints: [u16; 4], weights: [f32; 4]) -> Self {
        Self { joints, weights: weights.map(|weight| (weight * 65535.0).round() as u16), ..self }
    }
}

/// sRGB, four bytes a pixel, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// Pixels in a row. At least 1; every WebGL2 device takes 2,048.
    pub width: u32,
    /// Rows of pixels, within the same limits.
    pub height: u32,
    /// RGBA, exactly `width * height * 4` bytes. The renderer makes the mip levels.
    pub pixels: Vec<u8>,
}

impl Texture {
    /// The next mip level, or `None` after the last.
    pub(crate) fn halved(&self) -> Option<Self> {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let at = |x: u32, y: u32, channel: u32| {
            u32::from(
                self.pixels[((y.min(self.height - 1) * self.width + x.min(self.width - 1)) * 4 + channel) as usize],
            )
        };
        let mean = |index: u32| {
            let (x, y, c) = (index / 4 % width * 2, index / 4 / width * 2, index % 4);
            ((at(x, y, c) + at(x + 1, y, c) + at(x, y + 1, c) + at(x + 1, y + 1, c) + 2) / 4) as u8
        };
        (self.width.max(self.height) > 1).then(|| Self {
            width,
            height,
            pixels: (0..width * height * 4).map(mean).collect(),
        })
    }
}

/// A run of a mesh's triangles that is drawn in one call.
#[derive(Clone, Debug)]
pub struct Section {
    /// A range of the mesh's `indices`, three for each triangle.
    pub indices: Range<u32>,
    /// Multiplies the vertices' colours. `None` is plain white.
    pub texture: Option<Arc<Texture>>,
}

/// Triangles that the caller owns, in an `Arc`. They are uploaded when first drawn, and freed on the frame after the
/// last `Arc` is dropped.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// Shared by all sections.
    pub vertices: Vec<Vertex>,
    /// Counter-clockwise triangles.
    pub indices: Vec<u32>,
    /// They should cover all of `indices`: a triangle in none is not drawn, but may still cast a shadow.
    pub sections: Vec<Section>,
}

/// A point that stands for a section when sections are sorted by distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub at: Vec3,
    pub joint: u16,
}

impl Mesh {
    /// A mesh with no texture.
    pub fn plain(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        Self { sections: vec![Section { indices: 0..indices.len() as u32, texture: None }], vertices, indices }
    }

    /// A section's first vertex speaks for all of them.
    pub(crate) fn code(&self, section: &Section) -> i16 {
        let first = self.indices.get(section.indices.start as usize).and_then(|&it| self.vertices.get(it as usize));
        first.map_or(0, |vertex| vertex.normal[3])
    }

    /// The middle of a section's corners, on the joint of the corner that is nearest to it.
    pub(crate) fn anchor(&self, section: &Section) -> Anchor {
        let indices =
            self.indices.get(section.indices.start as usize..section.indices.end as usize).unwrap_or_default();
        let corners = || indices.iter().filter_map(|&index| self.vertices.get(index as usize));
        let at = corners().map(|corner| Vec3::from(corner.position)).sum::<Vec3>() / indices.len().max(1) as f32;
        let distance = |corner: &Vertex| at.distance_squared(corner.position.into());
        let nearest = corners().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        Anchor { at, joint: nearest.map_or(0, |corner| corner.joints[0]) }
    }

    /// Each edge once. WebGL2 cannot draw triangles as lines.
    pub(crate) fn edges(&self) -> Vec<[u32; 2]> {
        let sides = self.indices.chunks_exact(3).flat_map(|it| [[it[0], it[1]], [it[1], it[2]], [it[2], it[0]]]);
        let mut edges: Vec<[u32; 2]> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}
