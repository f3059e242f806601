//! Finds the morph targets that a file's clips move, and gives each a node to hold its weight.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec4;
use monster_rig::{JointIndex, ModelNode, Transform};

use crate::animation::{Keys, node_and_path};
use crate::container::File;
use crate::error::item;
use crate::nodes::NodeTree;
use crate::{GltfError, limits};

/// A morph target whose weight leaves its default in some clip.
#[derive(Clone, Copy)]
pub struct MovingTarget {
    /// Its index among its mesh's targets.
    pub index_in_mesh: usize,
    /// Its index among the model's targets.
    pub index_in_model: u16,
    /// The node whose scale along x, less 1, is what a clip adds to `default_weight`.
    pub joint: JointIndex,
    default_weight: f32,
}

#[derive(Default)]
pub struct MovingTargets {
    /// The key is the index in the file of the node that draws them.
    by_node: BTreeMap<usize, Vec<MovingTarget>>,
    /// True if some were left out, as being past the limit.
    pub is_cut_short: bool,
}

/// Returns the weights at which a node draws its mesh's targets when no clip plays. Any that it lacks are 0.
pub fn default_weights<'a>(file: &'a File<'_>, node: usize) -> &'a [f32] {
    let node = &file.root.nodes[node];
    let of_mesh = node.mesh.and_then(|mesh| file.root.meshes.get(mesh)).map(|mesh| &mesh.weights);
    node.weights.as_ref().or(of_mesh).map_or(&[], Vec::as_slice)
}

impl MovingTargets {
    /// Adds a node to the tree for each target that it finds.
    pub fn find(file: &File<'_>, tree: &mut NodeTree) -> Result<Self, GltfError> {
        let default_of = |node: usize, target: usize| *default_weights(file, node).get(target).unwrap_or(&0.0);
        let drawn: BTreeSet<usize> = tree.in_scene.iter().map(|node| node.index).collect();
        let mut moving = BTreeSet::new();
        for (index, animation) in file.root.animations.iter().enumerate() {
            for channel in &animation.channels {
                let Some((node, "weights")) = node_and_path(&channel.target) else { continue };
                if !drawn.contains(&node) {
                    continue;
                }
                let keys = Keys::read(file, animation, channel, index)?;
                let weights = keys.weights(file)?;
                for target in 0..weights.target_count {
                    let mut values = weights.of(target).skip(keys.values_per_key() / 2).step_by(keys.values_per_key());
                    if values.any(|weight| weight != default_of(node, target)) {
                        moving.insert((node, target));
                    }
                }
            }
        }
        let mut found = Self { is_cut_short: moving.len() > limits::MORPH_TARGETS, ..Self::default() };
        for (node, index_in_mesh) in moving.into_iter().take(limits::MORPH_TARGETS) {
            let Some(mesh) = file.root.nodes[node].mesh else { continue };
            let given_name = item(&file.root.meshes, mesh, "meshes")?.extras["targetNames"][index_in_mesh].as_str();
            let name = format!("morph-{}", given_name.map_or(index_in_mesh.to_string(), str::to_owned));
            found.add(node, index_in_mesh, default_of(node, index_in_mesh), JointIndex(tree.nodes.len()));
            tree.nodes.push(ModelNode { name, parent: None, rest: Transform::IDENTITY });
        }
        Ok(found)
    }

    fn add(&mut self, node: usize, index_in_mesh: usize, default_weight: f32, joint: JointIndex) {
        let index_in_model = self.by_node.values().map(Vec::len).sum::<usize>() as u16;
        self.by_node.entry(node).or_default().push(MovingTarget {
            index_in_mesh,
            index_in_model,
            joint,
            default_weight,
        });
    }

    /// Returns the moving targets of the node at this index of the file.
    pub fn of(&self, node: usize) -> &[MovingTarget] {
        self.by_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Returns the node of each target, in the model's order of targets.
    pub fn joints(&self) -> Vec<JointIndex> {
        self.by_node.values().flatten().map(|target| target.joint).collect()
    }
}

impl MovingTarget {
    /// Returns the scale of its node that stands for a weight.
    pub fn scale_for(&self, weight: f32) -> Vec4 {
        Vec4::new(1.0 + weight - self.default_weight, 1.0, 1.0, 0.0)
    }
}
