//! All the runtime state that a view needs at one time.

use glam::Vec2;
use monster_definition::{MoveIndex, State};

use crate::{Span, Timeline};

/// How many spans a [`Moment`] remembers, the current one included.
pub const RECENT_SPANS: usize = 4;

/// A hovering monster reaches the ground this far through its defeat.
const FALL_SHARE: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecentSpan {
    pub state: State,
    pub play: Option<MoveIndex>,
    /// How long ago it began.
    pub age_ms: i64,
    pub planned_ms: u32,
    /// Metres walked before it began.
    pub walked: f64,
    /// Metres a second in root space: x to its left, y forward.
    pub velocity: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// Since the monster was last reset.
    pub clock_ms: i64,
    /// Metres that a lunge has carried the root forward.
    pub ahead: f32,
    /// Metres that it hovers above its root.
    pub lift: f32,
    /// Through the current span, 0 to 1.
    pub progress: f32,
    recent: [RecentSpan; RECENT_SPANS],
    remembered: usize,
}

impl Moment {
    pub fn current(&self) -> &RecentSpan {
        &self.recent[0]
    }

    /// The current span, then those before it.
    pub fn recent(&self) -> &[RecentSpan] {
        &self.recent[..self.remembered]
    }
}

impl RecentSpan {
    fn of(span: &Span, age_ms: i64, walked: f64) -> Self {
        Self {
            state: span.state,
            play: span.play,
            age_ms,
            planned_ms: span.planned_ms,
            walked,
            velocity: span.velocity,
        }
    }
}

impl Timeline {
    /// As pure as [`sample`](Self::sample): it does not matter which times were asked for before.
    pub fn moment(&self, elapsed_ms: i64) -> Moment {
        let now = elapsed_ms.clamp(0, self.latest_ms());
        let (cursor, offset_ms) = self.locate(now);
        let span = self.span(cursor);
        let progress = span.progress(offset_ms);
        let fallen = if span.state == State::Defeated { (progress / FALL_SHARE).min(1.0) } else { 0.0 };
        let mut moment = Moment {
            clock_ms: now,
            ahead: span.ahead_at(offset_ms),
            lift: self.monster.locomotion.hover * (1.0 - fallen * fallen),
            progress,
            recent: [RecentSpan::of(span, offset_ms, 0.0); RECENT_SPANS],
            remembered: 0,
        };
        for cursor in std::iter::successors(Some(cursor), |&cursor| self.previous(cursor)).take(RECENT_SPANS) {
            let (span, age_ms) = (self.span(cursor), now - self.start_of(cursor));
            let walked = cursor.cycle as f64 * self.rest.walked + span.walked;
            moment.recent[moment.remembered] = RecentSpan::of(span, age_ms, walked);
            moment.remembered += 1;
            if span.fresh {
                moment.clock_ms = age_ms;
                break;
            }
        }
        // A timeline that opens on a blow or a fall does so from idle.
        let oldest = moment.recent[moment.remembered - 1];
        if moment.remembered < RECENT_SPANS && !oldest.state.is_intent() {
            let age_ms = oldest.age_ms + i64::from(self.rest.length_ms);
            moment.recent[moment.remembered] = RecentSpan::of(&self.rest, age_ms, oldest.walked);
            moment.remembered += 1;
        }
        moment
    }
}
