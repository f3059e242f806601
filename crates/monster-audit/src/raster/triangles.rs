//! Turns meshes and collider volumes into triangles.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use monster_runtime::Solid;

pub fn of_mesh<'a>(points: &'a [Vec3], indices: &'a [u32]) -> impl Iterator<Item = [Vec3; 3]> + 'a {
    let (triangles, _) = indices.as_chunks::<3>();
    triangles.iter().map(|corners| corners.map(|corner| points[corner as usize]))
}

/// Covers a volume by taking its furthest point in each of a globe of directions. That is exact for a box. A
/// ring is covered by its outer wall and its top.
pub fn of_solid(solid: &Solid) -> impl Iterator<Item = [Vec3; 3]> + use<> {
    let solid = *solid;
    let (rings, sides) = match solid {
        Solid::Box { .. } => (3, 4),
        Solid::Capsule { .. } => (15, 28),
        Solid::Ring { .. } => (2, 48),
    };
    let turn = match solid {
        Solid::Capsule { from, to, .. } => Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        Solid::Box { yaw, .. } => Quat::from_rotation_y(yaw),
        Solid::Ring { .. } => Quat::IDENTITY,
    };
    let point = move |ring: u32, side: u32| {
        if let Solid::Ring { center, radius, width, height } = solid {
            let outward = Vec2::from_angle(side as f32 / sides as f32 * TAU);
            let from_axis = if ring == 0 { (radius - width / 2.0).max(0.0) } else { radius + width / 2.0 };
            let up = if ring == rings { -height / 2.0 } else { height / 2.0 };
            return center + Vec3::new(outward.x * from_axis, up, outward.y * from_axis);
        }
        let down = Vec2::from_angle((ring as f32 / rings as f32).clamp(0.001, 0.999) * PI);
        let around = Vec2::from_angle((side as f32 + 0.5) / sides as f32 * TAU) * down.y;
        solid.furthest(turn * Vec3::new(around.x, down.x, around.y))
    };
    let quads = (0..rings).flat_map(move |ring| (0..sides).map(move |side| (ring, side)));
    let skin = quads.flat_map(move |(ring, side)| {
        let [a, b, c, d] = [point(ring, side), point(ring, side + 1), point(ring + 1, side + 1), point(ring + 1, side)];
        [[a, b, c], [a, c, d]]
    });
    let has_caps = !matches!(solid, Solid::Ring { .. });
    let caps = [0, rings].into_iter().filter(move |_| has_caps).flat_map(move |ring| {
        (1..sides - 1).map(move |side| [point(ring, 0), point(ring, side), point(ring, side + 1)])
    });
    skin.chain(caps)
}
