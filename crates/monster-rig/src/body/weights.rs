//! Skin weights.

use glam::{Vec2, Vec3};

use crate::transform::smooth;
use crate::{JointIndex, Surface, Vertex};

/// A vertex that follows the four strongest of `influences`, where each joint counts once, at its strongest.
pub fn vertex(
    position: Vec3,
    normal: Vec3,
    surface: Surface,
    openness: f32,
    influences: impl Into<Vec<(JointIndex, f32)>>,
    first_binding: u16,
) -> Vertex {
    let mut influences = influences.into();
    influences.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut bindings, mut weights, mut used) = ([first_binding; 4], [0.0; 4], 0);
    for (joint, weight) in influences {
        let binding = first_binding + joint.0 as u16;
        if used < 4 && weight > 0.0 && !bindings[..used].contains(&binding) {
            (bindings[used], weights[used]) = (binding, weight);
            used += 1;
        }
    }
    let total: f32 = weights.iter().sum();
    let weights = if total > 0.0 { weights.map(|weight| weight / total) } else { [1.0, 0.0, 0.0, 0.0] };
    Vertex { position, normal, uv: Vec2::ZERO, surface, openness, bindings, weights }
}

/// Hands a point from each joint of a chain to the next as it passes that next joint. An empty chain gives `joint`.
pub fn along_chain(point: Vec3, joint: JointIndex, chain: &[(JointIndex, Vec3)]) -> Vec<(JointIndex, f32)> {
    let mut influences = vec![(joint, 1.0)];
    for (index, pair) in chain.windows(2).enumerate() {
        let [(_, before), (next, at)] = [pair[0], pair[1]];
        let bone = chain.get(index + 2).map_or(at - before, |&(_, after)| after - at);
        let passed = smooth(0.5 + (point - at).dot(bone) / bone.length_squared().max(1e-9));
        let handed = influences[index].1 * passed;
        influences[index].1 -= handed;
        influences.push((next, handed));
    }
    influences
}
