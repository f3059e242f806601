//! A moveset compiled to contiguous spans.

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
    /// Never empty.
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
            rest.moves_begun += u64::from(span.play.is_some() && span.state == State::Windup);
            (span.start_ms, span.moves_begun, span.walked) = (rest.start_ms, rest.moves_begun, rest.walked);
            rest.start_ms = span.end_ms();
            rest.walked += span.walked_in(i64::from(span.length_ms));
        }
        Self { monster, spans, rest, looping }
    }

    /// The definition that its spans' move indices refer to.
    pub fn monster(&self) -> &MonsterDefinition {
        &self.monster
    }

    /// One cycle, in order and with no gaps. Never empty.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The length of one cycle.
    pub fn duration_ms(&self) -> i64 {
        self.rest.start_ms
    }

    /// If not, it rests in idle after its last span, or stays fallen after a defeat.
    pub fn is_looping(&self) -> bool {
        self.looping
    }

    /// Later times count as this one. A defeat never ends in idle, so time stops on its last millisecond.
    pub(crate) fn latest_ms(&self) -> i64 {
        self.spans.last().filter(|span| span.state == State::Defeated).map_or(LATEST_MS, |span| span.end_ms() - 1)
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
