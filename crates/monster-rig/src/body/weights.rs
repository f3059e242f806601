//! Works out skin weights: which joints a vertex follows, and how strongly.

use glam::{Vec2, Vec3};

use crate::transform::smooth;
use crate::{JointIndex, Surface, Vertex};

/// A joint's pull on a point. The weights of a point's influences need not add up to 1.
#[derive(Clone, Copy)]
pub struct Influence {
    pub joint: JointIndex,
    pub weight: f32,
}

/// A joint that a hard shape bends with, and its position at rest in root space.
#[derive(Clone, Copy)]
pub struct ChainLink {
    pub joint: JointIndex,
    pub at: Vec3,
}

/// A vertex that follows the four strongest of `influences`, where each joint counts once, at its strongest.
pub fn vertex(
    position: Vec3,
    normal: Vec3,
    surface: Surface,
    openness: f32,
    mut influences: Vec<Influence>,
    first_binding: u16,
) -> Vertex {
    influences.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut bindings = [first_binding; 4];
    let mut weights = [0.0; 4];
    let mut used = 0;
    for Influence { joint, weight } in influences {
        let binding = first_binding + joint.0 as u16;
        if used < 4 && weight > 0.0 && !bindings[..used].contains(&binding) {
            bindings[used] = binding;
            weights[used] = weight;
            used += 1;
        }
    }
    let total: f32 = weights.iter().sum();
    let weights = if total > 0.0 { weights.map(|weight| weight / total) } else { [1.0, 0.0, 0.0, 0.0] };
    Vertex {
        position,
        normal,
        uv: Vec2::ZERO,
        glow_uv: Vec2::ZERO,
        surface,
        openness,
        bindings,
        weights,
        morphs: Default::default(),
    }
}

/// Hands a point from each joint of a chain to the next as it passes that next joint. An empty chain gives `joint`.
pub fn along_chain(point: Vec3, joint: JointIndex, chain: &[ChainLink]) -> Vec<Influence> {
    let mut influences = vec![Influence { joint, weight: 1.0 }];
    for (index, pair) in chain.windows(2).enumerate() {
        let next = pair[1];
        let bone = match chain.get(index + 2) {
            Some(after) => after.at - next.at,
            None => next.at - pair[0].at,
        };
        let passed = smooth(0.5 + (point - next.at).dot(bone) / bone.length_squared().max(1e-9));
        let handed = influences[index].weight * passed;
        influences[index].weight -= handed;
        influences.push(Influence { joint: next.joint, weight: handed });
    }
    influences
}
