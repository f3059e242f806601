//! Builds the pieces of a dungeon that are not parts of the library: the courses and footings of walls, and open chests.

use glam::Vec3;
use menagerie_game::Look;
use monster_render::Mesh;

use super::builder::Builder;
use super::palette::{IRON, WOOD, linear, matt, metal};

/// The height of one course, or layer of brick, of a wall, in metres.
pub const COURSE_HEIGHT: f32 = 0.5;
/// A wall's footing goes this many metres down into the gulf.
const FOOTING_DEPTH: f32 = 8.0;

/// Builds one tile of one course: two unequal blocks side by side. A wall lays each course across the one below.
pub fn course(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    for (middle, width, depth, shade) in [(-0.22, 0.545, 0.99, 0.85), (0.28, 0.425, 0.94, 1.15)] {
        let size = Vec3::new(width, COURSE_HEIGHT, depth);
        builder.block(Vec3::X * middle, size, 0.0, 0.06, matt(linear(look.wall) * shade));
    }
    builder.finish_as_scenery(&|point| if point.y == 0.0 { 0.3 } else { 0.0 })
}

/// Builds the masonry under one tile of wall, which steps in as it goes down.
pub fn footing(look: &Look) -> Mesh {
    let mut builder = Builder::default();
    let profile = [[0.66, -FOOTING_DEPTH], [0.7, -0.9], [0.8, -0.7], [0.8, -0.1], [0.68, 0.0]];
    builder.lathe(Vec3::ZERO, &profile, 4, |_| matt(linear(look.wall) * 0.4));
    builder.finish_as_scenery(&|point| -point.y * 0.3)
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
