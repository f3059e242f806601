//! Defines morph targets (shape keys), which move a model's vertices before its joints do.
//!
//! A target's weight is kept in a joint of its own, as that joint's scale along x, less 1. Clips, blends and baked
//! crowds then carry weights just as they carry poses.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::{JointIndex, Vertex};

/// The morph targets that a model's clips move. Any other is already part of the mesh, at its default weight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Morphs {
    /// The joint that holds each target's weight. In a [`Model`](crate::Model) it is a node with no parent.
    pub targets: Vec<JointIndex>,
    /// The offsets of all vertices. Each vertex names a run of them.
    pub offsets: Vec<MorphOffset>,
}

/// What one target adds to one vertex at a weight of 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MorphOffset {
    /// An index into [`Morphs::targets`].
    pub target: u16,
    /// What is added to the position, before skinning.
    pub position: Vec3,
    /// What is added to the normal.
    pub normal: Vec3,
}

/// A run of [`Morphs::offsets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub struct MorphRun {
    /// The index of its first offset.
    pub first: u32,
    /// The number of its offsets.
    pub count: u32,
}

impl Morphs {
    /// Returns a vertex's offsets.
    pub fn of(&self, vertex: &Vertex) -> &[MorphOffset] {
        &self.offsets[vertex.morphs.first as usize..][..vertex.morphs.count as usize]
    }

    /// Returns where a vertex stands. `skin` ends with one [`weight_matrix`] for each target.
    pub(crate) fn point(&self, vertex: &Vertex, skin: &[Affine3A]) -> Vec3 {
        if vertex.morphs.count == 0 {
            return vertex.skinned(skin);
        }
        let weights = &skin[skin.len() - self.targets.len()..];
        let weighted = |offset: &MorphOffset| offset.position * weights[usize::from(offset.target)].translation.x;
        let position = vertex.position + self.of(vertex).iter().map(weighted).sum::<Vec3>();
        Vertex { position, ..*vertex }.skinned(skin)
    }
}

/// Packs a target's weight as a move along x, from the scale of the target's joint along x.
pub(crate) fn weight_matrix(scale_x: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * (scale_x - 1.0))
}
