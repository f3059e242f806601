//! Defines sprites: flames, sparks, smoke and marks on the floor, each of which is drawn on one square.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// What a [`Sprite`] looks like. `sprites.wgsl` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteShape {
    /// Fire that rises from the centre, and moves with the list's time. It is about one and a half radii tall.
    Flame,
    /// A point of light with a white core, or a streak if it is stretched.
    Spark,
    /// A faint beam of light. Stretch it.
    Shaft,
    /// A ragged cloud.
    Smoke,
    /// A soft, flat disc, such as a contact shadow.
    Blot,
    /// A flat stain with a ragged edge.
    Splat,
    /// A flat ring of light, brightest at its rim.
    Ripple,
    /// A flat, drifting cloud.
    Mist,
}

/// An unlit shape that meshes in front of it hide.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    center: Vec3,
    radius: f32,
    reach: Vec3,
    color: [u8; 4],
    shape: f32,
    seed: f32,
}

impl Sprite {
    pub(crate) const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32, 5 => Float32
    ];

    /// Takes a radius in metres, an sRGB colour, and an opacity from 0 to 1.
    pub fn new(shape: SpriteShape, center: Vec3, radius: f32, [red, green, blue]: [u8; 3], opacity: f32) -> Self {
        let color = [red, green, blue, (opacity * 255.0) as u8];
        Self { center, radius, reach: Vec3::ZERO, color, shape: f32::from(shape as u8), seed: 0.0 }
    }

    /// Stretches a spark or a shaft by `reach` to each side of its centre.
    pub fn stretched(self, reach: Vec3) -> Self {
        Self { reach, ..self }
    }

    /// Picks one of the forms that a flame, a cloud or a stain can take, by any number from 0 to 1.
    pub fn seeded(self, seed: f32) -> Self {
        Self { seed, ..self }
    }
}
