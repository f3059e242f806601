//! What an arena reports.

use glam::Vec3;
use monster_definition::{MoveIndex, MovesetId, State};
use serde::{Deserialize, Serialize};

use super::ActorId;
use crate::ActionId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at_ms: i64,
    pub actor: ActorId,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// A span began. `play` and `action` are set in the three phases of a move.
    Entered {
        state: State,
        play: Option<MoveIndex>,
        action: Option<ActionId>,
    },
    /// The actor's attack, by its index, touched a target. It is for the game's rules to turn that into damage.
    Contact {
        action: ActionId,
        attack: usize,
        target: ActorId,
        point: Vec3,
    },
    /// A wall stopped a projectile, or stood between a blow and a target. Reported once for an action.
    Blocked {
        action: ActionId,
        point: Vec3,
    },
    /// A stagger or a defeat cut a move short.
    Interrupted {
        action: ActionId,
    },
    /// It dropped an attack during startup, because its target was lost.
    Cancelled {
        action: ActionId,
    },
    Noticed {
        target: ActorId,
    },
    Heard,
    LostTarget,
    /// It passed its leash, and goes home.
    GaveUp,
    Chose {
        moveset: MovesetId,
    },
    ChangedPhase {
        phase: usize,
    },
    Reset,
}
