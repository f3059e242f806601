//! All the runtime state that a view needs at one time.

use glam::{Vec2, Vec3};
use monster_definition::{MoveIndex, State};

use crate::span::lift;
use crate::{Span, Timeline};

/// How many spans a [`Moment`] remembers, the current one included.
pub const RECENT_SPANS: usize = 4;

/// A span as a [`Moment`] remembers it: the current one, or one just before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecentSpan {
    /// What the monster was doing through it.
    pub state: State,
    /// The attack or action that it is a phase of, if any.
    pub play: Option<MoveIndex>,
    /// How long ago it began.
    pub age_ms: i64,
    /// The length that it has if nothing cuts it short.
    pub planned_ms: u32,
    /// Metres walked before it began.
    pub walked: f64,
    /// Metres a second in root space: x to its left, y forward.
    pub velocity: Vec2,
}

/// All that a view needs to pose a monster at one millisecond, from a [`Timeline`] or an [`Arena`](crate::Arena).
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
    /// Radians turned so far, either way.
    pub turned: f32,
    /// A point of root space that it looks at.
    pub aim: Option<Vec3>,
    recent: [RecentSpan; RECENT_SPANS],
    remembered: usize,
}

impl Moment {
    /// `recent` holds at least the current span.
    pub(crate) fn new(clock_ms: i64, mut recent: impl Iterator<Item = RecentSpan>) -> Self {
        let current = recent.next().expect("there is always a current span");
        let mut moment = Self {
            clock_ms,
            ahead: 0.0,
            lift: 0.0,
            progress: 0.0,
            turned: 0.0,
            aim: None,
            recent: [current; RECENT_SPANS],
            remembered: 1,
        };
        recent.for_each(|span| moment.remember(span));
        moment
    }

    fn remember(&mut self, earlier: RecentSpan) {
        if let Some(slot) = self.recent.get_mut(self.remembered) {
            *slot = earlier;
            self.remembered += 1;
        }
    }

    /// The span that it is in: the first of [`recent`](Self::recent).
    pub fn current(&self) -> &RecentSpan {
        &self.recent[0]
    }

    /// The current span, then those before it.
    pub fn recent(&self) -> &[RecentSpan] {
        &self.recent[..self.remembered]
    }
}

impl RecentSpan {
    pub(crate) fn of(span: &Span, age_ms: i64, walked: f64) -> Self {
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
        let cursors = std::iter::successors(Some(cursor), |&it| self.previous(it).filter(|_| !self.span(it).fresh));
        let mut clock_ms = now;
        let recent = cursors.take(RECENT_SPANS).map(|cursor| {
            let (span, age_ms) = (self.span(cursor), now - self.start_of(cursor));
            clock_ms = if span.fresh { age_ms } else { clock_ms };
            RecentSpan::of(span, age_ms, cursor.cycle as f64 * self.rest.walked + span.walked)
        });
        let mut moment = Moment::new(now, recent);
        (moment.clock_ms, moment.progress, moment.ahead) =
            (clock_ms, span.progress(offset_ms), span.ahead_at(offset_ms));
        moment.lift = lift(&self.monster, span.state, moment.progress);
        // A timeline that opens on a blow or a fall does so from idle.
        let oldest = moment.recent[moment.remembered - 1];
        if !oldest.state.is_intent() {
            moment.remember(RecentSpan::of(&self.rest, oldest.age_ms + i64::from(self.rest.length_ms), oldest.walked));
        }
        moment
    }
}
