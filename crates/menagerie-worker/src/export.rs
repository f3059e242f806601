//! The job of baking a monster into a `.glb` file.

use std::rc::Rc;

use monster_definition::{Lod, MonsterDefinition};
use monster_gltf::Import;
use monster_rig::MonsterRig;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::job::monster_as_json;
use crate::{Caller, Job};

#[derive(Serialize, Deserialize)]
pub struct Export {
    /// The monster in the phase that is wanted.
    #[serde(with = "monster_as_json")]
    pub monster: MonsterDefinition,
    /// The model that it names, if it names one.
    pub import: Option<Rc<Import>>,
}

impl Job for Export {
    const NAME: &'static str = "export";
    type Answer = Result<ByteBuf, String>;

    async fn run(self, _: &dyn Caller) -> Self::Answer {
        let import = self.import.as_deref();
        let rig = MonsterRig::build(&self.monster, import.map(|import| &import.model));
        let rig = rig.map_err(|error| error.to_string())?;
        Ok(monster_exchange::export(&self.monster, &rig, Lod::Near, import).into())
    }
}
