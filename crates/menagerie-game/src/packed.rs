//! For `#[serde(with)]`: a value in a save that nobody reads or edits, as one short text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&STANDARD.encode(crate::state_hash::bytes_of(value)))
}

pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    let bytes = STANDARD.decode(String::deserialize(from)?).ok();
    bytes.and_then(|it| postcard::from_bytes(&it).ok()).ok_or_else(|| Error::custom("this text is damaged"))
}
