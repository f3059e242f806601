//! Builds the parts of a dungeon that are drawn as instances, since they sink or change: walls, pillars, torches and
//! chests.

use glam::Vec3;
use menagerie_game::Look;
use monster_render::{Material, Mesh};

use super::builder::{Builder, scatter};
use super::palette::{HOLY, IRON, WOOD, linear, matt, metal};

/// The height of one course, or layer of brick, of a wall, in metres.
pub const COURSE_HEIGHT: f32 = 0.5;
const PILLAR_HEIGHT: f32 = 3.0;
/// The middle of a torch's flame, measured from the foot of its wall, which faces +Z.
pub const TORCH_FLAME: Vec3 = Vec3::new(0.0, 1.75, 0.68);

/// Builds one tile of one course: two bricks side by side. A wall lays each course across the one below.
pub fn course(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    let brick_size = Vec3::new(0.485, COURSE_HEIGHT, 0.985);
    for (side, shade) in [(-0.25, 0.85), (0.25, 1.15)] {
        builder.block(Vec3::X * side, brick_size, 0.0, 0.045, matt(linear(look.wall) * shade));
    }
    builder.finish()
}

/// Builds a round pillar with a square base and a square capital.
pub fn pillar(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    let stone = linear(look.wall) * 1.35;
    builder.block(Vec3::ZERO, Vec3::new(0.96, 0.3, 0.96), 0.0, 0.08, matt(stone * 0.8));
    let shaft =
        [[0.42, 0.3], [0.42, 0.4], [0.32, 0.5], [0.31, 1.2], [0.3, 1.9], [0.29, 2.5], [0.44, PILLAR_HEIGHT - 0.2]];
    builder.lathe(Vec3::ZERO, &shaft, 8, |face| matt(stone * (0.8 + 0.4 * scatter(face))));
    builder.block(Vec3::Y * (PILLAR_HEIGHT - 0.2), Vec3::new(0.9, 0.2, 0.9), 0.0, 0.04, matt(stone * 0.6));
    builder.finish()
}

/// Builds a torch with a banner on a rod under it, to hang on the +Z face of a wall.
pub fn torch(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    builder.torch(TORCH_FLAME - Vec3::Y * 0.13, 0.4, linear(look.fire));
    let banner = [(-0.3, 1.4), (-0.3, 0.62), (0.0, 0.36), (0.3, 0.62), (0.3, 1.4)].map(|(x, y)| Vec3::new(x, y, 0.51));
    builder.face(&banner, Material { color: linear(look.cloth) * 0.6, ..Material::default() });
    builder.block(Vec3::new(0.0, 1.38, 0.53), Vec3::new(0.72, 0.05, 0.05), 0.0, 0.01, metal(HOLY * 0.3));
    builder.finish()
}

pub fn open_chest() -> Mesh {
    let mut builder = Builder::default();
    // These are the box, its dark inside, and the raised lid.
    builder.block(Vec3::ZERO, Vec3::new(1.0, 0.46, 0.68), 0.0, 0.02, matt(WOOD * 1.7));
    builder.block(Vec3::ZERO, Vec3::new(0.86, 0.465, 0.54), 0.0, 0.0, matt(WOOD * 0.08));
    builder.block(Vec3::new(0.0, 0.44, -0.4), Vec3::new(1.0, 0.66, 0.16), 0.0, 0.06, matt(WOOD * 1.4));
    // Two iron straps go round both the box and the lid.
    for side in [-0.33, 0.33] {
        builder.block(Vec3::X * side, Vec3::new(0.1, 0.45, 0.71), 0.0, 0.0, metal(IRON * 3.0));
        builder.block(Vec3::new(side, 0.44, -0.4), Vec3::new(0.1, 0.68, 0.19), 0.0, 0.03, metal(IRON * 3.0));
    }
    builder.finish()
}
