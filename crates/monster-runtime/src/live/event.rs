//! Defines the events that an arena reports.

use glam::Vec3;
use monster_definition::{Id, MoveIndex, MovesetId, State};
use serde::{Deserialize, Serialize};

use super::ActorId;
use crate::{ActionId, Patch, Upkeep};

/// Something that happened in an arena. Events come in order of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The exact millisecond, on the arena's clock.
    pub at_ms: i64,
    /// Whom it is about. For a contact, that is the attacker.
    pub actor: ActorId,
    /// What happened, with its details.
    pub kind: EventKind,
}

/// What an [`Event`] says of its actor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// A span began. `play` and `action` are set in the three phases of a move.
    Entered {
        /// The state that it is now in, which may be the same as before.
        state: State,
        /// The attack or action that the span is a phase of.
        play: Option<MoveIndex>,
        /// The ID of this playing of the move, which is the same over its three phases.
        action: Option<ActionId>,
    },
    /// The actor's attack touched a target. The game's rules decide what damage that does.
    Contact {
        /// This playing of the attack. It lands at most once on each target.
        action: ActionId,
        /// An index into the attacker's `attacks`.
        attack: usize,
        /// The one that was touched, always of another team.
        target: ActorId,
        /// Where it touched the target's hurt volume, in the world.
        point: Vec3,
        /// If that volume is of a part that can be broken, the part's index in the target's `breakable`.
        part: Option<usize>,
    },
    /// A wall stopped a projectile, or stood between a blow and a target. Reported once for an action.
    Blocked {
        /// The playing of the attack that was stopped.
        action: ActionId,
        /// Where it met the wall, in the world.
        point: Vec3,
    },
    /// A stagger or a defeat cut a move short.
    Interrupted {
        /// The playing of the move that ended early.
        action: ActionId,
    },
    /// It dropped an attack during startup, because its target was lost.
    Cancelled {
        /// The playing of the attack that was dropped.
        action: ActionId,
    },
    /// A driven actor saw an enemy, and took it as its target.
    Noticed {
        /// The nearest enemy that it could see.
        target: ActorId,
    },
    /// A driven actor heard a [noise](crate::Arena::noise), and goes to look.
    Heard,
    /// The actor no longer has a target: the target fell, went out of sight or was taken away, or the chase ended.
    LostTarget,
    /// The actor went further from home than its leash allows, and is going back.
    GaveUp,
    /// A driven actor's brain picked what to play next, which counts as a turn.
    Chose {
        /// The chosen moveset. The actor closes to its range, and plays it once through.
        moveset: MovesetId,
    },
    /// The actor entered another boss phase. That phase's `on_enter`, if any, begins now.
    ChangedPhase {
        /// 0 is the monster as written, and N is `phases[N - 1]`.
        phase: usize,
    },
    /// The actor gained a status, or a fresh dose of one.
    Inflicted {
        /// The status's ID.
        status: Id,
    },
    /// A turn of one of the actor's statuses ended. Its damage and healing have been applied.
    Upkeep(Upkeep),
    /// The actor's attack left a hazard on the floor.
    LeftHazard(Patch),
    /// One of the actor's parts broke.
    Broke {
        /// An index into its `breakable`.
        part: usize,
    },
    /// The actor's action calls for monsters. Answer with [`Arena::summon`](crate::Arena::summon) to bring them in.
    Summons {
        /// An index into its `actions`.
        action: usize,
    },
    /// [`Command::Reset`](crate::Command::Reset) put it back as it was spawned. No `Entered` follows for its idle.
    Reset,
}
