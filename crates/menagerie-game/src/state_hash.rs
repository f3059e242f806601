//! A digest of a whole state, to show that two runs agree.

use std::hash::Hasher;

use serde::Serialize;

/// Of every bit that is serialised. It is the same natively and in wasm.
pub fn state_hash(state: &impl Serialize) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&serde_json::to_vec(state).expect("the state has no map whose keys are not text"));
    hasher.finish()
}
