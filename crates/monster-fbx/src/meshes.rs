//! Writes each FBX mesh as triangles, with its skin and its blend shapes.

use glam::{DMat4, DVec4};
use indexmap::IndexMap;
use monster_gltf::{Target, Writer, limits};
use serde_json::{Value, json};

use crate::materials::Materials;
use crate::{FbxError, at_most, check_size, xyz};

/// A node whose mesh has morph targets, and the blend channel that each of those stands for.
pub struct MorphingNode<'a> {
    pub node: u32,
    pub channels: Vec<&'a ufbx::BlendChannel>,
}

/// What tells one corner of a face from another. Corners that are equal share a vertex. Numbers are kept as their bits.
#[derive(PartialEq, Eq, Hash)]
struct Corner {
    /// The index of its position in the mesh, which weights and blend shapes go by.
    point: usize,
    normal: Option<[u32; 3]>,
    uv: Option<[u32; 2]>,
    color: Option<[u32; 3]>,
}

/// Writes the mesh of every visible node, and returns those that can morph.
pub fn write<'a>(scene: &'a ufbx::Scene, file: &mut Writer) -> Result<Vec<MorphingNode<'a>>, FbxError> {
    let mut materials = Materials::default();
    let mut morphing = Vec::new();
    let mut triangle_count = 0;
    for node in scene.nodes.iter().filter(|node| node.visible) {
        let Some(mesh) = node.mesh.as_deref().filter(|mesh| mesh.num_triangles > 0) else { continue };
        triangle_count += mesh.num_triangles;
        at_most(triangle_count, limits::TRIANGLES, "triangles")?;
        let skin = mesh.skin_deformers.iter().map(|skin| &**skin).find(|skin| !skin.clusters.is_empty());
        let channels = blend_channels(mesh);
        let mut primitives = Vec::new();
        for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
            let material = node.materials.get(part.index as usize);
            let is_textured = material.is_some_and(|material| material.pbr.base_color.texture.is_some());
            let (corners, indices) = triangulate(mesh, part, !is_textured && is_painted(mesh));
            let mut primitive =
                json!({ "attributes": attributes(mesh, skin, &corners, file), "indices": file.indices(&indices) });
            if let Some(material) = material {
                primitive["material"] = materials.index_of(material, file).into();
            }
            let targets = channels.iter().map(|channel| morph_target(channel, &corners, file));
            primitive["targets"] = targets.collect::<Result<Value, _>>()?;
            primitives.push(primitive);
            check_size(file)?;
        }
        let index = node.element.typed_id;
        let weights: Vec<f64> = channels.iter().map(|channel| channel.weight).collect();
        let names: Vec<&str> = channels.iter().map(|channel| &*channel.element.name).collect();
        let entry = json!({ "primitives": primitives, "weights": weights, "extras": { "targetNames": names } });
        file.json["nodes"][index as usize]["mesh"] = file.push("meshes", entry).into();
        if let Some(skin) = skin {
            file.json["nodes"][index as usize]["skin"] = write_skin(skin, node, file)?.into();
        }
        if !channels.is_empty() {
            morphing.push(MorphingNode { node: index, channels });
        }
    }
    Ok(morphing)
}

/// Returns the blend channels that are on, or that some take keys.
fn blend_channels(mesh: &ufbx::Mesh) -> Vec<&ufbx::BlendChannel> {
    let is_keyed = |channel: &ufbx::BlendChannel| {
        channel.element.connections_dst.iter().any(|connection| connection.src.type_ == ufbx::ElementType::AnimValue)
    };
    let channels = mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels);
    channels.filter(|channel| channel.weight != 0.0 || is_keyed(channel)).take(limits::MORPH_TARGETS).collect()
}

/// Many meshes carry a layer of vertex colours that nobody has painted, and that their materials do not use.
fn is_painted(mesh: &ufbx::Mesh) -> bool {
    let mut colors = mesh.vertex_color.values.iter().map(|color| [color.x, color.y, color.z]);
    colors.next().is_some_and(|first| colors.any(|color| color != first))
}

/// Returns the distinct corners of one material's faces, and three indices into those for each triangle.
fn triangulate(mesh: &ufbx::Mesh, part: &ufbx::MeshPart, has_colors: bool) -> (Vec<Corner>, Vec<u32>) {
    let mut corners = IndexMap::new();
    let mut indices = Vec::new();
    let mut triangles = Vec::new();
    for &face in &part.face_indices {
        ufbx::triangulate_face_vec(&mut triangles, mesh, mesh.faces[face as usize]);
        for index in triangles.iter().map(|&index| index as usize) {
            // FBX counts its textures' rows from the bottom.
            let uv = mesh.vertex_uv.exists.then(|| mesh.vertex_uv[index]).map(|uv| [uv.x as f32, 1.0 - uv.y as f32]);
            let color = has_colors.then(|| mesh.vertex_color[index]).map(|color| [color.x, color.y, color.z]);
            let corner = Corner {
                point: mesh.vertex_indices[index] as usize,
                normal: mesh.vertex_normal.exists.then(|| xyz(mesh.vertex_normal[index]).map(f32::to_bits)),
                uv: uv.map(|uv| uv.map(f32::to_bits)),
                // It holds them in sRGB, whose curve this power stands in for.
                color: color.map(|color| color.map(|channel| (channel.max(0.0).powf(2.2) as f32).to_bits())),
            };
            let (vertex, _) = corners.insert_full(corner, ());
            indices.push(vertex as u32);
        }
    }
    (corners.into_keys().collect(), indices)
}

