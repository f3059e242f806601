//! Reads a glTF file's nodes, checks that they form a tree, and reorders them so that parents come first.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use monster_rig::{JointIndex, ModelNode, Transform};

use crate::error::{at_most, invalid, item};
use crate::schema::{Node, Root};
use crate::{GltfError, limits};

pub struct NodeTree {
    /// Every node, parents first.
    pub nodes: Vec<ModelNode>,
    /// For each node of the file, in the file's order, its index in `nodes`.
    pub joints: Vec<JointIndex>,
    /// The nodes that the file's scene draws, parents first.
    pub in_scene: Vec<SceneNode>,
}

pub struct SceneNode {
    /// Its index in the file.
    pub index: usize,
    /// True if its transform at rest is a reflection.
    pub is_mirrored: bool,
}

/// A node that is waiting to be added to the tree, with what it inherits.
struct Pending {
    index: usize,
    is_parent_in_scene: bool,
    is_parent_hidden: bool,
    parent_world: Affine3A,
}

impl NodeTree {
    pub fn read(root: &Root) -> Result<Self, GltfError> {
        at_most(root.nodes.len(), limits::NODES, "nodes")?;
        let parents = parents(root)?;
        let is_listed = listed_in_scene(root)?;
        let mut nodes = Vec::new();
        let mut joints = vec![None; parents.len()];
        let mut in_scene = Vec::new();
        // Nodes are pushed in reverse, so that they come off the stack in the file's order.
        let top_nodes = (0..parents.len()).rev().filter(|&index| parents[index].is_none());
        let mut stack: Vec<Pending> = top_nodes
            .map(|index| Pending {
                index,
                is_parent_in_scene: false,
                is_parent_hidden: false,
                parent_world: Affine3A::IDENTITY,
            })
            .collect();
        while let Some(Pending { index, is_parent_in_scene, is_parent_hidden, parent_world }) = stack.pop() {
            let node = &root.nodes[index];
            let rest = transform(node);
            let world = parent_world * rest.matrix();
            if !world.to_cols_array().iter().all(|number| number.abs() < 1e12) {
                return Err(invalid(format!("nodes[{index}]"), "its transform is not finite, or is absurdly large"));
            }
            joints[index] = Some(nodes.len());
            let name = node.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node-{index}"));
            nodes.push(ModelNode { name, parent: parents[index].and_then(|parent| joints[parent]), rest });
            let is_in_scene = is_parent_in_scene || is_listed[index];
            let is_hidden = is_parent_hidden || node.extensions.visibility.visible == Some(false);
            if is_in_scene && !is_hidden {
                in_scene.push(SceneNode { index, is_mirrored: world.matrix3.determinant() < 0.0 });
            }
            for &child in node.children.iter().rev() {
                stack.push(Pending {
                    index: child,
                    is_parent_in_scene: is_in_scene,
                    is_parent_hidden: is_hidden,
                    parent_world: world,
                });
            }
        }
        // Only a cycle can keep a node from being reached from a top one.
        if let Some(index) = joints.iter().position(Option::is_none) {
            return Err(invalid(format!("nodes[{index}]"), "its parents form a cycle"));
        }
        Ok(Self { nodes, joints: joints.into_iter().flatten().map(JointIndex).collect(), in_scene })
    }

    /// Turns the file's index of a node into its index in `nodes`.
    pub fn joint(&self, node: usize) -> Result<JointIndex, GltfError> {
        item(&self.joints, node, "nodes").copied()
    }
}

/// Returns each node's parent. Both are given by their indices in the file.
fn parents(root: &Root) -> Result<Vec<Option<usize>>, GltfError> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for &child in &node.children {
            item(&root.nodes, child, "nodes")?;
            if parents[child].replace(parent).is_some() {
                return Err(invalid(format!("nodes[{child}]"), "it has two parents, or its parents form a cycle"));
            }
        }
    }
    Ok(parents)
}

/// Returns, for each node, whether the default scene lists it. A file with no scenes shows every node.
fn listed_in_scene(root: &Root) -> Result<Vec<bool>, GltfError> {
    if root.scenes.is_empty() {
        return Ok(vec![true; root.nodes.len()]);
    }
    let mut is_listed = vec![false; root.nodes.len()];
    for &node in &item(&root.scenes, root.scene, "scenes")?.nodes {
        item(&root.nodes, node, "nodes")?;
        is_listed[node] = true;
    }
    Ok(is_listed)
}

fn transform(node: &Node) -> Transform {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, Quat::from_array),
            node.translation.into(),
        ),
    };
    Transform { translation, rotation: Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)), scale }
}
