//! Joins every mesh of a glTF scene into one that is skinned throughout. A rigid mesh is bound to its own node.

mod attributes;
mod images;
mod instances;
mod material;
mod primitive;

use std::collections::BTreeMap;

use attributes::Attributes;
use glam::{Affine3A, Mat4};
use material::{Material, Materials};
use monster_rig::{Binding, JointIndex, Model, ModelPart};
use primitive::{Piece, PrimitiveReader};

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::morphs::{MovingTargets, default_weights};
use crate::nodes::{NodeTree, SceneNode};
use crate::{GltfError, Import, limits};

/// The run of the model's bindings that one mesh uses.
#[derive(Clone, Copy)]
struct BindingRun {
    first: usize,
    count: usize,
    /// True if the run is a skin's joints, and false if it is the one binding of a rigid mesh.
    is_skin: bool,
    /// True if the mesh is rigid, and is reflected at rest.
    is_mirrored: bool,
}

/// A primitive that has been read, and is waiting to join the model's mesh.
struct Part {
    piece: Piece,
    material: Material,
    /// The node that draws it.
    joint: JointIndex,
}

/// Sets the model's mesh, parts and bindings, and the import's images.
pub fn read(file: &File<'_>, tree: &NodeTree, morphs: &MovingTargets, import: &mut Import) -> Result<(), GltfError> {
    let mut runs_by_skin = BTreeMap::new();
    let mut materials = Materials::default();
    let mut parts = Vec::new();
    let mut triangle_count = 0;
    let mut vertex_count = 0;
    let mut morph_room = limits::MORPH_OFFSETS;
    for &SceneNode { index, is_mirrored } in &tree.in_scene {
        let node = &file.root.nodes[index];
        let joint = tree.joint(index)?;
        let Some(mesh_index) = node.mesh else { continue };
        let mesh = item(&file.root.meshes, mesh_index, "meshes")?;
        let bindings = &mut import.model.bindings;
        let runs = match node.skin {
            Some(skin) if runs_by_skin.contains_key(&skin) => vec![runs_by_skin[&skin]],
            Some(skin) => vec![*runs_by_skin.entry(skin).or_insert(bind_skin(file, tree, skin, bindings)?)],
            None => {
                let placements = instances::placements(file, index)?;
                placements.into_iter().map(|placement| bind_rigidly(joint, placement, is_mirrored, bindings)).collect()
            }
        };
        at_most(bindings.len(), limits::BINDINGS, "joints")?;
        let copies = runs.iter().flat_map(|&run| mesh.primitives.iter().enumerate().map(move |entry| (run, entry)));
        for (run, (primitive_index, primitive)) in copies {
            at_most(parts.len() + 1, limits::PRIMITIVES, "primitives")?;
            let material = materials.get(file, primitive.material, import)?;
            let place = format!("meshes[{mesh_index}].primitives[{primitive_index}]");
            let attributes = Attributes::new(file, primitive, place)?;
            let reader = PrimitiveReader {
                attributes,
                default_weights: default_weights(file, index),
                moving_targets: morphs.of(index),
            };
            let mut piece = reader.read(&material, run, &mut morph_room, import)?;
            // A reflection turns triangles inside out, so their corners are put in the opposite order.
            if run.is_mirrored {
                piece.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
            }
            triangle_count += piece.indices.len() / 3;
            vertex_count += piece.vertices.len();
            at_most(triangle_count, limits::TRIANGLES, "triangles")?;
            at_most(vertex_count, limits::TRIANGLES * 3, "vertices")?;
            parts.push(Part { piece, material, joint });
        }
    }
    join_parts(parts, &mut import.model);
    if morphs.is_cut_short {
        let most = limits::MORPH_TARGETS;
        import.warn(&format!("Its clips move over {most} morph targets (shape keys), and only that many are played."));
    }
    Ok(())
}

fn join_parts(mut parts: Vec<Part>, model: &mut Model) {
    parts.retain(|part| !part.piece.indices.is_empty());
    // In this order, parts with the same coat and texture become one draw call.
    parts.sort_by_key(|part| (part.piece.coat, part.material.image));
    for Part { piece, material, joint: JointIndex(node) } in parts {
        let start = model.mesh.vertices.len() as u32;
        model.mesh.append_coated(&piece.vertices, &piece.indices, material.image, piece.coat);
        model.parts.push(ModelPart { node, vertices: start..model.mesh.vertices.len() as u32 });
    }
}

/// Adds the one binding of a rigid mesh, which stands at `placement` on its node.
fn bind_rigidly(
    joint: JointIndex,
    placement: Affine3A,
    is_node_mirrored: bool,
    bindings: &mut Vec<Binding>,
) -> BindingRun {
    bindings.push(Binding { joint, inverse_bind: placement });
    let is_mirrored = is_node_mirrored != (placement.matrix3.determinant() < 0.0);
    BindingRun { first: bindings.len() - 1, count: 1, is_skin: false, is_mirrored }
}

/// Adds a binding for each joint of the skin at `index`.
fn bind_skin(
    file: &File<'_>,
    tree: &NodeTree,
    index: usize,
    bindings: &mut Vec<Binding>,
) -> Result<BindingRun, GltfError> {
    let skin = item(&file.root.skins, index, "skins")?;
    at_most(skin.joints.len(), limits::BINDINGS, "joints")?;
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => file.floats::<16>(accessor, 16)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if skin.joints.is_empty() || matrices.len() < skin.joints.len() {
        return Err(invalid(format!("skins[{index}]"), "it needs joints, and an inverse bind matrix for each"));
    }
    let first = bindings.len();
    for (&node, matrix) in skin.joints.iter().zip(&matrices) {
        let inverse_bind = Affine3A::from_mat4(Mat4::from_cols_array(matrix));
        bindings.push(Binding { joint: tree.joint(node)?, inverse_bind });
    }
    Ok(BindingRun { first, count: skin.joints.len(), is_skin: true, is_mirrored: false })
}
