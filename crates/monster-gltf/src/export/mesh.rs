//! Writes a rig's skin, and its mesh as one glTF primitive for each material.

use glam::{Affine3A, Mat4, Vec3, Vec4};
use monster_rig::{JointIndex, MonsterRig, MorphOffset, Morphs, Piece, Vertex};
use serde_json::{Value, json};

use super::materials::Materials;
use super::writer::{Target, Writer};
use super::{Coloring, DEFINITION_KEY, Export};
use crate::schema::FLOAT;

/// A material's own colour is as bright as this share of its vertices. The rest are dimmed to it.
const BRIGHTEST_SHARE: f32 = 0.9;

/// Writes the skin and the mesh, and returns the mesh's node. Returns `None` if there is nothing to draw.
pub fn write(export: &Export<'_>, file: &mut Writer) -> Option<usize> {
    let mesh = export.rig.mesh(export.lod);
    if mesh.indices.is_empty() {
        return None;
    }
    let slot_of_binding = write_skin(export.rig, file);
    let mut materials = Materials::new(export.import);
    let mut primitives = Vec::new();
    let pieces = match export.palette {
        Some(palette) => mesh.pieces_by(|surface| palette.id_of(surface).map(|id| id.as_str())),
        None => mesh.pieces().into_iter().map(|piece| (None, piece)).collect(),
    };
    for (name, piece) in pieces {
        let base_color = match export.coloring {
            Coloring::InVertices => Vec3::ONE,
            Coloring::InMaterials => own_color(&piece),
        };
        let material = materials.write(&piece, name, base_color, file);
        let mut primitive = write_primitive(&piece, base_color, &slot_of_binding, material, file);
        if !export.rig.morphs().targets.is_empty() {
            primitive["targets"] = write_morph_targets(&piece, export.rig.morphs(), file).into();
        }
        primitives.push(primitive);
    }
    file.push("meshes", json!({ "name": export.name, "primitives": primitives }));
    let mut node = json!({ "name": export.name, "mesh": 0, "skin": 0 });
    if let Some(definition) = export.definition {
        node["extras"] = json!({ DEFINITION_KEY: definition });
    }
    Some(file.node(node, None))
}

/// Gives the colour of a piece's brighter parts.
fn own_color(piece: &Piece) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|channel| {
        let mut values: Vec<f32> = piece.colors().map(|color| color[channel]).collect();
        values.sort_by(f32::total_cmp);
        values[(values.len() as f32 * BRIGHTEST_SHARE) as usize].max(1e-4)
    }))
}

/// One entry of the skin's `joints`.
struct Slot {
    node: usize,
    /// This is `None` for a joint that no vertex is bound to.
    inverse_bind: Option<Affine3A>,
}

/// Writes a skin that has every joint, so that each becomes a bone. Returns the slot of each of the rig's bindings.
fn write_skin(rig: &MonsterRig, file: &mut Writer) -> Vec<u16> {
    let skeleton = rig.skeleton();
    let mut slots: Vec<Slot> = (0..skeleton.joints().len()).map(|node| Slot { node, inverse_bind: None }).collect();
    let mut slot_of_binding = Vec::new();
    for binding in rig.bindings() {
        let JointIndex(joint) = binding.joint;
        if *slots[joint].inverse_bind.get_or_insert(binding.inverse_bind) == binding.inverse_bind {
            slot_of_binding.push(joint as u16);
        } else {
            // A skin may name a node only once, so a second binding gets a child that stands in the same place.
            let name = format!("{}-bind-{}", skeleton.joint(binding.joint).name, slots.len());
            let node = file.node(json!({ "name": name }), Some(binding.joint));
            slot_of_binding.push(slots.len() as u16);
            slots.push(Slot { node, inverse_bind: Some(binding.inverse_bind) });
        }
    }
    let mut matrices = Vec::new();
    for slot in &slots {
        let matrix = slot.inverse_bind.unwrap_or_else(|| skeleton.joint(JointIndex(slot.node)).rest_world.inverse());
        let matrix = if matrix.is_finite() { Mat4::from(matrix) } else { Mat4::IDENTITY };
        matrices.extend(matrix.to_cols_array());
    }
    let matrices = file.floats(&matrices, 16, None);
    let nodes: Vec<usize> = slots.iter().map(|slot| slot.node).collect();
    file.push("skins", json!({ "joints": nodes, "inverseBindMatrices": matrices }));
    slot_of_binding
}

