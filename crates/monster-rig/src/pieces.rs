//! Cuts a mesh into pieces that each suit one of another engine's materials. A rig has a surface for each vertex.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Alpha, Coat, Mesh, Surface, Vertex};

/// Triangles that share a texture, a coat and nearly one finish.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Only the vertices that it uses.
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle.
    pub indices: Vec<u32>,
    /// Its texture, as an index into the rig's images.
    pub image: Option<usize>,
    /// How it is drawn.
    pub coat: Coat,
}

/// A surface in the terms of glTF's materials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// From 0 for a mirror to 1 for matte.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The light that it gives off, in linear RGB.
    pub emissive: Vec3,
}

impl Mesh {
    /// Cuts it into a few pieces, by finish.
    pub fn pieces(&self) -> Vec<Piece> {
        let in_halves = |share: f32| (share * 2.0).round() as u8;
        let coarse_finish = |surface: &Surface| {
            // The light that a material gives off cannot vary by vertex, so each hue of glow needs a piece of its own.
            let hue = if surface.glow >= 0.25 { surface.color / surface.color.max_element() } else { Vec3::ZERO };
            (
                in_halves(surface.gloss),
                surface.metal.round() as u8,
                in_halves(surface.glow),
                hue.to_array().map(in_halves),
            )
        };
        self.pieces_by(coarse_finish).into_iter().map(|(_, piece)| piece).collect()
    }

    /// Cuts each section into a piece for each key. A triangle's key is that of the surface at its first corner.
    pub fn pieces_by<Key: Ord>(&self, key_of: impl Fn(&Surface) -> Key) -> Vec<(Key, Piece)> {
        let mut pieces = Vec::new();
        for section in &self.sections {
            let mut by_key: BTreeMap<Key, Vec<u32>> = BTreeMap::new();
            for triangle in self.indices_of(section).chunks_exact(3) {
                by_key.entry(key_of(&self.vertices[triangle[0] as usize].surface)).or_default().extend(triangle);
            }
            for (key, mut indices) in by_key {
                // The first section takes all of the triangles, and leaves none for the others.
                let Self { vertices, indices, .. } = self.rebuilt(&mut |_| std::mem::take(&mut indices));
                pieces.push((key, Piece { vertices, indices, image: section.image, coat: section.coat }));
            }
        }
        pieces
    }
}

impl Piece {
    /// Gives the mean finish of its vertices.
    pub fn finish(&self) -> Finish {
        let mean = |value: fn(&Surface) -> Vec3| {
            let sum: Vec3 = self.vertices.iter().map(|vertex| value(&vertex.surface)).sum();
            (sum / self.vertices.len() as f32).saturate()
        };
        let [gloss, metallic, glow] = mean(|surface| Vec3::new(surface.gloss, surface.metal, surface.glow)).to_array();
        Finish { roughness: (1.0 - gloss / 0.7).max(0.1), metallic, emissive: mean(|surface| surface.color) * glow }
    }

    /// Gives each vertex's linear colour and opacity. Creases are darkened in the colour, as glTF has no other place for that.
    pub fn colors(&self) -> impl Iterator<Item = [f32; 4]> {
        self.vertices.iter().map(|vertex| {
            let opacity = if self.coat.alpha == Alpha::Blend { 1.0 - vertex.surface.translucency } else { 1.0 };
            (vertex.surface.color * (0.4 + 0.6 * vertex.openness)).saturate().extend(opacity).into()
        })
    }
}
