//! Every mesh of the scene, joined into one that is skinned throughout: a rigid mesh is bound to its own node.

mod material;
mod primitive;

use std::collections::BTreeMap;

use glam::{Affine3A, Mat4};
use material::Looks;
use monster_rig::{Binding, ModelPart};
use primitive::Source;

use crate::container::File;
use crate::error::{at_most, invalid, item};
use crate::nodes::NodeTree;
use crate::{GltfError, Import, limits};

/// A run of the model's bindings.
#[derive(Clone, Copy)]
struct Bound {
    first: usize,
    count: usize,
    skinned: bool,
}

pub fn read(file: &File<'_>, tree: &NodeTree, import: &mut Import) -> Result<(), GltfError> {
    let (mut skins, mut looks, mut pieces) = (BTreeMap::new(), Looks::default(), BTreeMap::new());
    let (mut triangles, mut vertices, mut morphing) = (0, 0, Vec::new());
    for &(index, mirrored) in &tree.shown {
        let (node, joint) = (&file.root.nodes[index], tree.joint(index)?);
        let Some(mesh_index) = node.mesh else { continue };
        let (mesh, bindings) = (item(&file.root.meshes, mesh_index, "meshes")?, &mut import.model.bindings);
        let bound = match node.skin {
            Some(skin) if skins.contains_key(&skin) => skins[&skin],
            Some(skin) => *skins.entry(skin).or_insert(bind_skin(file, tree, skin, bindings)?),
            None => {
                bindings.push(Binding { joint, inverse_bind: Affine3A::IDENTITY });
                Bound { first: bindings.len() - 1, count: 1, skinned: false }
            }
        };
        at_most(bindings.len(), limits::BINDINGS, "joints")?;
        if mesh.primitives.iter().any(|it| !it.targets.is_empty()) {
            morphing.push(tree.nodes[joint.0].name.as_str());
        }
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            at_most(pieces.len() + 1, limits::PRIMITIVES, "primitives")?;
            let look = looks.read(file, primitive.material, import)?;
            let place = format!("meshes[{mesh_index}].primitives[{number}]");
            let morph_weights = node.weights.as_ref().unwrap_or(&mesh.weights);
            let mut piece = Source { file, primitive, place, morph_weights }.read(&look, bound, import)?;
            if mirrored && !bound.skinned {
                piece.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
            }
            (triangles, vertices) = (triangles + piece.indices.len() / 3, vertices + piece.vertices.len());
            at_most(triangles, limits::TRIANGLES, "triangles")?;
            at_most(vertices, limits::TRIANGLES * 3, "vertices")?;
            // In this order, pieces with the same coat and texture become one draw call.
            pieces.insert((look.coat, look.image, pieces.len()), (joint.0, piece));
        }
    }
    for ((coat, image, _), (node, piece)) in pieces.into_iter().filter(|(_, (_, piece))| !piece.indices.is_empty()) {
        let (mesh, first) = (&mut import.model.mesh, piece.vertices.len() as u32);
        mesh.append_coated(&piece.vertices, &piece.indices, image, coat);
        let end = mesh.vertices.len() as u32;
        import.model.parts.push(ModelPart { node, vertices: end - first..end });
    }
    if let [first, others @ ..] = &morphing[..] {
        import.warn(&format!(
            "Morph targets (shape keys) are not supported, so {first:?}{} keeps its default shape in every clip. \
             To see that motion, animate it with bones.",
            if others.is_empty() { String::new() } else { format!(", like {} more,", others.len()) }
        ));
    }
    looks.finish(file, import)
}

fn bind_skin(file: &File<'_>, tree: &NodeTree, index: usize, out: &mut Vec<Binding>) -> Result<Bound, GltfError> {
    let skin = item(&file.root.skins, index, "skins")?;
    at_most(skin.joints.len(), limits::BINDINGS, "joints")?;
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => file.floats::<16>(accessor, 16)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if skin.joints.is_empty() || matrices.len() < skin.joints.len() {
        return Err(invalid(format!("skins[{index}]"), "it needs joints, and an inverse bind matrix for each"));
    }
    let first = out.len();
    for (&node, matrix) in skin.joints.iter().zip(&matrices) {
        let inverse_bind = Affine3A::from_mat4(Mat4::from_cols_array(matrix));
        out.push(Binding { joint: tree.joint(node)?, inverse_bind });
    }
    Ok(Bound { first, count: skin.joints.len(), skinned: true })
}
