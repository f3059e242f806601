//! Lists the codes of the linter's findings, each with its name and severity.

use std::fmt;

use monster_definition::Exception;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The monster is not fair as it stands.
    Error,
    /// An entry in the monster's `exceptions` can explain it.
    Warning,
}

/// Declares `Code` from lines of the form `Variant = "name" Severity,`.
macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $word:literal $severity:ident,)*) => {
        /// The rule that a finding is about. Descent's findings are listed in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// It lacks a stat, the table lacks its tier, or a roster lacks its row.
    Unrated = "unrated" Error,
    /// It names an item, attribute, part or file that does not exist.
    BrokenReference = "broken-reference" Error,
    /// An attack's top roll does next to nothing through the hero's armour.
    DamageBelowDefense = "damage-below-defense" Error,
    /// Its defense is above the lowest of the next tier.
    OutTanksNextTier = "out-tanks-next-tier" Error,
    /// Its health is under the highest of the tier before.
    TierInversion = "tier-inversion" Error,
    /// An affinity's multiplier is outside 0 to 2.
    AffinityRange = "affinity-range" Error,
    /// An item that can be traded drops more often than its tier allows.
    DropCap = "drop-cap" Error,
    /// One blow, in any phase, takes all of the reference hero's HP.
    OneShot = "one-shot" Error,
    /// The blows of one turn, with their statuses, add up to too much.
    HeavyTurn = "heavy-turn" Error,
    /// A timing window is too tight for a person to meet.
    UnmeetableWindow = "unmeetable-window" Error,
    /// An attack's lowest roll does no damage.
    CanRollZero = "can-roll-zero" Warning,
    /// One of its figures is outside the range for its tier, or for its place in a roster.
    OutOfBand = "out-of-band" Warning,
    /// It is too slow to threaten a walking hero.
    Sluggish = "sluggish" Warning,
    /// It is faster than a hero, which gains it nothing.
    WastedSpeed = "wasted-speed" Warning,
    /// It is quick, and also notices a hero from far off.
    Inescapable = "inescapable" Warning,
    /// Another monster fights in exactly the same way.
    StatClone = "stat-clone" Warning,
    /// Most of its attacks reach the whole party.
    AllGlobal = "all-global" Warning,
    /// An attack's timing window (its `qte`) is wider than the default, at which it is played.
    QteClamped = "qte-clamped" Warning,
    /// An attack tightens its timing window for a hit that is too small to matter.
    PointlessQte = "pointless-qte" Warning,
    /// It lasts over 10 turns, and has no phase to change the fight.
    Sponge = "sponge" Warning,
    /// A phase can never begin, or a later one always takes its place.
    ShadowedPhase = "shadowed-phase" Warning,
    /// A phase punishes a small party, and it is not a party boss.
    AntiSolo = "anti-solo" Warning,
    /// An item adds more to an attribute than the reference hero has.
    OverpoweredDrop = "overpowered-drop" Warning,
    /// No zone or roster places it.
    NeverSpawned = "never-spawned" Warning,
    /// A monster that respawns into its fight is too strong for that.
    OvertunedAdd = "overtuned-add" Warning,
    /// The monsters that respawn into its fight are too few, too many, or badly timed.
    GuttedSwarm = "gutted-swarm" Warning,
    /// Strike, the one skill that costs no MP, does next to nothing to it.
    StrikeProof = "strike-proof" Warning,
    /// It names an affinity that no skill deals.
    UnusedAffinity = "unused-affinity" Warning,
    /// It is enraged, and so free of the hit band, for over half of a fight.
    EarlyEnrage = "early-enrage" Warning,
    /// It resists every skill, so no choice is a good one.
    ResistsAll = "resists-all" Warning,
    /// The brain that it starts with picks no attack.
    NeverAttacks = "never-attacks" Warning,
    /// It heals as fast as the reference hero hurts it.
    OutHeals = "out-heals" Warning,
    /// The player has to wait too long through one of its turns.
    SlowTurn = "slow-turn" Warning,
    /// An action is of a kind that no game acts on, or summons nothing.
    UnknownKind = "unknown-kind" Warning,
    /// A status can keep a hero from acting for more than one go.
    StunLock = "stun-lock" Error,
    /// Two blows of a chain are too close to be told apart on the ring.
    CrowdedRing = "crowded-ring" Warning,
    /// A part outlasts the monster, or no skill can break a cast.
    Unbreakable = "unbreakable" Warning,
    /// What it summons is too strong or too many.
    OvertunedSummon = "overtuned-summon" Warning,
    /// It has rows in two acts of Gambit's roster.
    InTwoActs = "in-two-acts" Error,
    /// A Gambit encounter has foes of the wrong act or ranks.
    IllegalEncounter = "illegal-encounter" Error,
    /// A rule of a Gambit brain can never fire, or a phase can never begin.
    DeadRule = "dead-rule" Warning,
    /// Its Gambit brain does not suit its rank, or never attacks.
    WrongBrain = "wrong-brain" Warning,
    /// It has no action to show one of its Gambit moves with.
    MissingPose = "missing-pose" Warning,
}

impl Code {
    /// Returns whether it is one of the errors that can be the very point of a boss.
    pub fn is_cruelty(self) -> bool {
        matches!(self, Self::OneShot | Self::HeavyTurn | Self::UnmeetableWindow)
    }

    /// Returns whether an exception may excuse a finding of this code. A cruelty needs a narrow one.
    pub fn yields_to(self, exception: &Exception) -> bool {
        if self.is_cruelty() { exception.is_narrow() } else { self.severity() == Severity::Warning }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
