//! One stretch of a timeline, and the spans that each kind of step gives.

use glam::Vec2;
use monster_definition::{MonsterDefinition, MoveIndex, Phase, State};

/// Shares of the pursuit speed.
const INVESTIGATE_PACE: f32 = 0.35;
const REPOSITION_PACE: f32 = 0.45;

/// A half-open stretch of time in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// From the start of a cycle.
    pub start_ms: i64,
    /// At least 1.
    pub length_ms: u32,
    /// The length that it would have had if nothing had cut it short.
    pub planned_ms: u32,
    pub state: State,
    /// The attack or action that it is a phase of.
    pub play: Option<MoveIndex>,
    pub interruptible: bool,
    /// Metres a second in root space: x to its left, y forward.
    pub velocity: Vec2,
    /// Metres that a lunge has carried the root forward, at the span's start and at its planned end.
    pub ahead: [f32; 2],
    /// The monster is reset as the span starts, and remembers nothing from before.
    pub fresh: bool,
    /// How many moves the cycle has begun, this one included.
    pub(crate) moves_begun: u64,
    /// Metres walked in the cycle before this span.
    pub(crate) walked: f64,
}

impl Span {
    /// A span with no attack or action.
    pub(crate) fn in_state(monster: &MonsterDefinition, state: State, length_ms: u32) -> Self {
        let pace = match state {
            State::Pursue => 1.0,
            State::Investigate => INVESTIGATE_PACE,
            State::Reposition => -REPOSITION_PACE,
            _ => 0.0,
        };
        Self {
            start_ms: 0,
            length_ms,
            planned_ms: length_ms,
            state,
            play: None,
            interruptible: state.is_intent(),
            velocity: Vec2::new(0.0, pace * monster.stats.ground_speed()),
            ahead: [0.0; 2],
            fresh: false,
            moves_begun: 0,
            walked: 0.0,
        }
    }

    /// The startup, active and recovery spans of a move.
    pub(crate) fn of_move(monster: &MonsterDefinition, play: MoveIndex, recovery_extra_ms: u32) -> [Self; 3] {
        let (lengths, interruptible, lunge) = match play {
            MoveIndex::Attack(index) => {
                let it = &monster.attacks[index];
                ([it.startup_ms, it.active_ms, it.recovery_ms + recovery_extra_ms], it.interruptible, it.lunge)
            }
            MoveIndex::Action(index) => {
                let it = &monster.actions[index];
                ([it.startup_ms, it.active_ms, it.recovery_ms], it.interruptible, None)
            }
        };
        let lunge = lunge.unwrap_or_default();
        let ahead = [0.0, lunge.startup, lunge.active, lunge.recovery];
        [Phase::Startup, Phase::Active, Phase::Recovery].map(|phase| Self {
            play: Some(play),
            interruptible: interruptible.during(phase),
            ahead: [ahead[phase as usize], ahead[phase as usize + 1]],
            ..Self::in_state(monster, phase.state(), lengths[phase as usize])
        })
    }

    pub fn end_ms(&self) -> i64 {
        self.start_ms + i64::from(self.length_ms)
    }

    /// Its first millisecond, its middle and its last.
    pub fn points(&self) -> [i64; 3] {
        [self.start_ms, self.start_ms + i64::from(self.length_ms / 2), self.end_ms() - 1]
    }

    pub fn phase(&self) -> Option<Phase> {
        self.play.and(self.state.phase())
    }

    /// 0 to 1, by the planned length.
    pub(crate) fn progress(&self, offset_ms: i64) -> f32 {
        (offset_ms as f32 / self.planned_ms as f32).min(1.0)
    }

    /// The lunge so far. It surges in the active phase, and eases at both ends in the others.
    pub(crate) fn ahead_at(&self, offset_ms: i64) -> f32 {
        let t = self.progress(offset_ms);
        let eased = if self.state == State::Attack { t * (2.0 - t) } else { t * t * (3.0 - 2.0 * t) };
        self.ahead[0] + (self.ahead[1] - self.ahead[0]) * eased
    }

    pub(crate) fn walked_in(&self, offset_ms: i64) -> f64 {
        f64::from(self.velocity.length()) * offset_ms as f64 / 1000.0
    }
}
