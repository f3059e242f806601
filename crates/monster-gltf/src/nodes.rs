//! The file's nodes, reordered so that parents come first.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use monster_rig::{JointIndex, ModelNode, Transform};

use crate::error::{at_most, invalid, item};
use crate::schema::{Node, Root};
use crate::{GltfError, limits};

pub struct NodeTree {
    pub nodes: Vec<ModelNode>,
    /// By the file's index.
    pub joints: Vec<JointIndex>,
    /// The file's indices of the nodes in its scene, each with whether its transform at rest is a reflection.
    pub shown: Vec<(usize, bool)>,
}

impl NodeTree {
    pub fn read(root: &Root) -> Result<Self, GltfError> {
        at_most(root.nodes.len(), limits::NODES, "nodes")?;
        let mut parents = vec![None; root.nodes.len()];
        for (parent, node) in root.nodes.iter().enumerate() {
            for &child in &node.children {
                item(&root.nodes, child, "nodes")?;
                if parents[child].replace(parent).is_some() {
                    return Err(invalid(format!("nodes[{child}]"), "it has two parents, or its parents form a cycle"));
                }
            }
        }
        let mut in_scene = vec![root.scenes.is_empty(); parents.len()];
        if !root.scenes.is_empty() {
            for &node in &item(&root.scenes, root.scene, "scenes")?.nodes {
                item(&root.nodes, node, "nodes")?;
                in_scene[node] = true;
            }
        }
        let tops = (0..parents.len()).rev().filter(|&index| parents[index].is_none());
        let mut waiting: Vec<_> = tops.map(|index| (index, false, Affine3A::IDENTITY)).collect();
        let (mut nodes, mut joints, mut shown) = (Vec::new(), vec![None; parents.len()], Vec::new());
        while let Some((index, visible, above)) = waiting.pop() {
            let (node, visible) = (&root.nodes[index], visible || in_scene[index]);
            let rest = transform(node);
            let world = above * rest.matrix();
            if !world.to_cols_array().iter().all(|it| it.abs() < 1e12) {
                return Err(invalid(format!("nodes[{index}]"), "its transform is not finite, or is absurdly large"));
            }
            joints[index] = Some(nodes.len());
            let name = node.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node-{index}"));
            nodes.push(ModelNode { name, parent: parents[index].and_then(|parent| joints[parent]), rest });
            shown.extend(visible.then_some((index, world.matrix3.determinant() < 0.0)));
            waiting.extend(node.children.iter().rev().map(|&child| (child, visible, world)));
        }
        // Only a cycle can keep a node from being reached from a top one.
        if let Some(index) = joints.iter().position(Option::is_none) {
            return Err(invalid(format!("nodes[{index}]"), "its parents form a cycle"));
        }
        Ok(Self { nodes, joints: joints.into_iter().flatten().map(JointIndex).collect(), shown })
    }

    pub fn joint(&self, node: usize) -> Result<JointIndex, GltfError> {
        item(&self.joints, node, "nodes").copied()
    }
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
