//! The names of findings and verdicts.

use std::fmt;

use serde::Serialize;

macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

named! {
    Code {
        MissingState = "missing-state",
        MissingSocket = "missing-socket",
        FlatChain = "flat-chain",
        FloatingAttachment = "floating-attachment",
        LodSocketDrift = "lod-socket-drift",
        PoseDerivedDamage = "pose-derived-damage",
        OverBudget = "over-budget",
        ColliderCoverage = "collider-coverage",
        UnreachableAttack = "unreachable-attack",
        StrikeMissesVolume = "strike-misses-volume",
        WeakTelegraph = "weak-telegraph",
        FootSlide = "foot-slide",
        GroundPenetration = "ground-penetration",
        PosePop = "pose-pop",
        /// It asks for an archetype, shape or behaviour that the contract lacks.
        NeedsCapability = "needs-capability",
        /// The file cannot be loaded or built.
        InvalidDefinition = "invalid-definition",
    }
}

named! {
    Verdict {
        Conforms = "conforms",
        /// Each finding has a written exception.
        ConformsWithExceptions = "conforms-with-exceptions",
        NeedsCapability = "needs-capability",
        Fails = "fails",
    }
}

impl Code {
    pub fn is_excusable(self) -> bool {
        use Code::*;
        !matches!(
            self,
            FloatingAttachment
                | MissingState
                | PoseDerivedDamage
                | LodSocketDrift
                | NeedsCapability
                | InvalidDefinition
        )
    }
}

impl Verdict {
    pub fn passes(self) -> bool {
        self <= Self::ConformsWithExceptions
    }
}
