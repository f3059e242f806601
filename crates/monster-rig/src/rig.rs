//! Defines [`MonsterRig`], the finished and immutable rig, and its sockets.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use monster_definition::{Lod, MonsterDefinition, SocketId};

use crate::morph::weight_matrix;
use crate::motion::Motions;
use crate::{
    Binding, Clip, Halo, Image, JointIndex, Mesh, Model, Morphs, Pose, RigBuilder, RigError, RigMeshes, ShapeSource,
    Skeleton, Vertex,
};

/// A named point that moves with a joint, for effects, sound, contacts and attachments.
#[derive(Clone, Debug, PartialEq)]
pub struct Socket {
    /// The ID that the definition gives it, with its side swapped for a mirrored twin.
    pub id: SocketId,
    /// The joint that carries it.
    pub joint: JointIndex,
    /// Its position in the joint's space.
    pub offset: Vec3,
}

impl Socket {
    /// Where the socket is in a pose, in metres in root space.
    pub fn position(&self, pose: &Pose) -> Vec3 {
        pose.world(self.joint).transform_point3(self.offset)
    }
}

/// A monster's skeleton, sockets, motions and three meshes. All levels of detail share the skeleton and the sockets.
#[derive(Clone, Debug)]
pub struct MonsterRig {
    pub(crate) skeleton: Skeleton,
    pub(crate) sockets: Vec<Socket>,
    pub(crate) motions: Motions,
    pub(crate) clips: Vec<Clip>,
    /// How far each clip carries the body over the ground, in metres in root space.
    pub(crate) travels: Vec<Vec3>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) morphs: Morphs,
    pub(crate) meshes: RigMeshes,
    pub(crate) images: Arc<[Image]>,
    pub(crate) height: f32,
    pub(crate) ghostliness: f32,
}

impl MonsterRig {
    /// Builds in one go. [`RigBuilder`] does the same in slices.
    pub fn build(monster: &MonsterDefinition, model: Option<&Model>) -> Result<Self, RigError> {
        RigBuilder::new(monster, model)?.finish()
    }

    /// Builds a rig around the [`meshes`](Self::meshes) of another rig of the same monster and model. It is quick.
    pub fn with_meshes(
        monster: &MonsterDefinition,
        model: Option<&Model>,
        meshes: RigMeshes,
    ) -> Result<Self, RigError> {
        Ok(RigBuilder::new(monster, model)?.with_meshes(meshes))
    }

    /// All that [`with_meshes`](Self::with_meshes) needs to make this rig again. The vertices are not copied.
    pub fn meshes(&self) -> RigMeshes {
        self.meshes.clone()
    }

    /// The joints: `root`, `motion` and `body`, then any model's nodes, and then the definition's own.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The sockets in the definition's order, each mirrored twin after its original.
    pub fn sockets(&self) -> &[Socket] {
        &self.sockets
    }

    /// The socket with exactly this ID, if there is one.
    pub fn socket(&self, id: &str) -> Option<&Socket> {
        self.sockets.iter().find(|socket| socket.id.as_str() == id)
    }

    /// The mesh at a level of detail. Levels with the same triangles share one mesh.
    pub fn mesh(&self, lod: Lod) -> &Arc<Mesh> {
        &self.meshes.levels[lod as usize]
    }

    /// The model's textures, which sections index. Empty for a generated body.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// One halo for each placed shape that has a `halo`.
    pub fn halos(&self) -> &[Halo] {
        &self.meshes.halos
    }

    /// Which entry of `body.shapes` made which vertices of the near mesh. Flesh that carves or paints has none.
    pub fn shape_sources(&self) -> &[ShapeSource] {
        &self.meshes.sources
    }

    /// The three joints of each limb, from the top, in the order of the definition's `all_limbs`.
    pub fn limbs(&self) -> impl Iterator<Item = [JointIndex; 3]> {
        self.motions.limbs.iter().map(|limb| limb.joints)
    }

    /// The joint that each of a vertex's `bindings` follows.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The model's animations, in its own order; a `clip` argument indexes them. Empty for a generated body.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// How far a clip carries the body over the ground as it was keyed. Motions play it in place.
    pub fn clip_travel(&self, clip: usize) -> Vec3 {
        self.travels[clip]
    }

    /// The definition's `body.ghostliness`, or 0.
    pub fn ghostliness(&self) -> f32 {
        self.ghostliness
    }

    /// The definition's `locomotion.height`.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// The model's morph targets. Empty for a generated body.
    pub fn morphs(&self) -> &Morphs {
        &self.morphs
    }

    /// The matrices that carry vertices into a pose, in the order that vertices index them. After those comes one for
    /// each morph target, whose move along x is that target's weight.
    pub fn skin<'a>(&'a self, pose: &'a Pose) -> impl ExactSizeIterator<Item = Affine3A> + 'a {
        (0..self.bindings.len() + self.morphs.targets.len()).map(|index| match self.bindings.get(index) {
            Some(binding) => pose.world(binding.joint) * binding.inverse_bind,
            None => weight_matrix(pose.local(self.morphs.targets[index - self.bindings.len()]).scale.x),
        })
    }

    /// Where one of its vertices stands under the matrices of [`skin`](Self::skin), with its morph targets applied.
    pub fn point(&self, vertex: &Vertex, skin: &[Affine3A]) -> Vec3 {
        self.morphs.point(vertex, skin)
    }
}
