//! An artist's model, as an importer hands it to the rig.

use glam::{Affine3A, Vec3};

use crate::{Binding, Clip, Image, Mesh, Transform};

#[derive(Clone, Debug)]
pub struct ModelNode {
    pub name: String,
    /// Comes earlier in the list.
    pub parent: Option<usize>,
    pub rest: Transform,
}

/// In its own units. The joint indices of `bindings` and `clips` are indices into `nodes`.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub nodes: Vec<ModelNode>,
    pub bindings: Vec<Binding>,
    pub mesh: Mesh,
    pub images: Vec<Image>,
    pub clips: Vec<Clip>,
}

impl Model {
    /// The lowest and highest corner of the skinned vertices at rest. Stored positions can be at another scale.
    pub fn rest_bounds(&self) -> (Vec3, Vec3) {
        let mut world: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            world.push(node.parent.map_or(Affine3A::IDENTITY, |parent| world[parent]) * node.rest.matrix());
        }
        let skin: Vec<Affine3A> = self.bindings.iter().map(|it| world[it.joint.0] * it.inverse_bind).collect();
        let points = self.mesh.vertices.iter().map(|vertex| vertex.skinned(&skin));
        points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
    }
}
