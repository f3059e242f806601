//! A model's coarser levels, made by collapsing edges. The vertices left are some of the artist's, with their weights.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use monster_definition::Lod;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_PERMISSIVE, SIMPLIFY_PRUNE, SIMPLIFY_SPARSE, SIMPLIFY_VERTEX_LOCK,
    SIMPLIFY_VERTEX_PROTECT, SimplifyTarget, VertexData, simplify_with_attributes,
};

use crate::{Mesh, MonsterRig, Vertex};

/// By level: the share of the level before that it aims at, and the most triangles that it aims at.
const AIMS: [(f32, usize); 3] = [(1.0, usize::MAX), (0.5, 5000), (0.4, 1500)];
/// By level: how far the surface may stray for the sake of that aim, as a share of the monster's height.
const STRAY: [f32; 3] = [0.002, 0.012, 0.028];
/// The weights of a vertex's normal, its colour, and the place of its joints.
const WEIGHTS: [f32; 9] = [0.02, 0.02, 0.02, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1];

/// The rig's mesh at `lod` is still the level before, or for the near level the model's own. The surface strays as far
/// as it must to come within `most` triangles.
pub fn reduced(rig: &MonsterRig, lod: Lod, most: usize) -> Mesh {
    let (mesh, MonsterRig { skeleton, bindings, height, .. }) = (&*rig.meshes[lod as usize], rig);
    let (count, (share, cap)) = (mesh.triangle_count(), AIMS[lod as usize]);
    let aim = ((count as f32 * share) as usize).min(cap).min(most) as f32 / count.max(1) as f32;
    // Measured at rest and in heights, since stored positions can be at any scale and in any place.
    let shrink = Affine3A::from_scale(Vec3::splat(1.0 / height));
    let joints: Vec<Affine3A> = bindings.iter().map(|it| shrink * skeleton.joint(it.joint).rest_world).collect();
    let skin: Vec<Affine3A> = joints.iter().zip(bindings).map(|(joint, it)| *joint * it.inverse_bind).collect();
    let tame = |point: Vec3| if point.abs().max_element() < 1e6 && point.is_finite() { point } else { Vec3::ZERO };
    let positions: Vec<[f32; 3]> = mesh.vertices.iter().map(|it| tame(it.skinned(&skin)).into()).collect();
    let traits = |vertex: &Vertex| {
        let pulls = vertex.bindings.iter().zip(vertex.weights);
        let anchor = pulls.map(|(&it, weight)| Vec3::from(joints[usize::from(it)].translation) * weight).sum();
        [vertex.normal, vertex.surface.color.map(f32::sqrt), anchor].map(|it| tame(it).to_array())
    };
    let traits: Vec<[[f32; 3]; 3]> = mesh.vertices.iter().map(traits).collect();
    let collapse = |seams: Option<&[u8]>, target_error: f32, options: u32| {
        mesh.rebuilt(&mut |indices| {
            let mut left = vec![0; indices.len()];
            let (count, _) = simplify_with_attributes(
                &mut left,
                indices,
                &VertexData { positions: positions.as_flattened(), count: positions.len(), stride: 12 },
                &Attributes { data: traits.as_flattened().as_flattened(), stride: 36, weights: &WEIGHTS, count: 9 },
                seams,
                &SimplifyTarget {
                    target_index_count: ((indices.len() / 3) as f32 * aim) as usize * 3,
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
        nearest_triangle(mesh, &positions, at).iter().for_each(|&it| marks[it as usize] |= SIMPLIFY_VERTEX_LOCK);
    }
    let gentle = collapse(Some(&marks), STRAY[lod as usize], 0);
    match gentle.triangle_count() {
        0 => mesh.clone(),
        count if count <= most => gentle,
        _ => collapse(None, 1.0, SIMPLIFY_PRUNE),
    }
}

fn nearest_triangle<'a>(mesh: &'a Mesh, positions: &[[f32; 3]], to: Vec3) -> &'a [u32] {
    let gap = |corners: &[u32]| {
        corners.iter().map(|&it| to.distance_squared(positions[it as usize].into())).fold(f32::MAX, f32::min)
    };
    let gaps = mesh.indices.chunks(3).map(|it| (gap(it), it));
    gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(&[], |it| it.1)
}

/// Marks where two stretches of a texture meet. Collapsing across one would smear what lies between them.
fn seams(mesh: &Mesh, positions: &[[f32; 3]]) -> Vec<u8> {
    let mut seen = BTreeMap::new();
    let is_seam = mesh.vertices.iter().zip(positions).map(|(vertex, position)| {
        seen.entry(position.map(f32::to_bits)).or_insert(vertex.uv).distance(vertex.uv) > 1e-3
    });
    is_seam.map(|is_seam| if is_seam { SIMPLIFY_VERTEX_PROTECT } else { 0 }).collect()
}
