//! Describes the rules that gear changes, and the effects that gear and skills share.

use monster_definition::{Affinity, Factor, Id, Status};
use serde::{Deserialize, Serialize};

/// What a skill or a piece of gear does besides a blow's own damage. The damage, healing and shield of a status that it
/// gives are multiplied by the hero's tier.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// The statuses that the foe gets.
    pub inflicts: Vec<Id>,
    /// Damage to the foe, whatever its armour.
    pub damage: u32,
    /// Posture damage to the foe.
    pub posture: u32,
    /// The statuses that the hero gets.
    pub grants: Vec<Id>,
    /// The percentage of full health that the hero regains.
    pub heals: u32,
    /// The mana that the hero regains.
    pub mana: u32,
    /// If true, the hero's harmful statuses end.
    pub cures: bool,
    /// If true, what the hero gets goes to every living hero.
    pub for_all: bool,
}

/// A state of the foe that a blow is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    /// It has all of its health.
    Unhurt,
    /// It has under half of its health.
    Wounded,
    /// It is under a harmful status.
    Afflicted,
    /// It will lose its next go.
    Staggered,
    /// It has been summoned.
    Summoned,
    /// Its next go has a big cast.
    Casting,
    /// The blow is aimed at one of its parts.
    Part,
}

/// A factor on the damage of blows that find an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    pub against: Opening,
    pub by: Factor,
}

/// Something that a hero does or suffers, which can set off a piece of gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    /// The battle's first turn begins.
    Start,
    /// The hero lands Strike.
    Strike,
    /// The hero lands an affinity that the foe is weak to.
    Weakness,
    /// The hero fells a foe.
    Kill,
    /// The hero breaks a part or a cast.
    Break,
    /// The hero lands a counter.
    Counter,
    Guard,
    /// The hero parries a blow, perfectly or not.
    Parry,
    PerfectParry,
    /// The hero jumps a ground wave in the parry window.
    Jump,
    /// A blow lands on the hero with no defence.
    Hit,
}

/// A kind of harm that a status can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ailment {
    /// Damage on each turn.
    Wasting,
    Stun,
    Bind,
    Slow,
    Weaken,
    Mark,
}

/// One rule that a piece of gear changes for its wearer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Perk {
    When {
        on: Occasion,
        does: Effects,
    },
    Boost(Boost),
    /// No status that does this harm takes hold.
    Immune(Ailment),
    /// Strike has this affinity.
    Imbue(Affinity),
    /// Each skill costs this much less mana.
    Thrift(u32),
    /// A counter's damage is multiplied by this.
    Counter(Factor),
    /// The statuses that the hero gives last this many more turns.
    Lasting(u32),
    /// Hazards do nothing.
    Surefooted,
    /// The hero acts before everyone who lacks this.
    First,
    /// Once in a battle, what would fell the hero leaves 1 health.
    LastStand,
}

impl Ailment {
    pub fn is_done_by(self, status: &Status) -> bool {
        match self {
            Self::Wasting => status.damage > 0,
            Self::Stun => status.stuns,
            Self::Bind => status.binds,
            Self::Slow => status.speed < Factor::ONE,
            Self::Weaken => status.deals < Factor::ONE,
            Self::Mark => status.takes > Factor::ONE,
        }
    }
}

impl Effects {
    /// Returns the IDs of all the statuses that it names.
    pub fn statuses(&self) -> impl Iterator<Item = &Id> {
        self.inflicts.iter().chain(&self.grants)
    }
}
