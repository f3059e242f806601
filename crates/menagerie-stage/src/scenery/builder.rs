//! Builds a mesh of scenery from flat-shaded shapes. Lengths are in metres, and angles are in whole turns.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use monster_render::{Material, Mesh, Pattern, Vertex};

use super::props::pattern_of;

const TUBE_SIDES: u32 = 5;

/// A mesh that shapes are being added to.
#[derive(Default)]
pub struct Builder {
    /// The pattern of the faces that are added from now on. With `None`, each takes the one that suits its material.
    pub pattern: Option<Pattern>,
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

struct Corner {
    position: Vec3,
    normal: Vec3,
    material: Material,
    pattern: Pattern,
}

impl Builder {
    /// Adds a flat, convex face. Its corners run counter-clockwise as seen from the front.
    pub fn face(&mut self, corners: &[Vec3], material: Material) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let normal = edges.map(|(from, to)| from.cross(*to)).sum::<Vec3>().normalize_or(Vec3::Y);
        let first = self.corners.len() as u32;
        let pattern = self.pattern.unwrap_or_else(|| pattern_of(&material));
        self.corners.extend(corners.iter().map(|&position| Corner { position, normal, material, pattern }));
        for corner in 2..corners.len() as u32 {
            self.indices.extend([first, first + corner - 1, first + corner]);
        }
    }

    /// Adds a round shape, by turning a profile about the vertical line through `at`.
    ///
    /// The profile is `[radius, y]` points, from bottom to top. `material` is given each face's number, which counts
    /// round the lowest band first, so `face / sides` is the band.
    pub fn lathe(&mut self, at: Vec3, profile: &[[f32; 2]], sides: u32, material: impl Fn(u32) -> Material) {
        let corner = |[radius, y]: [f32; 2], side: u32| at + polar(radius, (side as f32 + 0.5) / sides as f32, y);
        for (band, pair) in (0..).zip(profile.windows(2)) {
            let lower = pair[0];
            let upper = pair[1];
            for side in 0..sides {
                let corners =
                    [corner(lower, side), corner(lower, side + 1), corner(upper, side + 1), corner(upper, side)];
                self.face(&corners, material(band * sides + side));
            }
        }
    }

    /// Adds a five-sided tube through a path of knots, each of which is a point and a radius.
    ///
    /// `across` is any direction that the path never runs along. `material` is given each face's number.
    pub fn tube(&mut self, path: &[(Vec3, f32)], across: Vec3, material: impl Fn(u32) -> Material) {
        let last_knot = path.len() - 1;
        let corner = |knot: usize, side: u32| {
            let (center, radius) = path[knot];
            let (previous, _) = path[knot.saturating_sub(1)];
            let (next, _) = path[(knot + 1).min(last_knot)];
            let along = (next - previous).normalize();
            let turn = Quat::from_axis_angle(along, side as f32 / TUBE_SIDES as f32 * TAU);
            center + turn * across.reject_from(along).normalize() * radius
        };
        for knot in 0..last_knot {
            for side in 0..TUBE_SIDES {
                let corners =
                    [corner(knot, side), corner(knot, side + 1), corner(knot + 1, side + 1), corner(knot + 1, side)];
                self.face(&corners, material(knot as u32 * TUBE_SIDES + side));
            }
        }
    }

    /// Adds a paving stone with this outline: a flat top, and dark chamfers that run down into the joints.
    pub fn flagstone(&mut self, outline: &[Vec3], material: Material) {
        let top = inset(outline);
        self.face(&top, material);
        let shaded = Material { occlusion: 0.6, color: material.color * 0.6, ..material };
        let low = |corner: usize| outline[corner].with_y(-0.03);
        for corner in 0..outline.len() {
            let next = (corner + 1) % outline.len();
            self.face(&[low(corner), low(next), top[next], top[corner]], shaded);
        }
    }

    /// Adds only the top of a paving stone, for one that is too far off for its chamfers to show.
    pub fn flagstone_top(&mut self, outline: &[Vec3], material: Material) {
        self.face(&inset(outline), material);
    }

    /// Adds a box that stands on `at`, and is turned about it. Its top edges are cut back by `bevel` metres.
    pub fn block(&mut self, at: Vec3, size: Vec3, turns: f32, bevel: f32, material: Material) {
        let turn = Quat::from_rotation_y(turns * TAU);
        let outline = |y: f32, inset: f32| {
            let half = size / 2.0 - inset;
            let signs = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
            signs.map(|(x, z)| at + turn * Vec3::new(half.x * x, y, half.z * z))
        };
        let base = outline(0.0, 0.0);
        let shoulder = outline(size.y - bevel, 0.0);
        let top = outline(size.y, bevel);
        for (lower, upper) in [(base, shoulder), (shoulder, top)] {
            for corner in 0..4 {
                let next = (corner + 1) % 4;
                self.face(&[lower[corner], lower[next], upper[next], upper[corner]], material);
            }
        }
        self.face(&top, material);
    }

    /// Gives a mesh that is lit as a figure is, and has no patterns.
    pub fn finish(self) -> Mesh {
        Mesh::plain(self.vertices(&|_| 0.0), self.indices)
    }

    /// Gives a mesh of scenery. `shade` says how much more of the sky is blocked at each point.
    pub fn finish_as_scenery(self, shade: &dyn Fn(Vec3) -> f32) -> Mesh {
        Mesh::scenery(self.vertices(shade), self.indices)
    }

    fn vertices(&self, shade: &dyn Fn(Vec3) -> f32) -> Vec<Vertex> {
        let vertex = |&Corner { position, normal, material, pattern }: &Corner| {
            let occlusion = (material.occlusion + shade(position)).min(1.0);
            Vertex::new(position, normal, Material { occlusion, ..material }).with_pattern(pattern)
        };
        self.corners.iter().map(vertex).collect()
    }
}

/// Gives the point at `radius` from the Y axis and at height `y`. `turns` runs from +Z toward +X.
pub fn polar(radius: f32, turns: f32, y: f32) -> Vec3 {
    let direction = Vec2::from_angle(turns * TAU) * radius;
    Vec3::new(direction.y, y, direction.x)
}

/// Gives a number from 0 to 1 that looks random, but is always the same for one index.
pub fn scatter(index: u32) -> f32 {
    let mixed = index.wrapping_add(7).wrapping_mul(0x9E37_79B1);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA77) >> 16) as f32 / 65_535.0
}

/// Draws a paving stone's outline in a little, and unevenly, to leave room for the joints.
fn inset(outline: &[Vec3]) -> Vec<Vec3> {
    let center = outline.iter().sum::<Vec3>() / outline.len() as f32;
    let chipped = |corner: Vec3| scatter((corner * 31.0 + center * 57.0).element_sum().abs() as u32).powi(3);
    outline.iter().map(|&corner| corner.move_towards(center, 0.03 + 0.07 * chipped(corner))).collect()
}
