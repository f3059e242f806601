//! Fills triangles on the CPU, so that silhouettes and contact sheets need no GPU.

pub mod triangles;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use monster_definition::contract::encounter;

/// The width and height of a silhouette, in pixels. A 2 m monster stands about 150 pixels tall.
const SILHOUETTE_SIZE: usize = 384;

/// A camera with a square picture.
#[derive(Clone, Copy)]
pub struct Camera {
    pub eye: Vec3,
    /// Turns the world's axes into the camera's, in which it looks along -Z.
    pub world_to_view: Quat,
    /// The focal length: the pixels that one metre covers at a distance of one metre.
    pub focal: f32,
    /// The pixel at which the line of sight meets the picture.
    pub center: Vec2,
    /// The width and height of the picture, in pixels.
    pub size: usize,
}

impl Camera {
    /// Returns the battle camera for a monster that is `height` metres tall.
    pub fn encounter(height: f32, size: usize) -> Self {
        Self::around(height, size, encounter::YAW_DEGREES)
    }

    /// Returns the battle camera, moved around the monster to any side.
    pub fn around(height: f32, size: usize, yaw_degrees: f32) -> Self {
        let turn = Quat::from_rotation_y(yaw_degrees.to_radians())
            * Quat::from_rotation_x(-encounter::PITCH_DEGREES.to_radians());
        let half = size as f32 / 2.0;
        Self {
            eye: Vec3::Y * height / 2.0 + turn * Vec3::Z * encounter::distance(height),
            world_to_view: turn.inverse(),
            focal: half / (encounter::FIELD_DEGREES / 2.0).to_radians().tan(),
            center: Vec2::splat(half),
            size,
        }
    }

    /// Returns a point's pixels across and down, and its metres along the line of sight.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.world_to_view * (point - self.eye);
        let depth = (-seen.z).max(0.01);
        (self.center + Vec2::new(seen.x, -seen.y) * self.focal / depth).extend(depth)
    }

    /// Calls `shade` for each pixel whose centre a triangle covers.
    pub fn fill(&self, triangle: [Vec3; 3], mut shade: impl FnMut(Fragment)) {
        let projected = triangle.map(|corner| self.project(corner));
        let [a, b, c] = projected.map(Vec3::xy);
        let depths = Vec3::from(projected.map(|corner| corner.z));
        let area = (b - a).perp_dot(c - a);
        let to_pixel = |point: Vec2| point.round().max(Vec2::ZERO).min(Vec2::splat(self.size as f32)).as_uvec2();
        let min = to_pixel(a.min(b).min(c));
        let max = to_pixel(a.max(b).max(c));
        for y in min.y..max.y {
            for x in min.x..max.x {
                let center = Vec2::new(x as f32, y as f32) + 0.5;
                let [to_a, to_b, to_c] = [a - center, b - center, c - center];
                let weights = Vec3::new(to_b.perp_dot(to_c), to_c.perp_dot(to_a), to_a.perp_dot(to_b)) / area;
                if weights.cmpge(Vec3::ZERO).all() {
                    shade(Fragment { pixel: y as usize * self.size + x as usize, weights, depth: weights.dot(depths) });
                }
            }
        }
    }
}

/// One pixel of a triangle.
#[cfg_attr(not(feature = "sheet"), expect(dead_code, reason = "a silhouette needs only the pixel"))]
pub struct Fragment {
    /// The pixel's index, counted row after row from the top.
    pub pixel: usize,
    /// How much each of the triangle's corners counts here. The three sum to 1.
    pub weights: Vec3,
    /// The metres along the line of sight.
    pub depth: f32,
}

/// The pixels that a shape covers.
pub struct Silhouette {
    /// Each word holds 64 pixels, one bit for each.
    words: Vec<u64>,
}

impl Silhouette {
    /// Draws triangles as the battle camera sees them, when it is set for a monster `height` metres tall.
    pub fn at_encounter(height: f32, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let camera = Camera::encounter(height, SILHOUETTE_SIZE);
        let mut words = vec![0; SILHOUETTE_SIZE.pow(2) / 64];
        for triangle in triangles {
            camera.fill(triangle, |Fragment { pixel, .. }| words[pixel / 64] |= 1 << (pixel % 64));
        }
        Self { words }
    }

    /// Returns the number of covered pixels.
    pub fn area(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Returns the intersection over the union, from 0 to 1. Two empty silhouettes are alike.
    pub fn overlap(&self, other: &Self) -> f32 {
        let both: u32 = self.words.iter().zip(&other.words).map(|(a, b)| (a & b).count_ones()).sum();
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
        let radius = Camera::encounter(2.0, SILHOUETTE_SIZE).focal / (7.0f32 * 7.0 - 1.0).sqrt();
        assert!((ball(1.0).area() as f32 / (std::f32::consts::PI * radius * radius) - 1.0).abs() < 0.03);
        assert!((ball(1.0).overlap(&ball(0.5)) - 0.246).abs() < 0.01);
    }
}
