//! Builds the lane and the gatehouse out of blocks.

use std::sync::Arc;

use menagerie_monsters::glam::{Affine3A, Vec3, vec3};
use menagerie_monsters::render::{
    DrawList, Glow, Instance, Material, Mesh, Owner, Pattern, PointLight, RowIndex, Vertex,
};

use crate::game::{HALF_WIDTH, LENGTH};

const STONE: Vec3 = vec3(0.3, 0.29, 0.3);
const PAVING: Vec3 = vec3(0.26, 0.22, 0.18);
const GRASS: Vec3 = vec3(0.06, 0.11, 0.05);
const WOOD: Vec3 = vec3(0.16, 0.07, 0.03);
const BANNER: Vec3 = vec3(0.08, 0.25, 0.1);
const FIRE: Vec3 = vec3(1.0, 0.5, 0.15);
const TORCHES: [Vec3; 2] = [vec3(-1.7, 2.1, -0.7), vec3(1.7, 2.1, -0.7)];

pub struct Scenery(Arc<Mesh>);

#[derive(Default)]
struct Blocks {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Scenery {
    pub fn new() -> Self {
        let mut blocks = Blocks::default();
        blocks.add(vec3(0.0, -0.25, 5.0), vec3(90.0, 0.2, 90.0), GRASS, Pattern::Earth);
        for row in -1..LENGTH as i32 + 6 {
            let z = row as f32 + 0.5;
            let shade = |column: i32| 0.8 + 0.1 * (row * 7 + column * 3).rem_euclid(5) as f32;
            for column in -2..=2 {
                blocks.add(vec3(column as f32, -0.1, z), vec3(0.96, 0.1, 0.96), PAVING * shade(column), Pattern::Stone);
            }
            for side in [-1, 1] {
                let height = if row % 2 == 0 { 0.7 } else { 0.45 };
                blocks.add(
                    vec3(side as f32 * (HALF_WIDTH + 0.2), -0.1, z),
                    vec3(0.4, height, 0.98),
                    STONE * shade(side),
                    Pattern::Stone,
                );
            }
        }
        blocks.add(vec3(0.0, 0.0, -1.6), vec3(26.0, 3.0, 1.0), STONE * 0.8, Pattern::Stone);
        for merlon in -12..=12 {
            blocks.add(vec3(merlon as f32, 3.0, -1.3), vec3(0.55, 0.45, 0.4), STONE, Pattern::Stone);
        }
        for plank in -2..=2 {
            let height = 2.5 - (plank * plank) as f32 * 0.1;
            blocks.add(vec3(plank as f32 * 0.46, 0.0, -1.1), vec3(0.43, height, 0.16), WOOD, Pattern::Weathered);
        }
        for x in [-2.6, 2.6] {
            blocks.add(vec3(x, 0.0, -1.7), vec3(1.7, 4.0, 1.8), STONE, Pattern::Stone);
            blocks.add(vec3(x, 4.0, -1.7), vec3(2.0, 0.4, 2.1), STONE * 1.2, Pattern::Stone);
            blocks.add(vec3(x, 1.6, -0.78), vec3(0.7, 2.0, 0.04), BANNER, Pattern::Cloth);
        }
        Self(Arc::new(Mesh::scenery(blocks.vertices, blocks.indices)))
    }

    pub fn draw(&self, list: &mut DrawList) {
        list.add(&self.0, Owner::default(), [Instance::new(Affine3A::IDENTITY, RowIndex::NONE)]).casts_shadow = true;
        for position in TORCHES {
            let flicker = 1.0 + 0.1 * (list.time * 11.0 + position.x).sin();
            list.lighting.add(PointLight { position, color: FIRE * 2.0 * flicker, range: 6.0 });
            list.glows.push(Glow { center: position, radius: 0.4 * flicker, color: FIRE });
        }
    }
}

impl Blocks {
    /// Adds a block that stands on a point.
    fn add(&mut self, foot: Vec3, size: Vec3, color: Vec3, pattern: Pattern) {
        let material = Material { color, gloss: 0.1, ..Material::default() };
        let center = foot + Vec3::Y * size.y / 2.0;
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let normal = Vec3::AXES[axis] * sign;
            let across = Vec3::AXES[(axis + 1) % 3];
            let up = normal.cross(across);
            self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.vertices.len() as u32 + corner));
            for corner in [-across - up, across - up, across + up, up - across] {
                self.vertices
                    .push(Vertex::new(center + (normal + corner) * size / 2.0, normal, material).with_pattern(pattern));
            }
        }
    }
}
