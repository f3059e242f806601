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
        /// A startup is under 300 ms, or the windup's silhouette is too like idle's or like the pose before it.
        WeakTelegraph = "weak-telegraph",
        /// In steady travel, a foot moves 2% of the height while it is on the ground.
        FootSlide = "foot-slide",
        /// A living body is 3% of the height under the floor.
        GroundPenetration = "ground-penetration",
        /// A joint jumps 2% of the height in the millisecond across a span's edge.
        PosePop = "pose-pop",
        /// A contact reaches far past what is seen to strike, or past the attack's own `range`.
        OversizedContact = "oversized-contact",
        /// A contact stays live while nothing strikes.
        LingeringContact = "lingering-contact",
        /// A move's effect is not drawn where and when its contact hurts.
        EffectMismatch = "effect-mismatch",
        /// The part that deals a blow hardly moves.
        NoStrike = "no-strike",
        /// A blow, a lunge or a projectile is too quick to be seen.
        UnseenBlow = "unseen-blow",
        /// It stands, pursues or strikes with its trunk or its face turned away.
        FacingAway = "facing-away",
        /// Its defeat does not end with the body down and still.
        WeakDeath = "weak-death",
        /// Its stagger is too short or too slight to be seen.
        WeakStagger = "weak-stagger",
        /// A limb, or something that it holds, stays deep inside the trunk.
        ThroughBody = "through-body",
        /// A neck, a spine or a limb's joint is turned further than one could be.
        OverturnedJoint = "overturned-joint",
        /// A pose carries the body out of its hurt volumes, or shrinks it away.
        BodyAdrift = "body-adrift",
        /// Its hurt volumes are off or out of reach for much of a fight.
        SeldomHittable = "seldom-hittable",
        /// A moveset never pauses for long enough to be answered.
        NoOpening = "no-opening",
        /// It blocks the way far outside its body.
        InvisibleWall = "invisible-wall",
        /// `locomotion.height`, by which limits and cameras scale, is far from its real height.
        WrongHeight = "wrong-height",
        /// Its model lies on the floor, walks backward, or plays a clip that moves nothing.
        WrongFit = "wrong-fit",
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
        /// A length, as a percentage of the body's largest measure at idle, or of 1.5 m if that is more.
        PercentOfSize = "% of size",
        /// A measure of a pose, as a percentage of the same measure at idle.
        PercentOfIdle = "% of idle",
        /// How deep a point is in the trunk, as a percentage of the depth of its very middle.
        PercentOfDepth = "% of the way to the middle",
        /// A percentage of the time that a moveset takes.
        PercentOfTime = "% of the time",
        /// An angle.
        Degrees = "degrees",
        /// A speed.
        MetresASecond = "m/s",
        /// How far a joint moves, as a percentage of how far it would on a rigid limb.
        PercentOfTurn = "% of the turn",
        /// A percentage of the body's surface area.
        PercentOfSurface = "% of the surface",
        /// The intersection of two silhouettes, as a percentage of their union.
        PercentOverlap = "% overlap",
        /// An area, as a multiple of the body's silhouette.
        TimesSilhouette = "times its silhouette",
        /// A distance, in metres.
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