fn attributes(mesh: &ufbx::Mesh, skin: Option<&ufbx::SkinDeformer>, corners: &[Corner], file: &mut Writer) -> Value {
    let target = Some(Target::Vertices);
    let positions: Vec<f32> = corners.iter().flat_map(|corner| xyz(mesh.vertices[corner.point])).collect();
    let mut attributes = json!({ "POSITION": file.floats_with_bounds(&positions, 3, target) });
    let normals = corners.iter().filter_map(|corner| corner.normal).flatten().map(f32::from_bits).collect();
    let uvs = corners.iter().filter_map(|corner| corner.uv).flatten().map(f32::from_bits).collect();
    let colors: Vec<f32> = corners.iter().filter_map(|corner| corner.color).flatten().map(f32::from_bits).collect();
    for (name, values, width) in [("NORMAL", normals, 3), ("TEXCOORD_0", uvs, 2), ("COLOR_0", colors, 3)] {
        if !values.is_empty() {
            attributes[name] = file.floats(&values, width, target).into();
        }
    }
    if let Some(skin) = skin {
        let (joints, weights): (Vec<_>, Vec<_>) = corners.iter().map(|corner| influences(skin, corner.point)).unzip();
        attributes["JOINTS_0"] = file.joints(&joints).into();
        attributes["WEIGHTS_0"] = file.floats(weights.as_flattened(), 4, target).into();
    }
    attributes
}

/// Returns a point's four strongest joints, and their weights. A point that no bone pulls follows its mesh's own node,
/// which [`write_skin`] puts after the bones.
fn influences(skin: &ufbx::SkinDeformer, point: usize) -> ([u16; 4], [f32; 4]) {
    let mut joints = [skin.clusters.len() as u16, 0, 0, 0];
    let mut weights = [1.0, 0.0, 0.0, 0.0];
    if let Some(vertex) = skin.vertices.get(point) {
        // They are sorted already, the strongest first.
        let pulls = &skin.weights.as_ref()[vertex.weight_begin as usize..][..vertex.num_weights as usize];
        for (slot, pull) in pulls.iter().take(4).enumerate() {
            joints[slot] = pull.cluster_index as u16;
            weights[slot] = pull.weight as f32;
        }
    }
    (joints, weights)
}

fn write_skin(skin: &ufbx::SkinDeformer, node: &ufbx::Node, file: &mut Writer) -> Result<usize, FbxError> {
    at_most(skin.clusters.len(), limits::BINDINGS, "joints")?;
    let mut joints = Vec::new();
    let mut matrices = Vec::new();
    let bones =
        skin.clusters.iter().map(|cluster| (cluster.bone_node.as_deref().unwrap_or(node), cluster.geometry_to_bone));
    for (bone, matrix) in bones.chain([(node, node.geometry_to_node)]) {
        joints.push(bone.element.typed_id);
        let inverse_bind = DMat4::from_cols(
            DVec4::new(matrix.m00, matrix.m10, matrix.m20, 0.0),
            DVec4::new(matrix.m01, matrix.m11, matrix.m21, 0.0),
            DVec4::new(matrix.m02, matrix.m12, matrix.m22, 0.0),
            DVec4::new(matrix.m03, matrix.m13, matrix.m23, 1.0),
        );
        matrices.extend(inverse_bind.as_mat4().to_cols_array());
    }
    let matrices = file.floats(&matrices, 16, None);
    Ok(file.push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices })))
}

/// Writes a channel's shape at full weight. The shapes on the way to it are passed over.
fn morph_target(channel: &ufbx::BlendChannel, corners: &[Corner], file: &mut Writer) -> Result<Value, FbxError> {
    let offset_of = |corner: &Corner| match &channel.target_shape {
        Some(shape) => xyz(ufbx::get_blend_shape_vertex_offset(shape, corner.point)),
        None => [0.0; 3],
    };
    let offsets: Vec<f32> = corners.iter().flat_map(offset_of).collect();
    let positions = file.floats_with_bounds(&offsets, 3, Some(Target::Vertices));
    check_size(file)?;
    Ok(json!({ "POSITION": positions }))
}
