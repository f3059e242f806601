//! Defines [`Span`], a stretch of time in one state, and makes the spans of intents and moves.

use glam::Vec2;
use monster_definition::{MonsterDefinition, MoveIndex, Phase, State};
use serde::{Deserialize, Serialize};

/// A hovering monster reaches the ground this far through its defeat.
pub const FALL_SHARE: f32 = 0.55;

/// The share of the pursuit speed at which a monster walks in a state. A negative share walks backward.
pub(crate) fn pace(state: State) -> f32 {
    match state {
        State::Pursue => 1.0,
        State::Investigate => 0.35,
        State::Reposition => -0.45,
        _ => 0.0,
    }
}

/// Metres that a monster hovers above its root, `progress` through a span.
pub(crate) fn lift(monster: &MonsterDefinition, state: State, progress: f32) -> f32 {
    let fallen = if state == State::Defeated { (progress / FALL_SHARE).min(1.0) } else { 0.0 };
    monster.locomotion.hover * (1.0 - fallen * fallen)
}

/// A half-open stretch of time in one state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// When the span starts, counted from the start of its timeline's cycle.
    pub start_ms: i64,
    /// How long the span lasts. It is at least 1.
    pub length_ms: u32,
    /// The length that it would have had if nothing had cut it short.
    pub planned_ms: u32,
    /// What the monster is doing during the span.
    pub state: State,
    /// The attack or action that the span is a phase of, if any.
    pub play: Option<MoveIndex>,
    /// Whether a stagger can cut it short: the phase's flag in a move, true in an intent, and otherwise false.
    pub interruptible: bool,
    /// The monster's velocity, in metres a second: x is to its left and y is forward.
    pub velocity: Vec2,
    /// Metres that a lunge has carried the root forward, at the span's start and at its planned end.
    pub ahead: [f32; 2],
    /// True if the monster is reset as the span starts, and so remembers nothing from before.
    pub fresh: bool,
    /// How many moves the cycle has begun, this one included.
    pub(crate) moves_begun: u64,
    /// Metres walked in the cycle before this span.
    pub(crate) walked: f64,
}

impl Span {
    /// A span with no attack or action.
    pub(crate) fn in_state(monster: &MonsterDefinition, state: State, length_ms: u32) -> Self {
        Self {
            start_ms: 0,
            length_ms,
            planned_ms: length_ms,
            state,
            play: None,
            interruptible: state.is_intent(),
            velocity: Vec2::new(0.0, pace(state) * monster.stats.ground_speed()),
            ahead: [0.0; 2],
            fresh: false,
            moves_begun: 0,
            walked: 0.0,
        }
    }

    /// The startup, active and recovery spans of a move.
    pub(crate) fn of_move(monster: &MonsterDefinition, play: MoveIndex, recovery_extra_ms: i32) -> [Self; 3] {
        let timing = monster.timing(play).expect("a move's index comes from this definition");
        let [startup_ms, active_ms, recovery_ms] = timing.lengths;
        let lengths = [startup_ms, active_ms, recovery_ms.saturating_add_signed(recovery_extra_ms).max(1)];
        let lunge = monster.attack(Some(play)).and_then(|attack| attack.lunge).unwrap_or_default();
        let ahead = [0.0, lunge.startup, lunge.active, lunge.recovery];
        [Phase::Startup, Phase::Active, Phase::Recovery].map(|phase| Self {
            play: Some(play),
            interruptible: timing.interruptible.during(phase),
            ahead: [ahead[phase as usize], ahead[phase as usize + 1]],
            ..Self::in_state(monster, phase.state(), lengths[phase as usize])
        })
    }

    /// The first millisecond after the span.
    pub fn end_ms(&self) -> i64 {
        self.start_ms + i64::from(self.length_ms)
    }

    /// Its first millisecond, its middle and its last.
    pub fn points(&self) -> [i64; 3] {
        [self.start_ms, self.start_ms + i64::from(self.length_ms / 2), self.end_ms() - 1]
    }

    /// The phase of a move that the span is. `None` unless it belongs to an attack or an action.
    pub fn phase(&self) -> Option<Phase> {
        self.play.and(self.state.phase())
    }

    /// How far through the planned length an offset is, from 0 to 1.
    pub(crate) fn progress(&self, offset_ms: i64) -> f32 {
        (offset_ms as f32 / self.planned_ms as f32).min(1.0)
    }

    /// Metres lunged by `offset_ms` into the span. A lunge starts fast in the active phase, and eases in and out in the
    /// other phases.
    pub fn ahead_at(&self, offset_ms: i64) -> f32 {
        let t = self.progress(offset_ms);
        let eased = if self.state == State::Attack { t * (2.0 - t) } else { t * t * (3.0 - 2.0 * t) };
        self.ahead[0] + (self.ahead[1] - self.ahead[0]) * eased
    }

    /// Metres walked in the span's first `offset_ms`.
    pub(crate) fn walked_in(&self, offset_ms: i64) -> f64 {
        f64::from(self.velocity.length()) * offset_ms as f64 / 1000.0
    }
}
