//! Defines [`Agenda`], a queue of the times at which actors are next due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::put_in_order;

/// At most one due time for each actor, with the earliest always at hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// Each actor's time, by its index.
    due_ms: Vec<Option<i64>>,
    /// The same times, with any that they have replaced. Those are dropped as they come to the top.
    queue: BinaryHeap<Reverse<Appointment>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Appointment {
    at_ms: i64,
    actor: usize,
}

impl Agenda {
    /// Makes room for one more actor, which is not yet due.
    pub fn add_actor(&mut self) {
        self.due_ms.push(None);
        self.queue.reserve(4 * self.due_ms.len());
    }

    pub fn has(&self, actor: usize) -> bool {
        self.due_ms[actor].is_some()
    }

    pub fn set(&mut self, actor: usize, due_ms: Option<i64>) {
        if std::mem::replace(&mut self.due_ms[actor], due_ms) != due_ms {
            self.queue.extend(due_ms.map(|at_ms| Reverse(Appointment { at_ms, actor })));
        }
    }

    /// The earliest time at which any actor is due.
    pub fn next_ms(&mut self) -> Option<i64> {
        loop {
            let &Reverse(Appointment { at_ms, actor }) = self.queue.peek()?;
            if self.due_ms[actor] == Some(at_ms) {
                return Some(at_ms);
            }
            self.queue.pop();
        }
    }

    /// Takes out the actors that are due by `now_ms`, and fills `due` with them in the order of spawning.
    pub fn take_due(&mut self, now_ms: i64, due: &mut Vec<usize>) {
        due.clear();
        while self.next_ms().is_some_and(|next_ms| next_ms <= now_ms)
            && let Some(Reverse(Appointment { actor, .. })) = self.queue.pop()
        {
            self.due_ms[actor] = None;
            due.push(actor);
        }
        put_in_order(due);
    }
}
