//! Writes a value of a save that nobody reads or edits as one short base64 text. Use it with `#[serde(with = "..")]`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&STANDARD.encode(crate::state_hash::bytes_of(value)))
}

pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    let bytes = STANDARD.decode(String::deserialize(from)?).ok();
    bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or_else(|| Error::custom("this text is damaged"))
}
