//! A small rasteriser, so that silhouettes and contact sheets need no GPU.

pub mod triangles;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use monster_definition::contract::encounter;

/// Pixels across a silhouette: a 2 m monster stands about 150 tall.
const SILHOUETTE_SIZE: usize = 384;

/// A camera with a square picture.
#[derive(Clone, Copy)]
pub struct Lens {
    pub eye: Vec3,
    /// From the world's axes to the camera's, which looks along -Z.
    pub turn: Quat,
    /// Pixels for a metre that is a metre away.
    pub focal: f32,
    /// Where the line of sight meets the picture.
    pub center: Vec2,
    pub size: usize,
}

impl Lens {
    /// The battle camera, on a monster this tall.
    pub fn encounter(height: f32, size: usize) -> Self {
        Self::around(height, size, encounter::YAW_DEGREES)
    }

    /// The same, from any side.
    pub fn around(height: f32, size: usize, yaw_degrees: f32) -> Self {
        let turn = Quat::from_rotation_y(yaw_degrees.to_radians())
            * Quat::from_rotation_x(-encounter::PITCH_DEGREES.to_radians());
        let half = size as f32 / 2.0;
        Self {
            eye: Vec3::Y * height / 2.0 + turn * Vec3::Z * encounter::distance(height),
            turn: turn.inverse(),
            focal: half / (encounter::FIELD_DEGREES / 2.0).to_radians().tan(),
            center: Vec2::splat(half),
            size,
        }
    }

    /// Pixels across and down, and the distance along the line of sight.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.turn * (point - self.eye);
        let depth = (-seen.z).max(0.01);
        (self.center + Vec2::new(seen.x, -seen.y) * self.focal / depth).extend(depth)
    }

    /// Calls `pixel` with the index of each pixel whose centre a triangle covers, its corners' weights, and the depth.
    pub fn fill(&self, triangle: [Vec3; 3], mut pixel: impl FnMut(usize, Vec3, f32)) {
        let projected = triangle.map(|corner| self.project(corner));
        let ([a, b, c], depths) = (projected.map(Vec3::xy), Vec3::from(projected.map(|it| it.z)));
        let (area, size) = ((b - a).perp_dot(c - a), Vec2::splat(self.size as f32));
        let [min, max] = [a.min(b).min(c), a.max(b).max(c)].map(|it| it.round().max(Vec2::ZERO).min(size).as_uvec2());
        for (y, x) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (y, x))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let weights =
                Vec3::new((b - at).perp_dot(c - at), (c - at).perp_dot(a - at), (a - at).perp_dot(b - at)) / area;
            if weights.cmpge(Vec3::ZERO).all() {
                pixel(y as usize * self.size + x as usize, weights, weights.dot(depths));
            }
        }
    }
}

/// One bit for each pixel.
pub struct Silhouette(Vec<u64>);

impl Silhouette {
    pub fn at_encounter(height: f32, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let (lens, mut bits) = (Lens::encounter(height, SILHOUETTE_SIZE), vec![0; SILHOUETTE_SIZE.pow(2) / 64]);
        triangles.for_each(|triangle| lens.fill(triangle, |index, _, _| bits[index / 64] |= 1 << (index % 64)));
        Self(bits)
    }

    pub fn area(&self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// Intersection over union. Two empty silhouettes are alike.
    pub fn overlap(&self, other: &Self) -> f32 {
        let both: u32 = self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum();
        let either = self.area() + other.area() - both;
        if either == 0 { 1.0 } else { both as f32 / either as f32 }
    }
}

#[cfg(test)]
mod tests {
    use monster_runtime::Solid;

    use super::*;

    fn ball(radius: f32) -> Silhouette {
        Silhouette::at_encounter(2.0, triangles::of_solid(&Solid::Capsule { from: Vec3::Y, to: Vec3::Y, radius }))
    }

    #[test]
    fn a_ball_covers_the_pixels_that_geometry_says() {
        let radius = Lens::encounter(2.0, SILHOUETTE_SIZE).focal / (7.0f32 * 7.0 - 1.0).sqrt();
        assert!((ball(1.0).area() as f32 / (std::f32::consts::PI * radius * radius) - 1.0).abs() < 0.03);
        assert!((ball(1.0).overlap(&ball(0.5)) - 0.246).abs() < 0.01);
    }
}
