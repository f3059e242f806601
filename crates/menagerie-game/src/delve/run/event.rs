//! The events with which a run of Delve tells its caller what has happened, and the lines of its log.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::Tone;
use crate::delve::{Exchange, FoeId, TrapKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Hero,
    Foe(FoeId),
}

/// Where damage comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Swing(Who),
    /// The shot of a launcher or a wand, or a foe's spell.
    Shot(Who),
    Throw,
    /// A scroll of blast.
    Blast,
    /// The splinters of this foe's cursed suit.
    Splinters(FoeId),
    Trap(TrapKind),
    Venom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DelveEvent {
    /// The hero is on a new floor, whose foes have new IDs.
    Arrived,
    Stepped(Who),
    Teleported,
    /// A blow from this source has been rolled against this target.
    Exchanged(Source, Who, Exchange),
    /// Someone has gained or lost this much health with no dice.
    Changed(Who, i32),
    Died(Who),
    /// A foe has begun to hunt the hero.
    Noticed(FoeId),
    /// A foe has begun to aim a spell.
    Aimed(FoeId),
    /// A foe's spell has found nobody.
    Fizzled(FoeId),
    /// A foe's suit has been destroyed.
    Shattered(FoeId),
    /// The hero has noticed a trap on this tile.
    Spotted(IVec2),
    Sprung(Who, TrapKind),
    /// The hero has picked something up.
    Found,
    /// The hero has put on something cursed.
    Cursed,
    /// The hero has read a scroll.
    Read,
    Won,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub turn: u32,
    pub text: String,
    pub tone: Tone,
}
