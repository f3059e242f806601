//! Names the rules, verdicts and units that a report uses.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares an enum whose values are displayed and serialised as the given words.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// Every value, in the order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Returns the words that files, reports and JSON use.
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
    /// The rule that a finding is about. Tolerances are shares of `locomotion.height`.
    Code {
        /// A state looks no different from an earlier one, or from the rest pose.
        MissingState = "missing-state",
        /// A socket that the contract asks for is absent, or a contact's is not an `attack-*`.
        MissingSocket = "missing-socket",
        /// Turning the top of a limb does not carry the joints and surface below it.
        FlatChain = "flat-chain",
        /// A piece is over 1% of the height from the body, and is not marked `hovering`.
        FloatingAttachment = "floating-attachment",
        /// A socket on the near surface is 5% of the height further from the mid or far one.
        LodSocketDrift = "lod-socket-drift",
        /// The file ties damage to a clip, an event or a mesh, and so does not load.
        PoseDerivedDamage = "pose-derived-damage",
        /// Triangles, draw calls or textures pass `budgets`, or it has over 64 halos.
        OverBudget = "over-budget",
        /// A layer is missing, or the hurt volumes hold under 70% of the surface or have over twice its silhouette.
        ColliderCoverage = "collider-coverage",
        /// No moveset plays an attack, or it misses a target straight ahead within its own `range`.
        UnreachableAttack = "unreachable-attack",
        /// An attack's socket is outside its contact in the active window.
        StrikeMissesVolume = "strike-misses-volume",
        /// A startup is under 300 ms, or the windup's silhouette is too like idle's.
        WeakTelegraph = "weak-telegraph",
        /// In steady travel, a foot moves 2% of the height while it is on the ground.
        FootSlide = "foot-slide",
        /// A living body is 3% of the height under the floor.
        GroundPenetration = "ground-penetration",
        /// A joint jumps 2% of the height in the millisecond across a span's edge.
        PosePop = "pose-pop",
        /// It asks for an archetype, shape or behaviour that the contract lacks.
        NeedsCapability = "needs-capability",
        /// The file cannot be loaded or built.
        InvalidDefinition = "invalid-definition",
    }
}

named! {
    /// What a report's findings come to. The two that [pass](Self::passes) sort first.
    Verdict {
        /// There is no finding.
        Conforms = "conforms",
        /// Each finding has a written exception.
        ConformsWithExceptions = "conforms-with-exceptions",
        /// It asks for something that the contract lacks. This is the verdict whatever else was found.
        NeedsCapability = "needs-capability",
        /// A finding has no exception, or the file does not load.
        Fails = "fails",
    }
}

named! {
    /// What the numbers of a [`Measure`](crate::Measure) count.
    Unit {
        /// A length, as a percentage of `locomotion.height`.
        PercentOfHeight = "% of height",
        /// How far a joint moves, as a percentage of how far it would on a rigid limb.
        PercentOfTurn = "% of the turn",
        /// A percentage of the body's surface area.
        PercentOfSurface = "% of the surface",
        /// The intersection of two silhouettes, as a percentage of their union.
        PercentOverlap = "% overlap",
        /// An area, as a multiple of the body's silhouette.
        TimesSilhouette = "times its silhouette",
        /// A distance between two bodies' centres, in metres.
        Metres = "m",
        /// The furthest distance at which an attack lands, in metres.
        MetresOfReach = "m of reach",
        /// The distance to a target that an attack misses, in metres.
        MetresAtMiss = "m at which it misses",
        /// How far a socket is outside its contact volume, in centimetres.
        CentimetresOutside = "cm outside",
        /// A length of time.
        Milliseconds = "ms",
        /// A count of triangles.
        Triangles = "triangles",
        /// A count of draw calls.
        DrawCalls = "draw calls",
        /// A count of textures.
        Textures = "textures",
        /// A count of halos.
        Glows = "glows",
        /// A count of collider volumes.
        Volumes = "volumes",
        /// A count of sockets.
        Sockets = "sockets",
        /// A count of movesets.
        Movesets = "movesets",
    }
}

impl Code {
    /// Returns whether an entry of `exceptions` can cover this code. Even so, none covers a cost that is over three
    /// times the default budget.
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
    /// Returns whether the monster conforms, with or without exceptions.
    pub fn passes(self) -> bool {
        self <= Self::ConformsWithExceptions
    }
}
