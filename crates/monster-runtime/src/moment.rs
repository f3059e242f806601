//! Defines [`Moment`], all the runtime state that a view needs to pose a monster at one millisecond.

use glam::{Vec2, Vec3};
use monster_definition::{MonsterDefinition, MoveIndex, State};

use crate::span::lift;
use crate::{Span, Timeline};

/// How many spans a [`Moment`] remembers, the current one included.
pub const RECENT_SPANS: usize = 4;

/// A span as a [`Moment`] remembers it: the current one, or one just before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecentSpan {
    /// What the monster was doing during the span.
    pub state: State,
    /// The attack or action that the span is a phase of, if any.
    pub play: Option<MoveIndex>,
    /// How long ago the span began.
    pub age_ms: i64,
    /// The span's length if nothing cuts it short.
    pub planned_ms: u32,
    /// Metres that the monster had walked before the span began.
    pub walked: f64,
    /// The monster's velocity, in metres a second: x is to its left and y is forward.
    pub velocity: Vec2,
}

/// Which of a monster's `breakable` parts are broken: a bit for each, by its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct BrokenParts(pub u8);

impl BrokenParts {
    /// Whether the part of this index is broken.
    pub fn has(self, part: usize) -> bool {
        part < u8::BITS as usize && self.0 >> part & 1 == 1
    }

    /// Whether a move has been lost with one of these parts.
    pub fn disable(self, monster: &MonsterDefinition, play: MoveIndex) -> bool {
        monster.parts_needed_by(play).any(|part| self.has(part))
    }
}

/// All that a view needs to pose a monster at one millisecond, from a [`Timeline`] or an [`Arena`](crate::Arena).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The time since the monster was spawned or last reset.
    pub clock_ms: i64,
    /// Metres that a lunge has carried the root forward.
    pub ahead: f32,
    /// Metres that the monster hovers above its root.
    pub lift: f32,
    /// How far through the current span the monster is, from 0 to 1.
    pub progress: f32,
    /// The total radians that the monster has turned. Turns in both directions add to it.
    pub turned: f32,
    /// The point that the monster looks at, in metres from its root. `None` means straight ahead.
    pub aim: Option<Vec3>,
    /// The parts that have been broken off. On a timeline there are none.
    pub broken: BrokenParts,
    recent: [RecentSpan; RECENT_SPANS],
    /// How many entries of `recent` are filled.
    remembered: usize,
}

impl Moment {
    /// `recent` must yield the current span first, and then any before it, newest first.
    pub(crate) fn new(clock_ms: i64, mut recent: impl Iterator<Item = RecentSpan>) -> Self {
        let current = recent.next().expect("there is always a current span");
        let mut moment = Self {
            clock_ms,
            ahead: 0.0,
            lift: 0.0,
            progress: 0.0,
            turned: 0.0,
            aim: None,
            broken: BrokenParts::default(),
            recent: [current; RECENT_SPANS],
            remembered: 1,
        };
        for span in recent {
            moment.remember(span);
        }
        moment
    }

    fn remember(&mut self, earlier: RecentSpan) {
        if let Some(slot) = self.recent.get_mut(self.remembered) {
            *slot = earlier;
            self.remembered += 1;
        }
    }

    /// The span that the monster is in: the first of [`recent`](Self::recent).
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
    /// The moment at a time. Like [`sample`](Self::sample), it does not depend on which times were asked for before.
    pub fn moment(&self, elapsed_ms: i64) -> Moment {
        let now = elapsed_ms.clamp(0, self.latest_ms());
        let (cursor, offset_ms) = self.locate(now);
        let span = self.span(cursor);
        // Walk back from the current span, but not past a reset.
        let cursors =
            std::iter::successors(
                Some(cursor),
                |&later| {
                    if self.span(later).fresh { None } else { self.previous(later) }
                },
            );
        let mut clock_ms = now;
        let recent = cursors.take(RECENT_SPANS).map(|cursor| {
            let span = self.span(cursor);
            let age_ms = now - self.start_of(cursor);
            if span.fresh {
                clock_ms = age_ms;
            }
            RecentSpan::of(span, age_ms, cursor.cycle as f64 * self.rest.walked + span.walked)
        });
        let mut moment = Moment::new(now, recent);
        moment.clock_ms = clock_ms;
        moment.progress = span.progress(offset_ms);
        moment.ahead = span.ahead_at(offset_ms);
        moment.lift = lift(&self.monster, span.state, moment.progress);
        // A timeline that opens on a move, a stagger or a defeat is posed as if the monster had been idle before.
        let oldest = moment.recent[moment.remembered - 1];
        if !oldest.state.is_intent() {
            moment.remember(RecentSpan::of(&self.rest, oldest.age_ms + i64::from(self.rest.length_ms), oldest.walked));
        }
        moment
    }
}
