//! Defines [`Model`], an artist's mesh, nodes and clips as an importer hands them to the rig.

mod cut;
mod fit;
mod reduce;
mod retarget;
mod travel;

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
pub(crate) use reduce::reduced;
use serde::{Deserialize, Serialize};
pub(crate) use travel::travel;

use crate::morph::weight_matrix;
use crate::{Binding, Clip, Image, Mesh, Morphs, Skeleton, Transform, Vertex};

/// A node of a model's tree. Each becomes a joint of the rig.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModelNode {
    /// The name, which need not be unique. [`Model::label`] tells nodes of one name apart.
    pub name: String,
    /// The index of the parent node, which comes earlier in the list.
    pub parent: Option<usize>,
    /// The transform relative to the parent, when no clip moves the node.
    pub rest: Transform,
}

/// The vertices that one node draws.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelPart {
    /// An index into the model's `nodes`.
    pub node: usize,
    /// A range of the vertices of the model's mesh.
    pub vertices: Range<u32>,
}

/// An imported model, in its own units. The joint indices of `bindings` and `clips` are indices into `nodes`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    /// The nodes of its tree, parents first.
    pub nodes: Vec<ModelNode>,
    /// The bindings that each vertex's own `bindings` index.
    pub bindings: Vec<Binding>,
    /// All that its nodes draw, joined into one. The rig makes the coarser levels from it.
    pub mesh: Mesh,
    /// The textures that the mesh's sections index. With none, it is drawn in its vertex colours.
    pub images: Arc<[Image]>,
    /// Its animations, which motions name.
    pub clips: Vec<Clip>,
    /// Which node draws which vertices, so that `body.model.hidden` can leave them out.
    pub parts: Vec<ModelPart>,
    /// The morph targets that its clips move.
    pub morphs: Morphs,
    /// Other skeletons, whose clips it can play once `body.model.borrow` pairs their joints with its own.
    pub lenders: Vec<Lender>,
}

/// A file of clips that were made for another skeleton.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lender {
    /// The file, as `asset.clips` names it.
    pub file: String,
    /// Its nodes and clips, and its mesh if it has one.
    pub model: Model,
}

impl Model {
    /// The lowest and highest corner of the skinned vertices at rest. Stored positions can be at another scale.
    pub fn rest_bounds(&self) -> (Vec3, Vec3) {
        let points = self.points(&self.worlds(None));
        points
            .into_iter()
            .fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
    }

    /// Each node's transform in the model's space: at rest, or as a clip keys it at a millisecond.
    pub fn worlds(&self, playing: Option<(&Clip, f32)>) -> Vec<Affine3A> {
        let mut locals: Vec<Transform> = self.nodes.iter().map(|node| node.rest).collect();
        if let Some((clip, time_ms)) = playing {
            clip.apply(time_ms, &mut locals);
        }
        let mut worlds: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for (node, local) in self.nodes.iter().zip(locals) {
            worlds.push(node.parent.map_or(Affine3A::IDENTITY, |parent| worlds[parent]) * local.matrix());
        }
        worlds
    }

    /// The skinned vertices, for nodes that stand at `worlds`.
    pub fn points(&self, worlds: &[Affine3A]) -> Vec<Vec3> {
        self.points_of(&self.mesh.vertices, worlds)
    }

    /// Some of its vertices, morphed and skinned for nodes that stand at `worlds`.
    pub fn points_of<'a>(&self, vertices: impl IntoIterator<Item = &'a Vertex>, worlds: &[Affine3A]) -> Vec<Vec3> {
        let bound = self.bindings.iter().map(|binding| worlds[binding.joint.0] * binding.inverse_bind);
        let weights = self.morphs.targets.iter().map(|target| weight_matrix(worlds[target.0].x_axis.x));
        let skin: Vec<Affine3A> = bound.chain(weights).collect();
        vertices.into_iter().map(|vertex| self.morphs.point(vertex, &skin)).collect()
    }

    /// Says, for each node, whether moving it would move something that is drawn.
    pub fn moves_the_mesh(&self) -> Vec<bool> {
        let mut moves = vec![false; self.nodes.len()];
        for joint in self.bindings.iter().map(|binding| binding.joint).chain(self.morphs.targets.iter().copied()) {
            moves[joint.0] = true;
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                moves[parent] |= moves[index];
            }
        }
        moves
    }

    /// The node itself, its parent, and so on up.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// What `body.model` calls a node: its name, with a number after it if an earlier node has the same.
    pub fn label(&self, node: usize) -> String {
        let name = &self.nodes[node].name;
        if self.nodes[..node].iter().any(|earlier| earlier.name == *name) { self.numbered(node) } else { name.clone() }
    }

    /// The node with this [`label`](Self::label).
    pub fn find(&self, label: &str) -> Option<usize> {
        if let Some(node) = self.nodes.iter().position(|node| node.name == label) {
            return Some(node);
        }
        let (_, number) = label.rsplit_once('.')?;
        let node = number.parse::<usize>().ok()?.checked_sub(Skeleton::FIRST_NODE)?;
        if node < self.nodes.len() && self.numbered(node) == label { Some(node) } else { None }
    }

    /// The node's name with its joint's index after a dot, as the skeleton writes a repeated name.
    fn numbered(&self, node: usize) -> String {
        format!("{}.{}", self.nodes[node].name, node + Skeleton::FIRST_NODE)
    }
}
