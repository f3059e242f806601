//! Describes a value that does not fit its type, in words for someone who writes JSON and not Rust.

use std::fmt::Display;

use serde::de::{Error, Expected, Unexpected};

use super::Place;
use super::refusal::{self, Refusal};
use crate::{Breach, Unknown};

/// The error of reading a typed value from the tree. It is boxed, which makes the reader of each type much smaller.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Mismatch(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    breach: Option<Breach>,
    place: Option<Place>,
}

impl Mismatch {
    pub fn refused(Refusal { message, breach }: Refusal) -> Self {
        Self(Box::new(Details { message, breach, place: None }))
    }

    pub fn breach(&self) -> Option<Breach> {
        self.0.breach
    }

    /// Sets the place unless it has one already, so that the innermost value is blamed.
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub fn too_long(items: usize, unread: usize) -> Self {
        Self::custom(format!("found a list of {items}, expected {}", items - unread))
    }
}

impl Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self::refused(Refusal { message: message.to_string(), breach: None })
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
        if let Some(refusal) = refusal::of_key(key, valid) {
            return Self::refused(refusal);
        }
        Self::custom(Unknown::new("key", key, valid.iter().copied().chain(consumed_key(key, valid))))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("the key {key:?} is missing"))
    }
}

/// The key that an object may have besides its `valid` ones, which the loader takes out before the types see it. The
/// object is known by its valid keys. Not every object with an ID can be removed, so `remove` is offered only for a
/// typo.
fn consumed_key(given: &str, valid: &[&str]) -> Option<&'static str> {
    if valid.contains(&"format") && valid.contains(&"body") {
        Some("extends")
    } else if valid.contains(&"joints") && valid.contains(&"limbs") {
        Some("include")
    } else if valid.contains(&"id") && refusal::is_typo(given, &["remove"]) {
        Some("remove")
    } else {
        None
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
