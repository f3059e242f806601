//! The colours and finishes of scenery, and the fixed chance that varies them from tile to tile. Colours are linear RGB.

use glam::{IVec2, Vec3};
use monster_definition::Color;
use monster_render::Material;

use super::builder::scatter;

/// The gold of shrines and trimmings.
pub const HOLY: Vec3 = Vec3::new(1.0, 0.78, 0.32);
pub const BONE: Vec3 = Vec3::new(0.42, 0.37, 0.27);
pub const WOOD: Vec3 = Vec3::new(0.15, 0.065, 0.025);
pub const IRON: Vec3 = Vec3::splat(0.035);

/// Converts an sRGB colour to linear RGB.
pub fn linear(Color(bytes): Color) -> Vec3 {
    Vec3::from(bytes.map(|byte| (f32::from(byte) / 255.0).powf(2.2)))
}

/// Converts a linear colour to sRGB.
pub fn srgb(color: Vec3) -> [u8; 3] {
    color.to_array().map(|channel| (channel.powf(1.0 / 2.2) * 255.0) as u8)
}

/// Gives the middle of a tile, on the floor.
pub fn ground(tile: IVec2) -> Vec3 {
    Vec3::new(tile.x as f32, 0.0, tile.y as f32)
}

/// Gives a number from 0 to 1 that looks random, but is always the same for one tile and `salt`.
///
/// Each choice that is made about a tile uses a salt of its own.
pub fn chance(tile: IVec2, salt: u32) -> f32 {
    scatter(((tile.x + 200) * 401 + tile.y + 200) as u32 * 37 + salt)
}

pub fn matt(color: Vec3) -> Material {
    Material { color, gloss: 0.12, ..Material::default() }
}

pub fn metal(color: Vec3) -> Material {
    Material { color, gloss: 0.5, metal: 0.5, ..Material::default() }
}

/// Gives a material that shines by itself. `glow` is from 0 to 1.
pub fn glowing(color: Vec3, glow: f32) -> Material {
    Material { color, glow, gloss: 0.5, ..Material::default() }
}
