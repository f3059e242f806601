//! The job of drafting a monster's file around a model.

use std::rc::Rc;

use monster_exchange::{Corrections, Draft, DraftError, Request};
use monster_gltf::Import;
use serde::{Deserialize, Serialize};

use crate::job::as_json;
use crate::{Caller, Job};

#[derive(Serialize, Deserialize)]
pub struct DraftMonster {
    pub import: Rc<Import>,
    /// The model's path, as the drafted file is to give it.
    pub source: String,
    /// The user's own values, by the keys of the guesses that they replace.
    pub corrections: Corrections,
}

#[derive(Serialize, Deserialize)]
pub struct Drafted {
    #[serde(with = "as_json")]
    pub draft: Draft,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Refusal {
    /// The key of the correction that is to blame, if one is.
    pub key: Option<String>,
    pub cause: String,
}

impl Job for DraftMonster {
    const NAME: &'static str = "draft";
    type Answer = Result<Drafted, Refusal>;

    async fn run(self, caller: &dyn Caller) -> Self::Answer {
        let request = Request { import: &self.import, source: &self.source, corrections: &self.corrections };
        let pause = async || {
            caller.pause().await;
            true
        };
        match request.draft_in_slices(pause).await {
            Ok(draft) => Ok(Drafted { draft }),
            Err(error) => {
                let key = if let DraftError::Correction { key, .. } = &error { Some(key.clone()) } else { None };
                Err(Refusal { key, cause: error.to_string() })
            }
        }
    }
}
