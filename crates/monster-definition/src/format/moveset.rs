//! Movesets, and the states that they pass through.

use super::Range;
use crate::{MoveId, MovesetId};

record! {
    /// Steps played in order.
    pub struct Moveset {
        /// What a brain's `cycle` and `rules` call it.
        pub id: MovesetId,
        /// The distance to a target at which it is chosen.
        pub range: Option<Range>,
        /// Starts again after its last step, and does not come to rest in idle. Default false.
        #[serde(rename = "loop", default)]
        pub looping: bool,
        /// An idle span between loops.
        #[serde(default)]
        pub loop_delay_ms: u32,
        /// Intents, attacks and actions. There must be at least one.
        pub steps: Vec<Step>,
    }

    /// Exactly one of `intent`, `attack` and `action`.
    #[derive(Default)]
    pub struct Step {
        /// idle, investigate, pursue or reposition.
        pub intent: Option<State>,
        /// How long the intent lasts.
        pub duration_ms: Option<u32>,
        /// The ID of an attack to play, with its own timing.
        pub attack: Option<MoveId>,
        /// Lengthens the attack's recovery in this step alone.
        pub recovery_extra_ms: Option<u32>,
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
        /// While a contact can land.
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
