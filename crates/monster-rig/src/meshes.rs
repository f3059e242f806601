//! Defines [`RigMeshes`], the part of a rig that is slow to build.

use std::sync::Arc;

use monster_definition::{Asset, Body, Color, MonsterDefinition};
use serde::{Deserialize, Serialize};

use crate::{Halo, Mesh, ShapeSource};

/// A rig's meshes, with what the mesher learned in making them. It is plain data, so one thread can build it and
/// another can make the rig with [`MonsterRig::with_meshes`](crate::MonsterRig::with_meshes).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RigMeshes {
    /// The near, mid and far levels of detail. Levels with the same triangles share one mesh.
    #[serde(with = "shared_levels")]
    pub(crate) levels: [Arc<Mesh>; 3],
    pub(crate) halos: Vec<Halo>,
    pub(crate) sources: Vec<ShapeSource>,
}

impl RigMeshes {
    /// Says whether two definitions on the same model give the same meshes. They do if only timing or poses differ.
    pub fn are_shared(monster: &MonsterDefinition, other: &MonsterDefinition) -> bool {
        MeshInputs::of(monster) == MeshInputs::of(other)
    }

    /// Says whether two bodies with no model give the same triangles, which only their colours and finishes tell apart.
    pub fn have_one_shape(monster: &MonsterDefinition, other: &MonsterDefinition) -> bool {
        monster.model_path().is_none() && MeshInputs::of(monster).unpainted() == MeshInputs::of(other).unpainted()
    }
}

/// All that can change a mesh.
#[derive(PartialEq)]
struct MeshInputs<'a> {
    body: Body,
    asset: &'a Asset,
    height: f32,
}

impl<'a> MeshInputs<'a> {
    /// The body's keys for motion and sound are blanked, so that a new key counts by default.
    fn of(monster: &'a MonsterDefinition) -> Self {
        let Body { limbs, sockets, look, poses, stance, waves, states, moves, voice, .. } = Body::default();
        // A model's coarser levels keep the surface under its sockets.
        let sockets = if monster.model_path().is_some() { monster.body.sockets.clone() } else { sockets };
        let body = Body { limbs, sockets, look, poses, stance, waves, states, moves, voice, ..monster.body.clone() };
        Self { body, asset: &monster.asset, height: monster.locomotion.height }
    }

    fn unpainted(mut self) -> Self {
        let black = Color([0; 3]);
        for material in &mut self.body.materials {
            material.color = black;
            for finish in [&mut material.gloss, &mut material.metal, &mut material.glow, &mut material.translucency] {
                *finish = None;
            }
            if let Some(mottle) = &mut material.mottle {
                mottle.color = black;
            }
        }
        self
    }
}

/// Writes a level that shares the mesh before it as `None`, so that the two still share it when they are read.
mod shared_levels {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Mesh;

    pub fn serialize<S: Serializer>([near, mid, far]: &[Arc<Mesh>; 3], serializer: S) -> Result<S::Ok, S::Error> {
        let unless_shared =
            |level: &Arc<Mesh>, finer| if Arc::ptr_eq(level, finer) { None } else { Some(level.clone()) };
        (near, unless_shared(mid, near), unless_shared(far, mid)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[Arc<Mesh>; 3], D::Error> {
        let (near, mid, far) = <(Arc<Mesh>, Option<Arc<Mesh>>, Option<Arc<Mesh>>)>::deserialize(deserializer)?;
        let mid = mid.unwrap_or_else(|| near.clone());
        let far = far.unwrap_or_else(|| mid.clone());
        Ok([near, mid, far])
    }
}
