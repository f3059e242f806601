//! A value that does not fit its type, in words for someone who writes JSON and not Rust.

use std::fmt::Display;

use serde::de::{Error, Expected, Unexpected};

use super::Place;
use crate::Unknown;

/// Boxed, because every typed read can return one.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.1)]
pub struct Mismatch(Box<(Option<Place>, String)>);

impl Mismatch {
    /// The innermost place wins.
    pub fn at(mut self, place: Place) -> Self {
        self.0.0.get_or_insert(place);
        self
    }

    pub fn place(&self) -> Option<Place> {
        self.0.0
    }

    pub fn too_long(items: usize, unread: usize) -> Self {
        Self::custom(format!("found a list of {items}, expected {}", items - unread))
    }
}

impl Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new((None, message.to_string())))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Str(text) => format!("the text {text:?}"),
            Unexpected::Bool(flag) => flag.to_string(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            other => other.to_string(),
        };
        Self::custom(format!("found {found:.80}, expected {}", plain(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Signed(number) if number > 0 => Self::custom(format!("{number} is too large")),
            _ => Self::invalid_type(found, expected),
        }
    }

    fn invalid_length(items: usize, expected: &dyn Expected) -> Self {
        Self::custom(format!("found a list of {items}, expected {}", plain(expected)))
    }

    fn unknown_variant(given: &str, valid: &'static [&'static str]) -> Self {
        Self::custom(Unknown::new("value", given, valid))
    }

    fn unknown_field(key: &str, valid: &'static [&'static str]) -> Self {
        refusal(key, valid).map_or_else(|| Self::custom(Unknown::new("key", key, valid)), Self::custom)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key {key:?} is missing"))
    }
}

fn plain(expected: &dyn Expected) -> String {
    match expected.to_string().as_str() {
        "u32" => "a whole number, 0 or more".to_owned(),
        "f32" | "f64" => "a number".to_owned(),
        "a boolean" => "true or false".to_owned(),
        "a string" => "text in quotes".to_owned(),
        "a sequence" => "a list".to_owned(),
        "a map" => "an object".to_owned(),
        other => other.replace("an array of length", "a list of"),
    }
}

/// Keys that are left out of the format on purpose get the reason, not a spelling suggestion.
/// The object is known by the keys that it does have.
fn refusal(key: &str, valid: &[&str]) -> Option<&'static str> {
    let sets_window = ["start", "end", "override", "input"].iter().any(|word| key.contains(word));
    match key {
        "remove" => Some("there is no inherited item with this ID to remove"),
        "attack" if valid.contains(&"hurt") => {
            Some("the attack layer is made of each attack's \"contact\"; set it there")
        }
        "startup_ms" | "active_ms" | "recovery_ms" if valid.contains(&"intent") => {
            Some("a step never copies an attack's timing; change the attack, or use \"recovery_extra_ms\"")
        }
        _ if valid.contains(&"parry_window_ms") && sets_window => Some(
            "an attack has one qte, centred on the contact, so that ring and result cannot disagree; \
             only parry_window_ms and dodge_window_ms can be set",
        ),
        _ => None,
    }
}
