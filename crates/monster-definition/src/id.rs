//! Defines the typed, kebab-case IDs. A clone shares its text, so a frame can look one up without allocating.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The most characters in an ID.
const LONGEST: usize = 64;

fn check(text: &str) -> Result<(), String> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    if text.len() > LONGEST {
        Err(format!("an ID has at most {LONGEST} characters"))
    } else if text.split('-').all(is_word) {
        Ok(())
    } else {
        Err(format!("{text:?} is not an ID: use lower-case letters and digits, joined by single hyphens"))
    }
}

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(Arc<str>);

        impl $name {
            /// The kebab-case text: never empty, and at most 64 characters.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                check(&text).map(|()| Self(text.into()))
            }
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.0)
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                text.to_owned().try_into()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                "Id".into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "pattern": "^[a-z0-9]+(-[a-z0-9]+)*$", "maxLength": LONGEST })
            }
        }
    };
}

id_type!(
    /// Names a monster or a hero.
    MonsterId
);
id_type!(
    /// Names an attack or an action. The two share one set of names.
    MoveId
);
id_type!(
    /// Names a moveset.
    MovesetId
);
id_type!(
    /// Names a socket.
    SocketId
);
id_type!(
    /// Names anything else inside one monster: a material, a pose, a part, a group.
    Id
);
