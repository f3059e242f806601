//! An artist's model, as an importer hands it to the rig.

mod fit;
mod reduce;
mod travel;

use std::ops::Range;

use glam::{Affine3A, Vec3};
pub(crate) use reduce::reduced;
pub(crate) use travel::travel;

use crate::{Binding, Clip, Image, Mesh, Skeleton, Transform};

/// A node of a model's tree. Each becomes a joint of the rig.
#[derive(Clone, Debug)]
pub struct ModelNode {
    /// It need not be unique; [`Model::label`] tells nodes of one name apart.
    pub name: String,
    /// Comes earlier in the list.
    pub parent: Option<usize>,
    /// Relative to its parent, when no clip moves it.
    pub rest: Transform,
}

/// The vertices that one node draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelPart {
    /// An index into the model's `nodes`.
    pub node: usize,
    /// A range of the vertices of the model's mesh.
    pub vertices: Range<u32>,
}

/// In its own units. The joint indices of `bindings` and `clips` are indices into `nodes`.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Parents first.
    pub nodes: Vec<ModelNode>,
    /// What the vertices' `bindings` index.
    pub bindings: Vec<Binding>,
    /// All that its nodes draw, joined into one. The rig makes the coarser levels from it.
    pub mesh: Mesh,
    /// The textures that the mesh's sections index. With none, it is drawn in its vertex colours.
    pub images: Vec<Image>,
    /// Its animations, which motions name.
    pub clips: Vec<Clip>,
    /// Which node draws which vertices, so that `body.model.hidden` can leave them out.
    pub parts: Vec<ModelPart>,
}

impl Model {
    /// The lowest and highest corner of the skinned vertices at rest. Stored positions can be at another scale.
    pub fn rest_bounds(&self) -> (Vec3, Vec3) {
        let points = self.points(&self.worlds(None));
        points.into_iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), it| (min.min(it), max.max(it)))
    }

    /// Each node in the model's space: at rest, or as a clip keys it at a millisecond.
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
        let skin: Vec<Affine3A> = self.bindings.iter().map(|it| worlds[it.joint.0] * it.inverse_bind).collect();
        self.mesh.vertices.iter().map(|vertex| vertex.skinned(&skin)).collect()
    }

    /// The node itself, its parent, and so on up.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// What `body.model` calls a node: its name, with a number after it if an earlier node has the same.
    pub fn label(&self, node: usize) -> String {
        let name = &self.nodes[node].name;
        if self.nodes[..node].iter().any(|it| it.name == *name) { self.numbered(node) } else { name.clone() }
    }

    /// The node with this [`label`](Self::label).
    pub fn find(&self, label: &str) -> Option<usize> {
        self.nodes.iter().position(|it| it.name == label).or_else(|| {
            let node = label.rsplit_once('.')?.1.parse::<usize>().ok()?.checked_sub(Skeleton::FIRST_NODE)?;
            (node < self.nodes.len() && self.numbered(node) == label).then_some(node)
        })
    }

    /// The number is that of its joint, as in the skeleton's own names.
    fn numbered(&self, node: usize) -> String {
        format!("{}.{}", self.nodes[node].name, node + Skeleton::FIRST_NODE)
    }
}
