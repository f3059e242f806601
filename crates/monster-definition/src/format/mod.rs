//! Defines the types of format 1. Their doc comments are also the JSON Schema's descriptions.

/// Declares structs that are JSON objects of the format, in which unknown keys are refused.
macro_rules! record {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// Declares an enum that is a closed set of words, with `ALL` in order and `as_str` for the spelling.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $(#[$meta])*
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// Every value, in the order of declaration, so that `value as usize` is its index.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The word as it is written in a file.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

mod body;
mod brain;
mod collider;
mod color;
mod combat;
mod contact;
mod exception;
mod mechanics;
mod model;
mod monster;
mod motion;
mod moves;
mod moveset;
mod shape;
mod status;

pub use body::*;
pub use brain::*;
pub use collider::*;
pub use color::Color;
pub use combat::*;
pub use contact::*;
pub use exception::*;
pub use mechanics::*;
pub use model::*;
pub use monster::*;
pub use motion::*;
pub use moves::*;
pub use moveset::*;
pub use shape::*;
pub use status::Status;

/// The one format version that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// `[x, y, z]`: a monster's left, up and forward.
pub type Xyz = [f32; 3];
