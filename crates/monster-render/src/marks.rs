//! Defines marks, the unlit things drawn after the meshes: glows, translucent fills and lines. Each kind is one draw.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// An unlit colour with an opacity, for lines and fills.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    /// The sRGB colour, and the opacity.
    color: [u8; 4],
    /// This is 1 if it shows through whatever is in front, and otherwise 0.
    on_top: f32,
}

impl Paint {
    /// Takes an sRGB colour, and an opacity from 0 to 1. Meshes in front of it hide it.
    pub const fn new([r, g, b]: [u8; 3], opacity: f32) -> Self {
        Self { color: [r, g, b, (opacity * 255.0) as u8], on_top: 0.0 }
    }

    /// Gives the same paint, showing through whatever is in front.
    pub const fn on_top(self) -> Self {
        Self { on_top: 1.0, ..self }
    }
}

/// A line with round ends. With both ends at one point it is a dot.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// One end, in the world. A line with an end behind the camera is not drawn.
    pub from: Vec3,
    /// The other end, in the world.
    pub to: Vec3,
    /// The width in CSS pixels.
    pub width: f32,
    /// The paint is the same along its whole length.
    pub paint: Paint,
}

/// A corner of an unlit, translucent triangle, which is seen from both sides.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    /// Its place in the world.
    pub position: Vec3,
    /// The paint is blended across the triangle with that of the other corners.
    pub paint: Paint,
}

/// A soft disc of light that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Glow {
    /// Its place in the world.
    pub center: Vec3,
    /// The distance in metres at which it has faded to nothing.
    pub radius: f32,
    /// The colour in linear RGB.
    pub color: Vec3,
}
