//! Measures the gap between two triangles, and tests points and lines against one.

use glam::Vec3;
use monster_runtime::segment_gap;

pub type Triangle = [Vec3; 3];

fn edges([a, b, c]: Triangle) -> [[Vec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Returns whether a point lies over or under a triangle's face.
fn is_over(point: Vec3, triangle: Triangle, normal: Vec3) -> bool {
    edges(triangle).iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
}

/// Returns the least distance from one triangle's corners to the other's face, or 0 if an edge pierces that face.
fn to_face(from: Triangle, face: Triangle) -> f32 {
    let Some(normal) = (face[1] - face[0]).cross(face[2] - face[0]).try_normalize() else { return f32::INFINITY };
    let gaps = edges(from).map(|[start, end]| {
        let [above_start, above_end] = [start, end].map(|point| (point - face[0]).dot(normal));
        if above_start * above_end < 0.0
            && is_over(start.lerp(end, above_start / (above_start - above_end)), face, normal)
        {
            0.0
        } else if is_over(start, face, normal) {
            above_start.abs()
        } else {
            f32::INFINITY
        }
    });
    gaps.into_iter().fold(f32::INFINITY, f32::min)
}

/// Returns the least distance between two triangles.
pub fn gap(a: Triangle, b: Triangle) -> f32 {
    let faces = to_face(a, b).min(to_face(b, a));
    if faces == 0.0 {
        return 0.0;
    }
    let pairs = edges(a).into_iter().flat_map(|first| edges(b).map(|second| (first, second)));
    pairs.map(|(first, second)| segment_gap(first, second)).fold(faces, f32::min)
}

/// Returns 1 if a line straight up from a point leaves through the triangle, -1 if it enters, and 0 if it misses.
pub fn crossing(point: Vec3, triangle: Triangle) -> i32 {
    let normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
    let is_below = (triangle[0] - point).dot(normal) * normal.y > 0.0;
    if is_below && is_over(point, triangle.map(|corner| corner.with_y(point.y)), Vec3::Y * normal.y) {
        normal.y.signum() as i32
    } else {
        0
    }
}

/// Returns whether a point is on the inner side of a triangle's plane.
pub fn is_behind(point: Vec3, [a, b, c]: Triangle) -> bool {
    (point - a).dot((b - a).cross(c - a)) < 0.0
}
