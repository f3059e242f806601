//! The events with which a run of Delve tells its caller what has happened, and the lines of its log.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::delve::{Exchange, FoeId, Matter, TrapKind};
use crate::{ShortId, Tone};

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
    /// A scroll, a potion, or what a wand does besides its shot.
    Blast,
    /// The splinters of this foe's cursed suit.
    Splinters(FoeId),
    Trap(TrapKind),
    /// A dart's venom, or a status.
    Venom,
    /// The trait of this ID, and its bearer.
    Trait(Who, ShortId),
    Ground(Matter),
    /// The price of opening a vault.
    Toll,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DelveEvent {
    /// The hero is on a new floor, whose foes have new IDs.
    Arrived,
    Stepped(Who),
    Teleported(Who),
    /// A foe has been summoned, or split off another.
    Appeared(FoeId),
    /// Someone's trait has worked. What it did follows.
    Triggered(Who, ShortId),
    /// An effect has changed something about someone other than their health.
    Affected(Who),
    /// Something has been spilt round this tile.
    Spilt(Matter, IVec2),
    /// The hero has opened the vault.
    Opened,
    /// A blow from this source has been rolled against this target.
    Exchanged(Source, Who, Exchange),
    /// Someone has gained or lost this much health with no dice.
    Changed(Who, i32),
    /// Someone has been killed by this.
    Died(Who, Source),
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
    /// The hero has read a scroll, or drunk a potion.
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
