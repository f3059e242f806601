//! The events with which a game of Descent tells its caller what has happened.

use monster_definition::{Affinity, Id, MonsterId};

use crate::descent::{Skill, battle};

/// An event, and when it happened on the game's clock.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    pub at_ms: i64,
    pub report: DescentEvent,
}

/// Something that has happened in a game. A hero is named by its place in the party.
#[derive(Clone, Debug, PartialEq)]
pub enum DescentEvent {
    /// Something has happened in the battle. Any times within it are on the battle's own clock.
    Battle(battle::BattleEvent),
    /// The party is in a new zone, or back at its shrine.
    Arrived,
    /// The roamer of this index has begun to hunt the party.
    Noticed(usize),
    /// A battle has begun with the zone's encounter of this index.
    Engaged(usize),
    /// The battle has been cleared away, and the party can walk again.
    Disengaged,
    /// The party has found the room of the zone's encounter of this index.
    Area(usize),
    /// The party has found an item. `wearer` is the hero who has put it on, if any has.
    Found {
        item: Id,
        wearer: Option<usize>,
    },
    /// `wearer` has put on what a find has replaced on another hero.
    HandedDown {
        item: Id,
        wearer: usize,
    },
    /// Each hero has gained this much XP.
    Xp(u32),
    /// The party has reached this level.
    Level(u32),
    Learnt {
        hero: usize,
        skill: Skill,
    },
    /// The Book has a new page, for this monster.
    Entry(MonsterId),
    /// The Book has learnt that this monster is weak to this affinity.
    Weakness(MonsterId, Affinity),
    /// The party has opened the zone's secret chest of this index.
    Secret(usize),
    /// The party has rested at a shrine.
    Rested,
    /// The party is on the stair, which will not open while its keeper lives.
    Sealed,
    /// The stair's keeper has fallen.
    Unsealed,
}
