//! The job of drafting a monster's file around a model.

use std::rc::Rc;

use monster_exchange::{Corrections, Draft, DraftError, Request};
use monster_gltf::Import;
use serde::{Deserialize, Serialize};

use crate::{Caller, Job, LIBRARY};

#[derive(Serialize, Deserialize)]
pub struct DraftMonster {
    #[serde(serialize_with = "crate::job::without_textures")]
    pub import: Rc<Import>,
    /// The model's path, as the drafted file is to give it.
    pub source: String,
    /// The user's own values, by the keys of the guesses that they replace.
    pub corrections: Corrections,
}

#[derive(Serialize, Deserialize)]
pub struct Drafted {
    #[serde(with = "packed_draft")]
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
        match request.borrowing(LIBRARY).draft_in_slices(pause).await {
            Ok(draft) => Ok(Drafted { draft }),
            Err(error) => {
                let key = if let DraftError::Correction { key, .. } = &error { Some(key.clone()) } else { None };
                Err(Refusal { key, cause: error.to_string() })
            }
        }
    }
}

/// Packs a draft as JSON text, with its findings' measures beside that text. JSON cannot hold a measure that is
/// infinite or not a number, and would drop it without a word.
mod packed_draft {
    use monster_audit::Measure;
    use monster_exchange::Draft;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::job::as_json;

    #[derive(Serialize, Deserialize)]
    struct Parts {
        #[serde(with = "as_json")]
        unmeasured: Draft,
        /// One for each finding of the draft's report.
        measures: Vec<Option<Measure>>,
    }

    pub fn serialize<S: Serializer>(draft: &Draft, serializer: S) -> Result<S::Ok, S::Error> {
        let mut unmeasured = draft.clone();
        let measures = unmeasured.report.findings.iter_mut().map(|finding| finding.measure.take()).collect();
        Parts { unmeasured, measures }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Draft, D::Error> {
        let Parts { unmeasured: mut draft, measures } = Parts::deserialize(deserializer)?;
        for (finding, measure) in draft.report.findings.iter_mut().zip(measures) {
            finding.measure = measure;
        }
        Ok(draft)
    }
}
