//! Makes the small, repeating texture of noise from which the shaders draw all wear, fire and mist.

use glam::{FloatExt, UVec2, Vec2};

use crate::Texture;

const SIZE: u32 = 128;
/// The number of cells across each layer of a cloud, and that layer's weight.
const OCTAVES: [(u32, f32); 5] = [(4, 0.62), (8, 0.42), (16, 0.26), (32, 0.15), (64, 0.08)];
/// The factor on the difference between neighbouring texels, which brings a slope to about the range of a byte.
const SLOPE_GAIN: f32 = 3.0;

/// `frame.wgsl` says what each channel holds.
pub fn texture() -> Texture {
    let texels = || (0..SIZE * SIZE).map(|index| UVec2::new(index % SIZE, index / SIZE));
    let heights: Vec<f32> = texels().map(|texel| cloud(texel, 0)).collect();
    let height = |texel: UVec2| heights[(texel.y % SIZE * SIZE + texel.x % SIZE) as usize];
    let slope =
        |texel: UVec2, axis: UVec2| (height(texel + axis) - height(texel + axis * (SIZE - 1))) * SLOPE_GAIN + 0.5;
    let channels = |texel| [height(texel), cloud(texel, 1), slope(texel, UVec2::X), slope(texel, UVec2::Y)];
    Texture {
        width: SIZE,
        height: SIZE,
        pixels: texels().flat_map(channels).map(|value| (value * 255.0) as u8).collect(),
    }
}

/// Gives a value around 0.5 that changes smoothly from texel to texel. Each `salt` gives another cloud.
fn cloud(texel: UVec2, salt: u32) -> f32 {
    let layer = |&(cells, weight): &(u32, f32)| {
        let at = texel.as_vec2() * cells as f32 / SIZE as f32;
        let Vec2 { x, y } = at.fract().map(|share| share * share * (3.0 - 2.0 * share));
        let corner = |right, down| hashed((at.as_uvec2() + UVec2::new(right, down)) % cells, cells + salt);
        (corner(0, 0).lerp(corner(1, 0), x).lerp(corner(0, 1).lerp(corner(1, 1), x), y) - 0.5) * weight
    };
    0.5 + OCTAVES.iter().map(layer).sum::<f32>() * 0.8
}

fn hashed(cell: UVec2, salt: u32) -> f32 {
    let mixed = ((salt * SIZE + cell.y) * SIZE + cell.x).wrapping_mul(0x9E37_79B1);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0xC2B2_AE3D) >> 16) as f32 / 65_535.0
}
