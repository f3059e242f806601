//! Lists the starts of a timeline's spans between two times, so that a caller with a long step skips none.

use crate::timeline::Cursor;
use crate::{Sample, Timeline};

/// The millisecond at which a span starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge<'a> {
    /// The time from the start of the timeline, counted over all its loops.
    pub at_ms: i64,
    /// The sample at that millisecond, which is of the span that begins.
    pub entered: Sample<'a>,
}

impl Timeline {
    /// The edges after `after_ms`, up to and including `until_ms`, in order. Consecutive ranges therefore yield each
    /// edge once; start from a negative time to get the one at 0. The end of a one-shot timeline is an edge too.
    pub fn edges(&self, after_ms: i64, until_ms: i64) -> impl Iterator<Item = Edge<'_>> {
        let first = if after_ms < 0 {
            Some(Cursor { cycle: 0, index: 0 })
        } else {
            let (current, _) = self.locate(after_ms);
            self.next(current)
        };
        std::iter::successors(first, |&cursor| self.next(cursor))
            .map(|cursor| self.start_of(cursor))
            .take_while(move |&at_ms| at_ms <= until_ms.min(self.latest_ms()))
            .map(|at_ms| Edge { at_ms, entered: self.sample(at_ms) })
    }

    /// The time of the last edge before `ms`, or 0 if there is none.
    pub fn edge_before(&self, ms: i64) -> i64 {
        let (cursor, _) = self.locate(ms.saturating_sub(1));
        self.start_of(cursor)
    }
}
