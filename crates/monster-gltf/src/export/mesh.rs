//! The skin, and the mesh as one primitive for each material.

use std::collections::BTreeMap;

use bytemuck::cast_slice;
use glam::{Affine3A, Mat4, Vec3};
use monster_rig::{JointIndex, Mesh, MonsterRig, Section, Vertex};
use serde_json::{Value, json};

use super::Export;
use super::materials::{Finish, Materials};
use super::writer::{Target, Writer};
use crate::schema::{UNSIGNED_INT, UNSIGNED_SHORT};

/// Returns the mesh's node, if there is anything to draw.
pub fn write(export: &Export<'_>, file: &mut Writer) -> Option<usize> {
    let mesh = Some(export.rig.mesh(export.lod)).filter(|mesh| !mesh.indices.is_empty())?;
    let (slots, mut materials, mut primitives) = (skin(export.rig, file), Materials::new(export.import), Vec::new());
    for section in &mesh.sections {
        let mut groups: BTreeMap<Finish, Vec<u32>> = BTreeMap::new();
        for triangle in mesh.indices_of(section).chunks_exact(3) {
            groups.entry(Finish::of(&mesh.vertices[triangle[0] as usize].surface)).or_default().extend(triangle);
        }
        for indices in groups.into_values() {
            let piece = only(mesh, &indices);
            let material = materials.write(section, &piece.vertices, file);
            primitives.push(primitive(&piece, section, &slots, material, file));
        }
    }
    file.push("meshes", json!({ "name": export.name, "primitives": primitives }));
    Some(file.node(json!({ "name": export.name, "mesh": 0, "skin": 0 }), None))
}

/// Every joint is in the skin, so that each becomes a bone. Returns each binding's place in it.
fn skin(rig: &MonsterRig, file: &mut Writer) -> Vec<u16> {
    let joints = rig.skeleton().joints().iter().enumerate();
    let mut slots: Vec<(usize, Option<Affine3A>)> = joints.clone().map(|(node, _)| (node, None)).collect();
    let mut places = Vec::new();
    for binding in rig.bindings() {
        let JointIndex(joint) = binding.joint;
        if *slots[joint].1.get_or_insert(binding.inverse_bind) == binding.inverse_bind {
            places.push(joint as u16);
        } else {
            // A skin may name a node only once, so a second binding gets a child that stands in the same place.
            let name = format!("{}-bind-{}", rig.skeleton().joint(binding.joint).name, slots.len());
            places.push(slots.len() as u16);
            slots.push((file.node(json!({ "name": name }), Some(binding.joint)), Some(binding.inverse_bind)));
        }
    }
    let matrices = slots.iter().flat_map(|&(node, matrix)| {
        let at_rest = || rig.skeleton().joint(JointIndex(node)).rest_world.inverse();
        Mat4::from(Some(matrix.unwrap_or_else(at_rest)).filter(|it| it.is_finite()).unwrap_or_default()).to_cols_array()
    });
    let matrices = file.floats(&matrices.collect::<Vec<_>>(), 16, None);
    let nodes: Vec<usize> = slots.iter().map(|(node, _)| *node).collect();
    file.push("skins", json!({ "joints": nodes, "inverseBindMatrices": matrices}));
    places
}

/// No joint twice, joint 0 wherever there is no weight, and weights that sum to 1.
fn influences(vertex: &Vertex, slots: &[u16]) -> ([u16; 4], [f32; 4]) {
    let (mut joints, mut weights, mut used) = ([0; 4], [0.0; 4], 0);
    for (binding, weight) in vertex.bindings.into_iter().zip(vertex.weights).filter(|it| it.1 > 0.0) {
        let joint = slots[usize::from(binding)];
        let place = joints[..used].iter().position(|&it| it == joint).unwrap_or(used);
        (joints[place], weights[place], used) = (joint, weights[place] + weight, used.max(place + 1));
    }
    let total: f32 = weights.iter().sum();
    (joints, weights.map(|weight| weight / total))
}

fn primitive(mesh: &Mesh, section: &Section, slots: &[u16], material: usize, file: &mut Writer) -> Value {
    let column = |width: usize, value: &dyn Fn(&Vertex) -> [f32; 4]| -> Vec<f32> {
        mesh.vertices.iter().flat_map(|vertex| value(vertex).into_iter().take(width)).collect()
    };
    let wide = |value: Vec3| value.extend(0.0).to_array();
    // Creases are darkened in the colour, as there is no other place for that.
    let colors = column(4, &|it| {
        let opacity = if section.coat.alpha == monster_rig::Alpha::Blend { 1.0 - it.surface.translucency } else { 1.0 };
        (it.surface.color * (0.4 + 0.6 * it.openness)).saturate().extend(opacity).into()
    });
    let joints: Vec<[u16; 4]> = mesh.vertices.iter().map(|it| influences(it, slots).0).collect();
    let target = Some(Target::Vertices);
    let mut attributes = json!({
        "POSITION": file.bounded(&column(3, &|it| wide(it.position)), 3, target),
        "NORMAL": file.floats(&column(3, &|it| wide(it.normal.normalize_or(Vec3::Y))), 3, target),
        "COLOR_0": file.floats(&colors, 4, target),
        "JOINTS_0": file.accessor(cast_slice(&joints), UNSIGNED_SHORT, [joints.len(), 4], target),
        "WEIGHTS_0": file.floats(&column(4, &|it| influences(it, slots).1), 4, target),
    });
    if section.image.is_some() {
        attributes["TEXCOORD_0"] = file.floats(&column(2, &|it| wide(it.uv.extend(0.0))), 2, target).into();
    }
    let shape = [mesh.indices.len(), 1];
    let indices = file.accessor(cast_slice(&mesh.indices), UNSIGNED_INT, shape, Some(Target::Indices));
    json!({ "attributes": attributes, "indices": indices, "material": material })
}

/// These triangles of a mesh, with only the vertices that they use.
fn only(mesh: &Mesh, indices: &[u32]) -> Mesh {
    let mut wanted = Some(indices.to_vec());
    mesh.rebuilt(&mut |_| wanted.take().unwrap_or_default())
}
