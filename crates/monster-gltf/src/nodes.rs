//! The file's nodes, reordered so that parents come first.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};
use monster_rig::{JointIndex, ModelNode, Transform};

use crate::error::{at_most, invalid, item};
use crate::{GltfError, limits};

pub struct NodeTree {
    pub nodes: Vec<ModelNode>,
    /// By the file's index.
    joints: Vec<JointIndex>,
    /// The file's indices of the nodes in its scene, each with whether its transform at rest is a reflection.
    pub shown: Vec<(usize, bool)>,
}

impl NodeTree {
    pub fn read(root: &json::Root) -> Result<Self, GltfError> {
        at_most(root.nodes.len(), limits::NODES, "nodes")?;
        let mut parents = vec![None; root.nodes.len()];
        for (parent, node) in root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                item(&root.nodes, child, "nodes")?;
                if parents[child.value()].replace(parent).is_some() {
                    return Err(invalid(format!("nodes[{child}]"), "it has two parents"));
                }
            }
        }
        let scene = root.scenes.get(root.scene.map_or(0, |index| index.value()));
        let in_scene = |index: usize| scene.is_none_or(|scene| scene.nodes.iter().any(|it| it.value() == index));
        let tops = (0..parents.len()).rev().filter(|&index| parents[index].is_none());
        let mut waiting: Vec<_> = tops.map(|index| (index, in_scene(index), Affine3A::IDENTITY)).collect();
        let (mut nodes, mut joints, mut shown) = (Vec::new(), vec![None; parents.len()], Vec::new());
        while let Some((index, visible, above)) = waiting.pop() {
            let node = &root.nodes[index];
            let rest = transform(node);
            let world = above * rest.matrix();
            if !world.is_finite() {
                return Err(invalid(format!("nodes[{index}]"), "its transform is not finite"));
            }
            joints[index] = Some(nodes.len());
            let name = node.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node-{index}"));
            nodes.push(ModelNode { name, parent: parents[index].and_then(|parent| joints[parent]), rest });
            shown.extend(visible.then_some((index, world.matrix3.determinant() < 0.0)));
            waiting.extend(node.children.iter().flatten().rev().map(|child| (child.value(), visible, world)));
        }
        // Only a cycle can keep a node from being reached from a top one.
        if let Some(index) = joints.iter().position(Option::is_none) {
            return Err(invalid(format!("nodes[{index}]"), "its parents form a cycle"));
        }
        Ok(Self { nodes, joints: joints.into_iter().flatten().map(JointIndex).collect(), shown })
    }

    pub fn joint(&self, node: Index<json::Node>) -> Result<JointIndex, GltfError> {
        let missing = || invalid(format!("nodes[{node}]"), format!("it is named, but there are {}", self.joints.len()));
        self.joints.get(node.value()).copied().ok_or_else(missing)
    }
}

fn transform(node: &json::Node) -> Transform {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |it| Quat::from_array(it.0)),
            node.translation.unwrap_or_default().into(),
        ),
    };
    Transform { translation, rotation: Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)), scale }
}
