//! Defines the events of a fight. They name things by their IDs, and are plain data.

use monster_definition::{Id, MoveId, MovesetId, State};
use monster_runtime::{ActorId, Upkeep};
use serde::Serialize;

use crate::{Hazard, Point};

/// Something that happened in a fight. Events come in order of time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// The exact millisecond, on the fight's clock.
    pub at_ms: i64,
    /// Whom it is about. For a contact, that is the attacker.
    pub actor: ActorId,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// What an [`Event`] says of its actor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// It entered a state, which may be the one that it was in.
    Entered {
        /// The state.
        state: State,
        /// In a windup, an attack or a recovery, the attack or action that is being played.
        #[serde(rename = "move")]
        move_id: Option<MoveId>,
    },
    /// Its attack touched a target.
    Contact(Contact),
    /// Its attack met a wall.
    Blocked {
        /// Where that was.
        point: Point,
    },
    /// A stagger or a defeat cut its move short.
    Interrupted,
    /// It dropped an attack in the windup, because its target was lost.
    Cancelled,
    /// It saw an enemy, and took it as its target.
    Noticed {
        /// That enemy.
        target: ActorId,
    },
    /// It heard a [noise](crate::Fight::noise), and goes to look.
    Heard,
    /// It no longer has a target.
    LostTarget,
    /// It went further from home than its leash allows, and is going back.
    GaveUp,
    /// Its brain picked what to play next.
    Chose {
        /// The moveset.
        moveset: MovesetId,
    },
    /// It entered another boss phase, and so has another form.
    ChangedPhase {
        /// 0 is the monster as written.
        phase: usize,
    },
    /// It gained a status.
    Inflicted {
        /// The status.
        status: Id,
    },
    /// A turn of one of its statuses ended, and has hurt or healed it.
    Upkeep(Upkeep),
    /// Its attack left a hazard on the floor.
    LeftHazard(Hazard),
    /// One of its parts broke.
    Broke {
        /// The part's label.
        part: String,
    },
    /// It brought monsters into the fight.
    Summoned {
        /// The newcomers. One may have the ID of an earlier one that has fallen.
        actors: Vec<ActorId>,
    },
    /// It was put back as it was spawned.
    Reset,
}

/// A blow that has touched its target. One playing of an attack touches each target at most once.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contact {
    /// The attack.
    pub attack: MoveId,
    /// Whom it touched.
    pub target: ActorId,
    /// Where it touched them.
    pub point: Point,
    /// The label of the breakable part that was touched, if any.
    pub part: Option<String>,
    /// The damage that has been rolled from the two monsters' stats. It is dealt as the fight goes on, unless you first
    /// call [`Fight::set_damage`](crate::Fight::set_damage) or [`Fight::turn_aside`](crate::Fight::turn_aside).
    pub damage: u32,
}
