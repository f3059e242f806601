//! Flat-shaded shapes for scenery.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use monster_render::{Material, Mesh, Vertex};

#[derive(Default)]
pub struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    /// A flat, convex, counter-clockwise face.
    pub fn face(&mut self, corners: &[Vec3], material: Material) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let normal = edges.map(|(a, b)| a.cross(*b)).sum::<Vec3>().normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|&corner| Vertex::new(corner, normal, material)));
        self.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }

    /// Turns `[radius, y]` points, from bottom to top, about a vertical line through `at`.
    pub fn lathe(&mut self, at: Vec3, profile: &[[f32; 2]], sides: u32, material: impl Fn(u32) -> Material) {
        for (course, pair) in (0..).zip(profile.windows(2)) {
            for side in 0..sides {
                let corner =
                    |[radius, y]: [f32; 2], side: u32| at + polar(radius, (side as f32 + 0.5) / sides as f32, y);
                let corners = [
                    corner(pair[0], side),
                    corner(pair[0], side + 1),
                    corner(pair[1], side + 1),
                    corner(pair[1], side),
                ];
                self.face(&corners, material(course * sides + side));
            }
        }
    }

    /// Five-sided, through points that each have a radius. It never runs along `across`.
    pub fn tube(&mut self, path: &[(Vec3, f32)], across: Vec3, material: impl Fn(u32) -> Material) {
        let corner = |knot: usize, side: u32| {
            let along = (path[(knot + 1).min(path.len() - 1)].0 - path[knot.saturating_sub(1)].0).normalize();
            path[knot].0
                + Quat::from_axis_angle(along, side as f32 / 5.0 * TAU)
                    * across.reject_from(along).normalize()
                    * path[knot].1
        };
        for (knot, side) in (0..path.len() - 1).flat_map(|knot| (0..5).map(move |side| (knot, side))) {
            let corners =
                [corner(knot, side), corner(knot, side + 1), corner(knot + 1, side + 1), corner(knot + 1, side)];
            self.face(&corners, material(knot as u32 * 5 + side));
        }
    }

    /// A flat top with chamfered edges that run down into the joints.
    pub fn flagstone(&mut self, edge: &[Vec3], material: Material, chamfered: bool) {
        let center = edge.iter().sum::<Vec3>() / edge.len() as f32;
        let top: Vec<Vec3> = edge.iter().map(|&corner| corner.move_towards(center, 0.035)).collect();
        self.face(&top, material);
        for (index, next) in (0..edge.len()).map(|index| (index, (index + 1) % edge.len())).filter(|_| chamfered) {
            let low = |index: usize| edge[index].with_y(-0.03);
            self.face(
                &[low(index), low(next), top[next], top[index]],
                Material { occlusion: 0.6, color: material.color * 0.6, ..material },
            );
        }
    }

    /// A box with a bevelled top, standing on `at` and turned about it.
    pub fn block(&mut self, at: Vec3, size: Vec3, turns: f32, bevel: f32, material: Material) {
        let turn = Quat::from_rotation_y(turns * TAU);
        let ring = |y: f32, inset: f32| {
            let half = size / 2.0 - inset;
            [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
                .map(|(x, z)| at + turn * Vec3::new(half.x * x, y, half.z * z))
        };
        let rings = [ring(0.0, 0.0), ring(size.y - bevel, 0.0), ring(size.y, bevel)];
        for (pair, side) in rings.windows(2).flat_map(|pair| (0..4).map(move |side| (pair, side))) {
            self.face(&[pair[0][side], pair[0][(side + 1) % 4], pair[1][(side + 1) % 4], pair[1][side]], material);
        }
        self.face(&rings[2], material);
    }

    /// An iron cup with a flame, on a stem this long.
    pub fn torch(&mut self, cup: Vec3, stem: f32, flame: Vec3) {
        let iron = |_| Material { color: Vec3::splat(0.02), gloss: 0.4, metal: 0.5, ..Material::default() };
        self.lathe(cup, &[[0.03, -stem], [0.025, -0.14], [0.13, 0.0], [0.0, -0.02]], 5, iron);
        let fire = |face: u32| Material {
            color: flame * Vec3::new(1.0, 1.0 - 0.06 * face as f32, 1.0),
            glow: 1.0,
            ..Material::default()
        };
        self.lathe(cup, &[[0.05, -0.02], [0.085, 0.08], [0.0, 0.32]], 5, fire);
    }

    pub fn finish(self) -> Mesh {
        Mesh::plain(self.vertices, self.indices)
    }
}

/// `turns` runs counter-clockwise as seen from above.
pub fn polar(radius: f32, turns: f32, y: f32) -> Vec3 {
    let direction = Vec2::from_angle(turns * TAU) * radius;
    Vec3::new(direction.y, y, direction.x)
}

/// A fixed, even scatter from 0 to 1.
pub fn scatter(index: u32) -> f32 {
    let mixed = index.wrapping_add(7).wrapping_mul(0x9E37_79B1);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA77) >> 16) as f32 / 65_535.0
}
