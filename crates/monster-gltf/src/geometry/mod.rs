//! Every mesh of the scene, joined into one that is skinned throughout: a rigid mesh is bound to its own node.

mod material;
mod primitive;

use std::collections::BTreeMap;

use glam::{Affine3A, Mat4};
use gltf::json::{self, Index};
use monster_rig::Binding;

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
    let (mut skins, mut images, mut pieces) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let (mut triangles, mut vertices) = (0, 0);
    for &(index, mirrored) in &tree.shown {
        let node = &file.root.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        let bindings = &mut import.model.bindings;
        let bound = match node.skin {
            Some(skin) if skins.contains_key(&skin) => skins[&skin],
            Some(skin) => *skins.entry(skin).or_insert(bind_skin(file, tree, skin, bindings)?),
            None => {
                bindings
                    .push(Binding { joint: tree.joint(Index::new(index as u32))?, inverse_bind: Affine3A::IDENTITY });
                Bound { first: bindings.len() - 1, count: 1, skinned: false }
            }
        };
        at_most(bindings.len(), limits::BINDINGS, "joints")?;
        for (number, source) in item(&file.root.meshes, mesh, "meshes")?.primitives.iter().enumerate() {
            let look = material::read(file, source.material, &mut images, import)?;
            let place = format!("meshes[{mesh}].primitives[{number}]");
            let mut piece = primitive::read(file, source, &place, &look, bound, &mut import.warnings)?;
            if mirrored && !bound.skinned {
                piece.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
            }
            (triangles, vertices) = (triangles + piece.indices.len() / 3, vertices + piece.vertices.len());
            at_most(triangles, limits::TRIANGLES, "triangles")?;
            at_most(vertices, limits::TRIANGLES * 3, "vertices")?;
            pieces.push((look.image, piece));
        }
    }
    // Pieces with the same texture become one draw call.
    pieces.sort_by_key(|(image, _)| *image);
    pieces.iter().for_each(|(image, piece)| import.model.mesh.append(&piece.vertices, &piece.indices, *image));
    if triangles == 0 { Err(GltfError::NoMesh) } else { Ok(()) }
}

fn bind_skin(
    file: &File<'_>,
    tree: &NodeTree,
    index: Index<json::Skin>,
    out: &mut Vec<Binding>,
) -> Result<Bound, GltfError> {
    let skin = item(&file.root.skins, index, "skins")?;
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => file.floats::<16>(accessor, 16)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len().min(limits::BINDINGS + 1)],
    };
    at_most(skin.joints.len(), limits::BINDINGS, "joints")?;
    if skin.joints.is_empty() || matrices.len() < skin.joints.len() {
        return Err(invalid(format!("skins[{index}]"), "it needs joints, and an inverse bind matrix for each"));
    }
    let first = out.len();
    for (&node, matrix) in skin.joints.iter().zip(&matrices) {
        out.push(Binding {
            joint: tree.joint(node)?,
            inverse_bind: Affine3A::from_mat4(Mat4::from_cols_array(matrix)),
        });
    }
    Ok(Bound { first, count: skin.joints.len(), skinned: true })
}

fn warn_once(warnings: &mut Vec<String>, warning: &str) {
    if !warnings.iter().any(|known| known == warning) {
        warnings.push(warning.to_owned());
    }
}
