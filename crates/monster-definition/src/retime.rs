//! Reads and changes the durations that an editor lets you drag on a timeline.

use crate::{KeyPath, MonsterDefinition, MoveIndex, Phase, edit};

/// An authored duration, by its indices in the resolved definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    /// The startup, active window or recovery of an attack or an action.
    Phase(MoveIndex, Phase),
    /// The `duration_ms` of a moveset's step.
    Intent {
        /// An index into `movesets`.
        moveset: usize,
        /// An index into that moveset's `steps`.
        step: usize,
    },
    /// A moveset's `loop_delay_ms`.
    LoopDelay {
        /// An index into `movesets`.
        moveset: usize,
    },
    /// The monster's `reactions.stagger_ms`.
    Stagger,
    /// The monster's `reactions.defeat_ms`.
    Defeat,
}

impl Duration {
    /// The duration's milliseconds in a definition. `None` if the definition has no such duration.
    pub fn of(self, monster: &MonsterDefinition) -> Option<u32> {
        match self {
            Self::Phase(play, phase) => Some(monster.timing(play)?.lengths[phase as usize]),
            Self::Intent { moveset, step } => monster.movesets.get(moveset)?.steps.get(step)?.duration_ms,
            Self::LoopDelay { moveset } => Some(monster.movesets.get(moveset)?.loop_delay_ms),
            Self::Stagger => Some(monster.reactions.stagger_ms),
            Self::Defeat => Some(monster.reactions.defeat_ms),
        }
    }

    /// Returns `text`, which must load as `monster`, with this duration set to `ms`. An inherited value gets an
    /// override.
    pub fn set(self, text: &str, monster: &MonsterDefinition, ms: u32) -> Option<String> {
        let in_moveset = |index| KeyPath::root("movesets").index(index);
        let path = match self {
            Self::Phase(play, phase) => KeyPath::of_move(play).key(&format!("{phase}_ms")),
            Self::Intent { moveset, step } => in_moveset(moveset).key("steps").index(step).key("duration_ms"),
            Self::LoopDelay { moveset } => in_moveset(moveset).key("loop_delay_ms"),
            Self::Stagger => KeyPath::root("reactions").key("stagger_ms"),
            Self::Defeat => KeyPath::root("reactions").key("defeat_ms"),
        };
        self.of(monster)?;
        edit::set(text, monster, &path, ms.into())
    }
}