/// Returns a vertex's joints and weights as glTF wants them: no joint twice, joint 0 wherever there is no weight, and
/// weights that sum to 1.
fn influences(vertex: &Vertex, slot_of_binding: &[u16]) -> ([u16; 4], [f32; 4]) {
    let mut joints = [0; 4];
    let mut weights = [0.0; 4];
    let mut used = 0;
    for (binding, weight) in vertex.bindings.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0.0) {
        let joint = slot_of_binding[usize::from(binding)];
        let index = joints[..used].iter().position(|&listed| listed == joint).unwrap_or(used);
        joints[index] = joint;
        weights[index] += weight;
        used = used.max(index + 1);
    }
    let total: f32 = weights.iter().sum();
    (joints, weights.map(|weight| weight / total))
}

fn write_primitive(
    piece: &Piece,
    base_color: Vec3,
    slot_of_binding: &[u16],
    material: usize,
    file: &mut Writer,
) -> Value {
    let vertices = || piece.vertices.iter();
    let positions: Vec<f32> = vertices().flat_map(|vertex| vertex.position.to_array()).collect();
    let normals: Vec<f32> = vertices().flat_map(|vertex| vertex.normal.normalize_or(Vec3::Y).to_array()).collect();
    let colors: Vec<f32> =
        piece.colors().flat_map(|color| (Vec4::from(color) / base_color.extend(1.0)).saturate().to_array()).collect();
    let (joints, weights): (Vec<_>, Vec<_>) = vertices().map(|vertex| influences(vertex, slot_of_binding)).unzip();
    let target = Some(Target::Vertices);
    let mut attributes = json!({
        "POSITION": file.floats_with_bounds(&positions, 3, target),
        "NORMAL": file.floats(&normals, 3, target),
        "COLOR_0": file.floats(&colors, 4, target),
        "JOINTS_0": file.joints(&joints),
        "WEIGHTS_0": file.floats(weights.as_flattened(), 4, target),
    });
    let coat = piece.coat;
    if coat.glow_image.is_some() {
        let uvs: Vec<f32> = vertices().flat_map(|vertex| vertex.glow_uv.to_array()).collect();
        attributes["TEXCOORD_1"] = file.floats(&uvs, 2, target).into();
    }
    if piece.image.or(coat.normal_image).or(coat.roughness_image).or(coat.glow_image).is_some() {
        let uvs: Vec<f32> = vertices().flat_map(|vertex| vertex.uv.to_array()).collect();
        attributes["TEXCOORD_0"] = file.floats(&uvs, 2, target).into();
    }
    let indices = file.indices(&piece.indices);
    json!({ "attributes": attributes, "indices": indices, "material": material })
}

/// Writes each morph target's change to the positions and normals of one primitive.
fn write_morph_targets(piece: &Piece, morphs: &Morphs, file: &mut Writer) -> Vec<Value> {
    let write_target = |target: usize| {
        let offsets = piece
            .vertices
            .iter()
            .map(|vertex| morphs.of(vertex).iter().find(|offset| usize::from(offset.target) == target));
        if offsets.clone().all(|offset| offset.is_none()) {
            // An accessor with no buffer view holds zeros.
            let zeros = json!({ "componentType": FLOAT, "count": piece.vertices.len(), "type": "VEC3", "min": Vec3::ZERO, "max": Vec3::ZERO });
            return json!({ "POSITION": file.push("accessors", zeros) });
        }
        let changes = |of: fn(&MorphOffset) -> Vec3| -> Vec<f32> {
            offsets.clone().flat_map(|offset| offset.map_or(Vec3::ZERO, of).to_array()).collect()
        };
        json!({
            "POSITION": file.floats_with_bounds(&changes(|offset| offset.position), 3, Some(Target::Vertices)),
            "NORMAL": file.floats(&changes(|offset| offset.normal), 3, Some(Target::Vertices)),
        })
    };
    (0..morphs.targets.len()).map(write_target).collect()
}
