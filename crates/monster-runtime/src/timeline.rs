//! Defines [`Timeline`], a moveset compiled to contiguous spans, and finds the span that holds a time.

use std::sync::Arc;

use monster_definition::{MonsterDefinition, State};

use crate::Span;

/// Later times count as this one. It is the largest integer that JavaScript holds exactly.
pub const LATEST_MS: i64 = (1 << 53) - 1;

/// The pose of a finished timeline settles over this long.
const REST_MS: u32 = 1000;

/// Spans laid end to end, played once or in a loop. Any millisecond can be asked for, in any order.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub(crate) monster: Arc<MonsterDefinition>,
    /// The spans of one cycle. There is at least one.
    spans: Vec<Span>,
    /// Where a one-shot timeline ends up. Its start, moves and distance are the totals of one cycle.
    pub(crate) rest: Span,
    looping: bool,
}

/// One span in one cycle. `index` is one past the last span once a one-shot timeline has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub cycle: i64,
    pub index: usize,
}

impl Timeline {
    /// Lays `spans` end to end.
    pub(crate) fn new(monster: Arc<MonsterDefinition>, mut spans: Vec<Span>, looping: bool) -> Self {
        assert!(!spans.is_empty(), "validation refuses a moveset with no steps");
        let mut rest = Span::in_state(&monster, State::Idle, REST_MS);
        for span in &mut spans {
            if span.play.is_some() && span.state == State::Windup {
                rest.moves_begun += 1;
            }
            span.start_ms = rest.start_ms;
            span.moves_begun = rest.moves_begun;
            span.walked = rest.walked;
            rest.start_ms = span.end_ms();
            rest.walked += span.walked_in(i64::from(span.length_ms));
        }
        Self { monster, spans, rest, looping }
    }

    /// The definition that its spans' move indices refer to.
    pub fn monster(&self) -> &MonsterDefinition {
        &self.monster
    }

    /// The spans of one cycle, in order and with no gaps. There is at least one.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The length of one cycle.
    pub fn duration_ms(&self) -> i64 {
        self.rest.start_ms
    }

    /// Whether the timeline repeats. If not, the monster rests in idle at the end, or stays fallen after a defeat.
    pub fn is_looping(&self) -> bool {
        self.looping
    }

    /// The time at which the timeline stops: the last millisecond of a final defeat, or else [`LATEST_MS`].
    pub(crate) fn latest_ms(&self) -> i64 {
        match self.spans.last() {
            Some(span) if span.state == State::Defeated => span.end_ms() - 1,
            _ => LATEST_MS,
        }
    }

    /// The span that holds a time, and how far into it the time is.
    pub(crate) fn locate(&self, elapsed_ms: i64) -> (Cursor, i64) {
        let elapsed_ms = elapsed_ms.clamp(0, self.latest_ms());
        let cycle = if self.looping { elapsed_ms / self.duration_ms() } else { 0 };
        let in_cycle = elapsed_ms - cycle * self.duration_ms();
        let cursor = Cursor { cycle, index: self.spans.partition_point(|span| span.end_ms() <= in_cycle) };
        (cursor, in_cycle - self.span(cursor).start_ms)
    }

    pub(crate) fn span(&self, cursor: Cursor) -> &Span {
        self.spans.get(cursor.index).unwrap_or(&self.rest)
    }

    pub(crate) fn start_of(&self, cursor: Cursor) -> i64 {
        cursor.cycle * self.duration_ms() + self.span(cursor).start_ms
    }

    pub(crate) fn next(&self, Cursor { cycle, index }: Cursor) -> Option<Cursor> {
        if self.looping && index + 1 == self.spans.len() {
            return Some(Cursor { cycle: cycle + 1, index: 0 });
        }
        (index < self.spans.len()).then_some(Cursor { cycle, index: index + 1 })
    }

    pub(crate) fn previous(&self, Cursor { cycle, index }: Cursor) -> Option<Cursor> {
        match index.checked_sub(1) {
            Some(index) => Some(Cursor { cycle, index }),
            None => (cycle > 0).then_some(Cursor { cycle: cycle - 1, index: self.spans.len() - 1 }),
        }
    }
}
