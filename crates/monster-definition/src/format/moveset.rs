//! Defines movesets, and the states and phases that they pass through.

use super::Range;
use crate::{MoveId, MovesetId};

record! {
    /// A sequence of steps, played in order.
    pub struct Moveset {
        /// The name by which a brain's `cycle` and `rules` refer to it.
        pub id: MovesetId,
        /// In real time, the monster closes to `max` metres from its target before it begins. By default it begins
        /// where it stands.
        pub range: Option<Range>,
        /// If true, it starts again after its last step, instead of coming to rest in idle. Default false.
        #[serde(rename = "loop", default)]
        pub looping: bool,
        /// Milliseconds of idling between loops. Default 0.
        #[serde(default)]
        pub loop_delay_ms: u32,
        /// Intents, attacks and actions. There must be at least one.
        pub steps: Vec<Step>,
    }

    /// One step of a moveset. It has exactly one of `intent`, `attack` and `action`.
    #[derive(Default)]
    pub struct Step {
        /// A way of standing or moving: idle, investigate, pursue or reposition.
        pub intent: Option<State>,
        /// Milliseconds that the intent lasts. An intent needs it, and it is at least 1.
        pub duration_ms: Option<u32>,
        /// The ID of an attack to play, with its own timing.
        pub attack: Option<MoveId>,
        /// Milliseconds added to the attack's recovery in this step alone. A negative number shortens it, to no less
        /// than 1 ms, which quickens a chain. Default 0.
        pub recovery_extra_ms: Option<i32>,
        /// The ID of an action to play, with its own timing.
        pub action: Option<MoveId>,
    }
}

words! {
    /// The nine states of a monster.
    State {
        /// Standing still.
        Idle = "idle",
        /// Walking, at 35% of its speed.
        Investigate = "investigate",
        /// Running, at its full speed.
        Pursue = "pursue",
        /// Backing away, at 45% of its speed.
        Reposition = "reposition",
        /// In the startup of an attack or an action.
        Windup = "windup",
        /// In the active window of an attack or an action.
        Attack = "attack",
        /// In the recovery of an attack or an action.
        Recover = "recover",
        /// Reeling, for `reactions.stagger_ms`.
        Stagger = "stagger",
        /// Falling, and then fallen. Only a reset leaves this state.
        Defeated = "defeated",
    }
}

words! {
    /// The three phases of an attack or an action.
    Phase {
        /// The windup, which warns of what is coming.
        Startup = "startup",
        /// The active window, in which a contact can land.
        Active = "active",
        /// The opening afterwards.
        Recovery = "recovery",
    }
}

impl State {
    /// Whether a moveset's step may ask for this state.
    pub fn is_intent(self) -> bool {
        matches!(self, Self::Idle | Self::Investigate | Self::Pursue | Self::Reposition)
    }

    /// The phase of a move that this state shows. `None` for an intent, a stagger or a defeat.
    pub fn phase(self) -> Option<Phase> {
        Phase::ALL.iter().copied().find(|phase| phase.state() == self)
    }
}

impl Phase {
    /// The state that a monster is in during this phase: windup, attack or recover.
    pub fn state(self) -> State {
        match self {
            Self::Startup => State::Windup,
            Self::Active => State::Attack,
            Self::Recovery => State::Recover,
        }
    }
}
