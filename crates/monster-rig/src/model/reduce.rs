//! Makes a model's coarser levels by collapsing edges. The vertices left are some of the artist's, with their weights.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use monster_definition::Lod;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_SPARSE, SIMPLIFY_VERTEX_LOCK,
    SIMPLIFY_VERTEX_PROTECT, SimplifyTarget, VertexData, simplify_with_attributes,
};

use crate::{Mesh, MonsterRig, Vertex};

/// What the simplifier aims at for one level of detail.
struct LevelTarget {
    /// The share of the previous level's triangles to keep.
    share: f32,
    /// The most triangles to keep.
    cap: usize,
    /// How far the surface may stray to get there, as a share of the monster's height.
    stray: f32,
}

/// The targets of the near, mid and far levels.
const TARGETS: [LevelTarget; 3] = [
    LevelTarget { share: 1.0, cap: usize::MAX, stray: 0.002 },
    LevelTarget { share: 0.5, cap: 5000, stray: 0.012 },
    LevelTarget { share: 0.4, cap: 1500, stray: 0.028 },
];
/// How much the simplifier cares about a vertex's normal, its colour and the place of its joints, three numbers each.
const WEIGHTS: [f32; 9] = [0.02, 0.02, 0.02, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1];

/// Simplifies the rig's mesh at `lod`, which until now is the level before, or for the near level the model's own. The
/// surface strays as far as it must to come within `most` triangles.
pub fn reduced(rig: &MonsterRig, lod: Lod, most: usize) -> Mesh {
    let MonsterRig { skeleton, bindings, height, .. } = rig;
    let mesh = &*rig.meshes.levels[lod as usize];
    let count = mesh.triangle_count();
    let target = &TARGETS[lod as usize];
    let kept_share = ((count as f32 * target.share) as usize).min(target.cap).min(most) as f32 / count.max(1) as f32;
    // Measured at rest and in heights, since stored positions can be at any scale and in any place.
    let shrink = Affine3A::from_scale(Vec3::splat(1.0 / height));
    let joints: Vec<Affine3A> =
        bindings.iter().map(|binding| shrink * skeleton.joint(binding.joint).rest_world).collect();
    let skin: Vec<Affine3A> =
        joints.iter().zip(bindings).map(|(joint, binding)| *joint * binding.inverse_bind).collect();
    let sanitize = |point: Vec3| if point.abs().max_element() < 1e6 && point.is_finite() { point } else { Vec3::ZERO };
    let positions: Vec<[f32; 3]> = mesh.vertices.iter().map(|vertex| sanitize(vertex.skinned(&skin)).into()).collect();
    let attributes = |vertex: &Vertex| {
        let influences = vertex.bindings.iter().zip(vertex.weights);
        let anchor =
            influences.map(|(&binding, weight)| Vec3::from(joints[usize::from(binding)].translation) * weight).sum();
        [vertex.normal, vertex.surface.color.map(f32::sqrt), anchor].map(|vector| sanitize(vector).to_array())
    };
    let attributes: Vec<[[f32; 3]; 3]> = mesh.vertices.iter().map(attributes).collect();
    let collapse = |seams: Option<&[u8]>, target_error: f32, options: u32| {
        mesh.rebuilt(&mut |indices| {
            let mut left = vec![0; indices.len()];
            let (count, _) = simplify_with_attributes(
                &mut left,
                indices,
                &VertexData { positions: positions.as_flattened(), count: positions.len(), stride: 12 },
                &Attributes { data: attributes.as_flattened().as_flattened(), stride: 36, weights: &WEIGHTS, count: 9 },
                seams,
                &SimplifyTarget {
                    target_index_count: ((indices.len() / 3) as f32 * kept_share) as usize * 3,
                    target_error,
                    options: options | SIMPLIFY_ERROR_ABSOLUTE | SIMPLIFY_PERMISSIVE | SIMPLIFY_SPARSE,
                },
            );
            left.truncate(count);
            left
        })
    };
    let mut marks = seams(mesh, &positions);
    for socket in &rig.sockets {
        let at = (shrink * skeleton.joint(socket.joint).rest_world).transform_point3(socket.offset);
        // The tip of a claw is the first thing that a collapse takes, and a socket is often on it.
        for &corner in nearest_triangle(mesh, &positions, at) {
            marks[corner as usize] |= SIMPLIFY_VERTEX_LOCK;
        }
    }
    let gentle = collapse(Some(&marks), target.stray, 0);
    match gentle.triangle_count() {
        0 => mesh.clone(),
        count if count <= most => gentle,
        _ => collapse(None, 1.0, SIMPLIFY_PRUNE),
    }
}

fn nearest_triangle<'a>(mesh: &'a Mesh, positions: &[[f32; 3]], to: Vec3) -> &'a [u32] {
    let gap = |corners: &[u32]| {
        corners.iter().map(|&corner| to.distance_squared(positions[corner as usize].into())).fold(f32::MAX, f32::min)
    };
    let gaps = mesh.indices.chunks(3).map(|triangle| (gap(triangle), triangle));
    gaps.min_by(|(a, _), (b, _)| a.total_cmp(b)).map_or(&[], |(_, triangle)| triangle)
}

/// Marks where two stretches of a texture meet. Collapsing across one would smear what lies between them.
fn seams(mesh: &Mesh, positions: &[[f32; 3]]) -> Vec<u8> {
    let mut seen = BTreeMap::new();
    let is_seam = mesh.vertices.iter().zip(positions).map(|(vertex, position)| {
        seen.entry(position.map(f32::to_bits)).or_insert(vertex.uv).distance(vertex.uv) > 1e-3
    });
    is_seam.map(|is_seam| if is_seam { SIMPLIFY_VERTEX_PROTECT } else { 0 }).collect()
}
