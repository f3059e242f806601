//! Hashes a game's whole state into one number, so that two runs can be compared.

use std::hash::Hasher;

use serde::Serialize;

/// Returns a hash of all that `state` serialises. It is the same natively and in wasm.
pub fn state_hash(state: &impl Serialize) -> u64 {
    hash_of(&bytes_of(state))
}

pub(crate) fn bytes_of(state: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(state).expect("every list in a state has a known length")
}

pub(crate) fn hash_of(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
