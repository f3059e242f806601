//! What a game reports.

use monster_definition::{Id, MonsterId};

use crate::Skill;
use crate::descent::battle;

#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    pub at_ms: i64,
    pub report: DescentEvent,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DescentEvent {
    /// Its times are the battle's own.
    Battle(battle::BattleEvent),
    /// The party is in a new zone, or back at its shrine.
    Arrived,
    /// By the roamer's number.
    Noticed(usize),
    /// A battle has begun, with this encounter of the zone.
    Engaged(usize),
    /// The battle is cleared away.
    Disengaged,
    /// By encounter.
    Area(usize),
    /// `wearer` has put it on.
    Found {
        item: Id,
        wearer: Option<usize>,
    },
    /// `wearer` has put on what a find has replaced on another hero.
    HandedDown {
        item: Id,
        wearer: usize,
    },
    Xp(u32),
    Level(u32),
    Learnt {
        hero: usize,
        skill: Skill,
    },
    /// The Book has a new page.
    Entry(MonsterId),
    Weakness(MonsterId, Skill),
    Rested,
    /// The stair will not open while its keeper lives.
    Sealed,
    Unsealed,
}
