//! What a run events, and what it writes in its log.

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
    /// A launcher's, a wand's or a spell's.
    Shot(Who),
    Throw,
    Blast,
    /// Of this foe's cursed suit.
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
    Exchanged(Source, Who, Exchange),
    /// Health that came or went with no dice.
    Changed(Who, i32),
    Died(Who),
    Noticed(FoeId),
    Aimed(FoeId),
    /// Its spell has found nobody.
    Fizzled(FoeId),
    Shattered(FoeId),
    /// The hero has noticed a trap.
    Spotted(IVec2),
    Sprung(Who, TrapKind),
    Found,
    Cursed,
    Read,
    Won,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub turn: u32,
    pub text: String,
    pub tone: Tone,
}
