//! Builds the meshes of the crypt and of the sparring ring.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3};
use monster_render::{Material, Mesh};

use super::builder::{Builder, polar, scatter};

/// The height of a pier that has not sunk, in metres.
pub const PIER_HEIGHT: f32 = 2.28;

const STONE: Vec3 = Vec3::new(0.085, 0.085, 0.11);
/// The crypt's floor has this many rings of flagstones. Each is a metre wide, so that the floor is also a ruler.
const RINGS: u32 = 8;
/// Only this many of the innermost rings have chamfers.
const CHAMFERED_RINGS: u32 = 3;

/// Gives the material of one stone. Each index has its own shade and warmth.
fn stone(index: u32) -> Material {
    let warmth = Vec3::new(0.12, 0.02, -0.12) * (scatter(index * 2) - 0.5);
    Material { color: STONE * (0.8 + 0.4 * scatter(index * 2 + 1) + warmth), gloss: 0.12, ..Material::default() }
}

pub fn crypt_floor() -> Mesh {
    let mut builder = Builder::default();
    let middle: Vec<Vec3> = (0..32).map(|side| polar(1.0, side as f32 / 32.0, 0.0)).collect();
    builder.flagstone(&middle, Material { color: STONE * 1.15, ..stone(0) });
    for ring in 1..RINGS {
        let stones = 8 + ring * 6;
        let inner = ring as f32;
        let outer = inner + 1.0;
        // Gives the angle of the joint before a stone, in turns. The joints are unevenly spaced.
        let joint =
            |index: u32| (index as f32 + 0.45 * scatter(ring * 100 + index % stones)) / stones as f32 + scatter(ring);
        for index in 0..stones {
            let from = joint(index);
            let to = joint(index + 1);
            let middle = from.midpoint(to);
            let corners = [(inner, middle), (inner, from), (outer, from), (outer, middle), (outer, to), (inner, to)];
            let outline = corners.map(|(radius, turns)| polar(radius, turns, 0.0));
            let material = stone(ring * 100 + index);
            if ring < CHAMFERED_RINGS {
                builder.flagstone(&outline, material);
            } else {
                builder.flagstone_top(&outline, material);
            }
        }
    }
    builder.finish_as_scenery(&|_| 0.0)
}

/// Builds a flagstone for each tile of floor, and a low block for each tile of the wall around it.
pub fn ring_room(floor: impl Iterator<Item = Vec2>, walls: impl Iterator<Item = Vec2>) -> Mesh {
    let mut builder = Builder::default();
    for (index, tile) in (0..).zip(floor) {
        let corners =
            [0.125, 0.375, 0.625, 0.875].map(|turns| Vec3::new(tile.x, 0.0, tile.y) + polar(FRAC_1_SQRT_2, turns, 0.0));
        builder.flagstone(&corners, stone(index));
    }
    for (index, tile) in (0..).zip(walls) {
        let top = 0.34 + 0.16 * scatter(index);
        let profile = [[FRAC_1_SQRT_2, -0.03], [FRAC_1_SQRT_2, top - 0.06], [0.63, top], [0.0, top]];
        builder.lathe(Vec3::new(tile.x, 0.0, tile.y), &profile, 4, |_| stone(index + 500));
    }
    builder.finish_as_scenery(&|_| 0.0)
}

/// Builds a square column of four courses. It fills one tile, so that what hides a fighter is what blocks sight.
pub fn pier() -> Mesh {
    let mut builder = Builder::default();
    let mut profile = vec![[FRAC_1_SQRT_2, -0.03], [FRAC_1_SQRT_2, 0.22]];
    for y in [0.28, 0.72, 1.16, 1.6] {
        profile.extend([[0.62, y], [0.65, y + 0.025], [0.65, y + 0.415]]);
    }
    profile.extend([[0.62, 2.04], [0.72, 2.1], [0.72, PIER_HEIGHT - 0.05], [0.64, PIER_HEIGHT], [0.0, PIER_HEIGHT]]);
    // A course is three bands of four faces, and each of its sides is coloured as one stone.
    let material = |face: u32| Material { color: stone(face / 12 * 4 + face % 4).color * 1.5, ..stone(face) };
    builder.lathe(Vec3::ZERO, &profile, 4, material);
    builder.finish_as_scenery(&|_| 0.0)
}
