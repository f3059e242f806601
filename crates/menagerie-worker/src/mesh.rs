//! The job of building a monster's meshes, at all three levels of detail.

use std::rc::Rc;

use monster_definition::MonsterDefinition;
use monster_gltf::Import;
use monster_rig::{RigBuilder, RigError, RigMeshes};
use serde::{Deserialize, Serialize};

use crate::job::monster_as_json;
use crate::{Caller, Job, Worker};

#[derive(Serialize, Deserialize)]
pub struct BuildMeshes {
    /// The monster in the phase that is wanted.
    #[serde(with = "monster_as_json")]
    pub monster: MonsterDefinition,
    /// The model that it names, if it names one.
    #[serde(serialize_with = "crate::job::any_without_textures")]
    pub import: Option<Rc<Import>>,
    /// Meshes of the same shape, if there are any. They need only be given this monster's colours.
    pub of_same_shape: Option<RigMeshes>,
}

impl Job for BuildMeshes {
    const NAME: &'static str = "mesh";
    const WORKER: Worker = Worker::Mesher;
    type Answer = Result<RigMeshes, String>;

    async fn run(self, caller: &dyn Caller) -> Self::Answer {
        self.build(caller).await.map_err(|error| error.to_string())
    }
}

impl BuildMeshes {
    async fn build(self, caller: &dyn Caller) -> Result<RigMeshes, RigError> {
        let mut builder = RigBuilder::new(&self.monster, self.import.as_ref().map(|import| &import.model))?;
        if let Some(meshes) = self.of_same_shape {
            builder = builder.repainting(meshes);
        }
        while builder.step()? {
            caller.pause().await;
        }
        Ok(builder.finish()?.meshes())
    }
}
