//! The parts of a zone that are drawn by instance, since they sink or change: walls, pillars, torches and chests.

use glam::Vec3;
use menagerie_game::Look;
use monster_render::{Material, Mesh};

use super::builder::{Builder, scatter};
use super::palette::{HOLY, IRON, WOOD, linear, matt, metal};

/// Metres: the height of one course of a wall, and of a pillar.
pub const COURSE: f32 = 0.5;
const PILLAR: f32 = 3.0;
/// A torch's wall is behind it.
pub const TORCH_FLAME: Vec3 = Vec3::new(0.0, 1.75, 0.68);

/// Two bricks side by side. Turned by a quarter on each course, they make a bond.
pub fn course(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    for (side, shade) in [(-0.25, 0.85), (0.25, 1.15)] {
        builder.block(Vec3::X * side, Vec3::new(0.485, COURSE, 0.985), 0.0, 0.045, matt(linear(look.wall) * shade));
    }
    builder.finish()
}

pub fn pillar(look: &Look) -> Mesh {
    let (mut builder, stone) = (Builder::default(), linear(look.wall) * 1.35);
    builder.block(Vec3::ZERO, Vec3::new(0.96, 0.3, 0.96), 0.0, 0.08, matt(stone * 0.8));
    let shaft = [[0.42, 0.3], [0.42, 0.4], [0.32, 0.5], [0.31, 1.2], [0.3, 1.9], [0.29, 2.5], [0.44, PILLAR - 0.2]];
    builder.lathe(Vec3::ZERO, &shaft, 8, |face| matt(stone * (0.8 + 0.4 * scatter(face))));
    builder.block(Vec3::Y * (PILLAR - 0.2), Vec3::new(0.9, 0.2, 0.9), 0.0, 0.04, matt(stone * 0.6));
    builder.finish()
}

/// With a banner under it, on the +Z face of a wall.
pub fn torch(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    builder.torch(TORCH_FLAME - Vec3::Y * 0.13, 0.4, linear(look.fire));
    let cloth = [(-0.3, 1.4), (-0.3, 0.62), (0.0, 0.36), (0.3, 0.62), (0.3, 1.4)].map(|(x, y)| Vec3::new(x, y, 0.51));
    builder.face(&cloth, Material { color: linear(look.cloth) * 0.6, ..Material::default() });
    builder.block(Vec3::new(0.0, 1.38, 0.53), Vec3::new(0.72, 0.05, 0.05), 0.0, 0.01, metal(HOLY * 0.3));
    builder.finish()
}

pub fn open_chest() -> Mesh {
    let mut builder = Builder::default();
    builder.block(Vec3::ZERO, Vec3::new(1.0, 0.46, 0.68), 0.0, 0.02, matt(WOOD * 1.7));
    builder.block(Vec3::ZERO, Vec3::new(0.86, 0.465, 0.54), 0.0, 0.0, matt(WOOD * 0.08));
    builder.block(Vec3::new(0.0, 0.44, -0.4), Vec3::new(1.0, 0.66, 0.16), 0.0, 0.06, matt(WOOD * 1.4));
    for side in [-0.33, 0.33] {
        builder.block(Vec3::X * side, Vec3::new(0.1, 0.45, 0.71), 0.0, 0.0, metal(IRON * 3.0));
        builder.block(Vec3::new(side, 0.44, -0.4), Vec3::new(0.1, 0.68, 0.19), 0.0, 0.03, metal(IRON * 3.0));
    }
    builder.finish()
}
