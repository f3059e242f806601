//! The job of filming one track as a GIF.

use std::rc::Rc;

use menagerie_review::animation::{Animation, Format, Shoot, USUAL_FPS, USUAL_WIDTH};
use monster_audit::Rigged;
use monster_definition::MonsterDefinition;
use monster_gltf::Import;
use monster_rig::{MonsterRig, RigMeshes};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::job::monster_as_json;
use crate::{Caller, Job};

#[derive(Serialize, Deserialize)]
pub struct Animate {
    /// The monster in the phase that is wanted, and its meshes.
    #[serde(with = "monster_as_json")]
    pub monster: MonsterDefinition,
    pub meshes: RigMeshes,
    /// The model that it names, if it names one.
    pub import: Option<Rc<Import>>,
    /// The track's ID.
    pub track: String,
    /// The camera's degrees around the monster.
    pub yaw: f32,
}

impl Job for Animate {
    const NAME: &'static str = "animate";
    type Answer = Result<ByteBuf, String>;

    async fn run(self, caller: &dyn Caller) -> Self::Answer {
        let model = self.import.as_ref().map(|import| &import.model);
        let rig = MonsterRig::with_meshes(&self.monster, model, self.meshes).map_err(|error| error.to_string())?;
        let rigged = Rigged { monster: self.monster, rig: rig.into() };
        let shoot = Shoot { width: USUAL_WIDTH.into(), yaw: self.yaw };
        let mut animation =
            Animation::new(&rigged, &self.track, shoot, USUAL_FPS, Format::Gif).map_err(|error| error.to_string())?;
        for t_ms in animation.times() {
            animation.add(&animation.film().frame(t_ms));
            caller.pause().await;
        }
        Ok(animation.finish().into())
    }
}
