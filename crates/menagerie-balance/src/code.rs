//! The names of findings.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    /// A written exception can explain it.
    Warning,
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $word:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub enum Code {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn as_str(self) -> &'static str {
                [$($word),*][self as usize]
            }

            pub fn severity(self) -> Severity {
                [$(Severity::$severity),*][self as usize]
            }
        }
    };
}

codes! {
    /// The file does not load.
    InvalidDefinition = "invalid-definition" Error,
    /// It lacks a stat, or the table lacks its tier.
    Unrated = "unrated" Error,
    BrokenReference = "broken-reference" Error,
    DamageBelowDefense = "damage-below-defense" Error,
    OutTanksNextTier = "out-tanks-next-tier" Error,
    TierInversion = "tier-inversion" Error,
    AffinityRange = "affinity-range" Error,
    DropCap = "drop-cap" Error,
    CanRollZero = "can-roll-zero" Warning,
    OutOfBand = "out-of-band" Warning,
    Sluggish = "sluggish" Warning,
    WastedSpeed = "wasted-speed" Warning,
    Inescapable = "inescapable" Warning,
    StatClone = "stat-clone" Warning,
    AllGlobal = "all-global" Warning,
    QteClamped = "qte-clamped" Warning,
    PointlessQte = "pointless-qte" Warning,
    Sponge = "sponge" Warning,
    ShadowedPhase = "shadowed-phase" Warning,
    AntiSolo = "anti-solo" Warning,
    OverpoweredDrop = "overpowered-drop" Warning,
    NeverSpawned = "never-spawned" Warning,
    OvertunedAdd = "overtuned-add" Warning,
    GuttedSwarm = "gutted-swarm" Warning,
    /// The one skill that costs no MP does nothing to it.
    StrikeProof = "strike-proof" Warning,
    UnusedAffinity = "unused-affinity" Warning,
    /// Enrage is outside the hit band, so it must be the end of a fight and not the most of it.
    EarlyEnrage = "early-enrage" Warning,
    /// The rest are of Gambit's roster.
    InTwoActs = "in-two-acts" Error,
    IllegalEncounter = "illegal-encounter" Error,
    DeadRule = "dead-rule" Warning,
    WrongBrain = "wrong-brain" Warning,
    MissingPose = "missing-pose" Warning,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
